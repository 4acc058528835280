#include "scaling/stage_runs.hpp"

#include <nlohmann/json.hpp>

#include "fem/bend_bar_model.hpp"
#include "pipeline/dataset/sampling_plan.hpp"
#include "pipeline/inverse/swarm_search.hpp"
#include "pipeline/stages.hpp"
#include "pipeline/surrogate/training_checkpoint.hpp"
#include "pipeline/surrogate/training_run.hpp"

namespace sherd {
namespace {

Study with_share_of(const StageRun& run, const std::string& key) {
  Study study = run.study;
  study.assign({{key, fmt::format("{:.0f}", std::max(2.0, run.share * study.number(key))), ""}});
  return study;
}

StageTimes time_dataset(const StageRun& run) {
  const Study study = with_share_of(run, "dataset.samples");
  Workspace workspace(study, run.scratch, run.team);
  workspace.silence();
  make_dataset(workspace, run.model);
  const Json times = workspace.summary()["dataset"]["last_run"];
  const SamplingPlan plan(study, run.model);
  return {static_cast<double>(plan.rows()), static_cast<double>(plan.blocks()), times["compute_seconds"],
          times["communication_seconds"], times["writing_seconds"]};
}

StageTimes time_solve(const StageRun& run) {
  constexpr BendBar bar{40, 20};
  const double refinement = std::max(0.5, run.study.number("scaling.refinement") * std::cbrt(run.share));
  const Stopwatch watch;
  const BendBarModel model = model_bend_bar(bar, {.refinement = refinement});
  // Multigrid at every size, so that all runs use one method.
  const ElasticSolution solution = solve_elasticity(model.problem, run.team, SolveBy::multigrid);
  return {3.0 * static_cast<double>(model.problem.mesh.nodes.size()),
          static_cast<double>(model.problem.mesh.cells.size()),
          watch.seconds() - solution.communication_seconds, solution.communication_seconds};
}

/// A step costs the same whatever the values are.
class RandomSamples : public SampleSource {
 public:
  explicit RandomSamples(std::size_t size) : size_(size), values_(4096) {
    RandomStream(0, Purpose::synthetic_data).fill_uniform(0, values_);
  }

  [[nodiscard]] std::size_t size() const override { return size_; }
  void fill(std::uint64_t /*epoch*/, std::size_t first, std::size_t /*count*/, std::span<float> inputs,
            std::span<float> targets) override {
    for (const std::span<float> part : {inputs, targets})
      for (float& value : part) value = static_cast<float>(values_[first++ % values_.size()]);
  }

 private:
  std::size_t size_;
  std::vector<double> values_;
};

StageTimes time_training(const StageRun& run) {
  const std::size_t batch = with_share_of(run, "train.batch").integer("train.batch");
  RandomSamples samples(batch * run.study.integer("scaling.steps"));
  RandomSamples none(0);
  Trainer trainer(study_network(run.study, run.model, 0), samples, none,
                  {.batch_size = batch, .max_epochs = 1}, run.team);
  trainer.run();
  const Stopwatch watch;
  const TrainingState state = trainer.state();
  run.team.on_root([&] { save_training_state(run.scratch / "checkpoint.h5", state, ""); });
  return {static_cast<double>(samples.size()), static_cast<double>(batch), trainer.cost().compute_seconds,
          trainer.cost().communication_seconds, watch.seconds()};
}

StageTimes time_swarm(const StageRun& run) {
  const Study study = with_share_of(run, "inverse.particles");
  const Misfit physics(run.model, [&](Samples& samples) { run.model.simulate_smoothly(samples); });
  const SwarmResult result = search_with_swarm(study, physics, run.model.layout().parameters.size(),
                                               run.scratch / "checkpoint.h5", run.team, false);
  const double particles = study.number("inverse.particles");
  return {particles * (study.number("inverse.iterations") + 1), particles, result.compute_seconds,
          result.communication_seconds, result.writing_seconds};
}

}  // namespace

const std::vector<ScaledStage>& scaled_stages() {
  static const std::vector<ScaledStage> stages{
      {"dataset", "samples", "blocks", time_dataset},
      {"solve", "unknowns", "cells", time_solve},
      {"training", "rows", "rows of a batch", time_training},
      {"swarm", "evaluations", "particles", time_swarm},
  };
  return stages;
}

}  // namespace sherd
