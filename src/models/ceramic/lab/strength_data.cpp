#include "models/ceramic/lab/strength_data.hpp"

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/text.hpp"

namespace sherd {

std::string StrengthData::specimen_name(std::size_t specimen) const {
  if (!table) return "";
  const auto columns =
      table->named({"specimen", "specimen id", "specimen name", "specimen no", "specimen label", "name", "id",
                    "sample", "sample id", "label", "probe", "bar", "no", "nr"});
  return columns.empty() ? "" : table->text(specimen, columns.front());
}

LogStrengths StrengthData::select(const Choice& keeps, const Choice& counts) const {
  std::vector<double> failures;
  std::vector<double> survivors;
  failures.reserve(strengths.size());
  for (std::size_t i = 0; i < strengths.size(); ++i)
    if (!keeps || keeps(i))
      (failed(i) && (!counts || counts(i)) ? failures : survivors).push_back(strengths[i]);
  return LogStrengths::of(std::move(failures), std::move(survivors));
}

std::vector<LogStrengths> StrengthData::by_group() const {
  std::vector<LogStrengths> parts(groups.names.size());
  for (std::size_t i = 0; i < groups.of_row.size(); ++i)
    (failed(i) ? parts[groups.of_row[i]].failures : parts[groups.of_row[i]].survivors)
        .push_back(strengths[i]);
  for (LogStrengths& part : parts)
    part = LogStrengths::of(std::move(part.failures), std::move(part.survivors));
  return parts;
}

Json StrengthData::account() const {
  const auto failures = static_cast<std::size_t>(set.failure_count());
  Json json{{"source", label},
            {"test", test ? Json(test->name) : Json()},
            {"count", count},
            {"failures", failures}};
  const std::string in_test = test ? " in " + test->name : "";
  if (!table) {
    json["text"] = fmt::format("{}: a published fit to {} specimens{}{}.", label, count, in_test,
                               failures < count ? fmt::format(", weighed as {}", failures) : "");
    return json;
  }
  std::vector<std::string> pieces{
      fmt::format("{} specimens{} from column {}, {}", count, in_test, quote(column), conversion)};
  if (!broke.empty()) pieces.push_back(fmt::format("{} failed and {} survived", failures, count - failures));
  if (!origins.names.empty()) pieces.push_back("origins from " + quote(origins.column));
  if (!groups.names.empty()) pieces.push_back("groups from " + quote(groups.column));
  pieces.push_back(table->left_out().empty() ? "no row left out" : table->left_out());
  json.update({{"column", column},
               {"unit", unit},
               {"warnings", mixed_conditions},
               {"left_out", table->left_out()},
               {"text", fmt::format("{}: {}.", label, join(pieces, "; "))}});
  return json;
}

const CeramicTest& test_of(const StrengthData& data) {
  if (!data.test) refuse("{} names no test; add one, as in {}@4pb-3010", quote(data.label), data.label);
  return *data.test;
}

void check_fit_exists(const StrengthData& data) {
  if (std::isfinite(data.fit.modulus)) return;
  const auto& [failures, survivors] = data.sorted;
  if (failures.empty())
    refuse("{}: all {} specimens survived, and a fit needs at least one failure", data.label, data.count);
  if (failures.size() == 1)
    refuse("{}: with one failure{}, no finite estimate exists; break more specimens", data.label,
           survivors.empty() ? "" : ", and no survivor above it");
  refuse("{}: all {} strengths are equal, so there is no scatter and no finite modulus", data.label,
         failures.size());
}

}  // namespace sherd
