#include "models/ceramic/surrogate_queries.hpp"

#include <nlohmann/json.hpp>

#include "ceramic/strength_distribution.hpp"
#include "core/text.hpp"
#include "io/json_file.hpp"
#include "models/ceramic/ceramic_encoding.hpp"
#include "models/ceramic/stresses_stage.hpp"
#include "models/model_kinds.hpp"
#include "pipeline/surrogate/assessment.hpp"

namespace sherd {
namespace {

Study trained_study(const fs::path& folder) {
  const fs::path file = folder / "surrogate.h5";
  if (!fs::exists(file) && fs::exists(folder / "calibration.json"))
    refuse(
        "{0} holds a calibration and no surrogate; ask it with `sherd calibrate --calibration {0} --predict "
        "TEST`",
        folder.string());
  if (!fs::exists(file))
    refuse("{} holds no trained surrogate; run `sherd train` or `sherd run` first", folder.string());
  // Measurements play no part in a surrogate, and their files may have moved.
  std::vector<Assignment> without;
  for (const char* key : {"measured.fit", "measured.check", "inverse.predict"})
    without.push_back({key, "", ""});
  return Study::parse(Surrogate::stored_study(file), file, without, model_kinds());
}

}  // namespace

SurrogateQueries::SurrogateQueries(const fs::path& folder)
    : study_(trained_study(folder)),
      ceramic_(study_),
      encoding_(make_ceramic_encoding(study_.text("train.inputs"), ceramic_)),
      surrogate_(Surrogate::load(folder / "surrogate.h5", *encoding_)),
      queries_(ceramic_.layout) {
  const Json summary = read_json_file(folder / "summary.json", "summary", 1);
  if (!summary.contains("surrogate"))
    refuse("the training in {} did not finish; run `sherd train` again", folder.string());
  accuracy_ = describe_test_error(summary["surrogate"], ceramic_.layout, *encoding_);
  if (study_.text("train.samples") == "typical")
    stresses_ = read_stresses(folder / "stresses.h5", ceramic_.tests, ceramic_.stress);
}

void SurrogateQueries::add(const CeramicTest& test, const FlawPopulation& flaws) {
  constexpr std::string_view remedy = "`sherd strength` computes any case directly";
  check_population(flaws);
  const auto& tests = ceramic_.tests;
  const std::size_t condition =
      std::ranges::find_if(tests, [&](const CeramicTest& each) { return each.same_geometry(test); }) -
      tests.begin();
  // A handful of geometries cannot teach the network those between them.
  if (condition == tests.size())
    refuse("the surrogate knows {}, not {}; {}", study_.text("ceramic.tests"), test.name, remedy);

  const std::array parameters{flaws.mu, flaws.sigma, flaws.xi};
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& range = ceramic_.layout.parameters[i];
    if (parameters[i] < range.lower || parameters[i] > range.upper)
      refuse("{} = {} is outside the trained range of {} to {}, and the surrogate does not extrapolate; {}",
             range.name, parameters[i], range.lower, range.upper, remedy);
  }
  // Towards sigma = 0 the modulus changes by decades between one sample and the next.
  const Parameter& sigmas = ceramic_.layout.parameters[sigma_input];
  const double thinnest =
      (sigmas.upper - sigmas.lower) *
      std::min(40 / (study_.number("dataset.samples") * static_cast<double>(tests.size())), 0.02);
  if (flaws.sigma < thinnest)
    refuse("too few samples have sigma below {:.3g}, and the surrogate does not extrapolate; {}", thinnest,
           remedy);
  queries_.add(ceramic_.layout, parameters, condition);
  toughnesses_.push_back(flaws.toughness);
  if (!surrogate_.was_trained_near(queries_.inputs[queries_.size() - 1]))
    refuse(
        "no training sample was as extreme as mu = {}, sigma = {}, xi = {}, and the surrogate does not "
        "extrapolate; {}",
        flaws.mu, flaws.sigma, flaws.xi, remedy);
  if (!stresses_.empty() &&
      StrengthDistribution(ceramic_.population(parameters), stresses_[condition].spectra.volume)
              .weibull()
              .modulus > largest_typical_modulus)
    refuse("this surrogate was trained only on {}, which this population is past; {}",
           encoding_->typical_rule(), remedy);
}

std::vector<Weibull> SurrogateQueries::answers() {
  const Matrix outputs = surrogate_.predict(queries_.inputs);
  std::vector<Weibull> fits(outputs.rows());
  // Strength is proportional to toughness.
  for (std::size_t i = 0; i < fits.size(); ++i)
    fits[i] = {outputs[i][modulus_output], outputs[i][scale_output] * toughnesses_[i] / ceramic_.toughness};
  return fits;
}

}  // namespace sherd
