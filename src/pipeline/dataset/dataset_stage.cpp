#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/progress.hpp"
#include "parallel/stop_request.hpp"
#include "parallel/task_queue.hpp"
#include "pipeline/dataset/dataset_file.hpp"
#include "pipeline/dataset/failure_watch.hpp"
#include "pipeline/stages.hpp"

namespace sherd {
namespace {

/// With fewer blocks than ranks, a team of ranks shares the work inside each block.
TaskQueueResult simulate_in_teams(const Communicator& ranks, const std::vector<std::size_t>& blocks,
                                  const std::function<Samples(std::size_t, const Communicator&)>& simulate,
                                  FailureWatch& failures) {
  const Stopwatch watch;
  const std::size_t mine = ranks.rank() % blocks.size();
  const Communicator team = ranks.split(static_cast<int>(mine));
  ranks.agree([&] {
    Samples samples = simulate(blocks[mine], team);
    if (team.is_root()) failures.add(std::move(samples));
  });
  return {true, watch.seconds()};
}

/// Takes blocks off `missing`, one for each rank at a time, until a sample succeeds. If none does, the fault
/// is likely the set-up's, so nothing is stored and they are tried again once it is mended.
TaskQueueResult try_first_samples(const Communicator& ranks, const Model& model, const SamplingPlan& plan,
                                  std::vector<std::size_t>& missing, FailureWatch& failures) {
  // The few of a small part may well all fail.
  const std::size_t enough = std::min<std::size_t>(model.trial_samples(), plan.blocks());
  if (missing.size() < enough) return {true};
  std::vector<Samples> held;
  std::size_t tried = 0;
  double busy_seconds = 0;
  for (bool succeeded = false; !succeeded;) {
    if (tried >= enough)
      ranks.on_root([&] {
        refuse("the first {} samples all failed, and will be tried again next time. One of them: {}", tried,
               model.last_failure());
      });
    if (ranks.any(stop_requested())) return {false};
    const Stopwatch watch;
    const std::size_t mine = tried + ranks.rank();
    ranks.agree_at_leisure([&] {
      if (mine < missing.size()) model.simulate(held.emplace_back(plan.block(missing[mine])), {});
      busy_seconds += watch.seconds();
    });
    tried = std::min(tried + ranks.size(), missing.size());
    succeeded = ranks.any(!held.empty() && has_success(held.back()));
  }
  ranks.agree([&] {
    for (Samples& samples : held) failures.add(std::move(samples));
  });
  missing.erase(missing.begin(), missing.begin() + static_cast<std::ptrdiff_t>(tried));
  return {true, busy_seconds};
}

TaskQueueResult simulate_missing(const Workspace& workspace, const Model& model, const SamplingPlan& plan,
                                 BlockStore& store, DatasetPart part) {
  const Communicator& ranks = workspace.ranks();
  store.survey(ranks);
  std::vector<std::size_t> missing;
  std::size_t stored = 0;
  for (std::size_t block = part.index; block < plan.blocks(); block += part.count) {
    if (store.has(block))
      ++stored;
    else
      missing.push_back(block);
  }
  if (stored > 0)
    workspace.say(
        fmt::format("dataset: resuming with {} of {} blocks stored", stored, stored + missing.size()));
  const std::size_t total = stored + missing.size();
  FailureWatch failures(model, plan, store);
  TaskQueueResult trial{true};
  if (model.trial_samples() > 0 && !failures.find_good_block(ranks)) {
    trial = try_first_samples(ranks, model, plan, missing, failures);
    store.survey(ranks);
    failures.find_good_block(ranks);
  }
  if (!trial.complete) return trial;

  const auto simulate = [&](std::size_t block, const Communicator& team) {
    Samples samples = plan.block(block);
    model.simulate(samples, team);
    return samples;
  };
  TaskQueueResult rest;
  if (missing.empty()) {
    rest.complete = true;
  } else if (missing.size() < static_cast<std::size_t>(ranks.size())) {
    rest = simulate_in_teams(ranks, missing, simulate, failures);
  } else {
    Progress progress("dataset", total, workspace.speaks());
    rest = run_tasks(
        ranks, missing.size(), [&](std::size_t task) { failures.add(simulate(missing[task], {})); },
        [&](std::size_t done) { progress.update(total - missing.size() + done); });
  }
  if (rest.complete) failures.settle(ranks, part.count > 1);
  return {rest.complete, trial.busy_seconds + rest.busy_seconds};
}

/// False if there is nothing to do.
bool set_up_dataset(Workspace& workspace, Model& model) {
  if (workspace.is_finished(dataset_stage())) {
    workspace.ranks().on_root([&] { const DatasetReader check(workspace); });
    workspace.say("dataset: up to date");
    return false;
  }
  model.prepare(workspace);
  workspace.begin(dataset_stage());
  workspace.ranks().on_root([&] { make_folder(workspace.path("journals")); });
  check_dataset_can_be_written(workspace);
  return true;
}

}  // namespace

void make_dataset(Workspace& workspace, Model& model) {
  if (!set_up_dataset(workspace, model)) return;
  const Communicator& ranks = workspace.ranks();
  const SamplingPlan plan(workspace.study(), model);
  BlockStore store(plan, workspace.path("journals"), workspace.fingerprint(dataset_stage()));

  Stopwatch watch;
  const TaskQueueResult work = simulate_missing(workspace, model, plan, store, {});
  const double sampling_seconds = watch.seconds();
  watch.restart();
  store.survey(ranks);
  if (!work.complete) {
    workspace.pause(dataset_stage());
    stop_cleanly();
  }
  for (std::size_t block = 0; block < plan.blocks(); ++block)
    if (!store.has(block))
      fail("block {} was written to {} but is not there; run the same command again", block,
           workspace.path("journals").string());
  const std::vector<double> counts = write_dataset(workspace, model.layout(), plan, store);

  Json failures = Json::object();
  for (std::size_t status = 1; status < counts.size(); ++status) {
    if (counts[status] == 0) continue;
    failures[model.layout().statuses[status]] = static_cast<std::uint64_t>(counts[status]);
    workspace.say(fmt::format("dataset: {} of {} samples are marked and left out: {}", counts[status],
                              plan.rows(), model.layout().statuses[status]));
  }
  const double compute = ranks.sum(work.busy_seconds) / ranks.size();
  const Json last_run{{"ranks", ranks.size()},
                      {"compute_seconds", compute},
                      {"communication_seconds", std::max(0.0, sampling_seconds - compute)},
                      {"writing_seconds", watch.seconds()}};
  workspace.finish(dataset_stage(),
                   {{"dataset",
                     {{"rows", plan.rows()},
                      {"complete", static_cast<std::uint64_t>(counts[0])},
                      {"failed", failures},
                      {"last_run", last_run}}}},
                   {});
}

void make_dataset_part(Workspace& workspace, Model& model, DatasetPart part) {
  if (!set_up_dataset(workspace, model)) return;
  workspace.end_set_up();
  const SamplingPlan plan(workspace.study(), model);
  BlockStore store(plan, workspace.path("journals"), workspace.fingerprint(dataset_stage()));
  const bool complete = simulate_missing(workspace, model, plan, store, part).complete;
  workspace.ranks().agree([&] { store.sync(); });
  if (!complete) stop_cleanly();
  workspace.say(fmt::format("dataset: part {} of {} is stored; the next call without --part merges the parts",
                            part.index + 1, part.count));
}

}  // namespace sherd
