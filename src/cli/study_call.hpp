#pragma once

#include <memory>

#include "cli/command.hpp"
#include "pipeline/model.hpp"
#include "pipeline/study/study.hpp"

namespace sherd {

/// --out, --check and --wall-time.
std::vector<Setting> study_options(const std::string& check_description);
/// --units, which is short for --card.units.
Setting units_option();

/// The study that a command names, with its model. Making one is collective.
struct StudyCall {
  explicit StudyCall(const Call& call);

  /// What --check prints, with the cost of the stages of `run`.
  void answer_check() const;
  /// The same for a command whose cost is not estimated.
  void answer_valid() const;
  /// After writing cards: no test shows the density, and an explicit solver's answer depends on it.
  void warn_of_missing_density() const;

  const Call& call;
  Study study;
  std::unique_ptr<Model> model;
};

/// `compare`, which is also what `run` does with a study that has [runs].
void run_comparison(const StudyCall& given);

}  // namespace sherd
