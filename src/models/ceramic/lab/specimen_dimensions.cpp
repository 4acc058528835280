#include "models/ceramic/lab/specimen_dimensions.hpp"

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "pipeline/study/table_columns.hpp"

namespace sherd {
namespace {

std::vector<std::size_t> dimension_columns(const LabTable& lab, const CeramicTest& test,
                                           const std::string& dimension, bool letters) {
  const auto either = [&](const std::vector<std::size_t>& by_word, Words by_letter) {
    return by_word.empty() && letters ? lab.named(by_letter) : by_word;
  };
  if (dimension == "width")
    return either(lab.mentioning({"width", "breadth", "breite", "probenbreite"}), {"b", "w", "b0"});
  if (dimension == "depth" || dimension == "thickness") {
    const auto by_word = lab.mentioning({"depth", "thick", "height", "dicke", "höhe", "probendicke"});
    return test.dimension("diameter") > 0 ? either(by_word, {"h", "t"})
                                          : either(by_word, {"d", "h", "t", "a0", "h0"});
  }
  if (dimension == "diameter")
    return either(lab.named({"diameter", "dia", "specimen diameter", "fibre diameter", "fiber diameter",
                             "durchmesser"}),
                  {"d", "d0"});
  if (dimension == "length")
    return lab.mentioning({"gauge", "gage"}).empty() ? lab.named({"length"})
                                                     : lab.mentioning({"gauge", "gage"});
  const auto inner = lab.mentioning({"inner", "upper span", "load span", "loading span", "load distance"});
  if (dimension == "inner") return either(inner, {"li"});
  if (dimension == "outer") {
    auto spans = lab.mentioning({"outer", "span", "support", "stützweite"});
    std::erase_if(spans, [&](std::size_t i) {
      return std::ranges::contains(inner, i) ||
             lower_case(lab.table().columns()[i].name).contains("spannung");
    });
    return either(spans, {"l", "lo"});
  }
  return lab.named({dimension});
}

}  // namespace

SpecimenDimensions::SpecimenDimensions(const LabTable& lab, CeramicTest test, bool for_loads)
    : test_(std::move(test)) {
  const Table& table = lab.table();
  for (const auto& [name, nominal] : test_.dimensions) {
    std::vector<std::size_t> columns = dimension_columns(lab, test_, name, for_loads);
    const auto of_flaws = lab.mentioning({"flaw", "crack", "origin", "pore", "notch", "mirror"});
    std::erase_if(columns, [&](std::size_t i) {
      return (!table.columns()[i].numeric && !for_loads) || std::ranges::contains(of_flaws, i);
    });
    const auto unreadable = std::ranges::find_if(columns, [&](std::size_t i) {
      const TableColumn& column = table.columns()[i];
      // A letter, as in "T (K)", may stand for anything.
      return column.numeric && column.name.size() > 2 && !column.unit.empty() && !is_known_unit(column.unit);
    });
    const TableColumn* doubtful = unreadable == columns.end() ? nullptr : &table.columns()[*unreadable];
    std::erase_if(columns, [&](std::size_t i) {
      const std::string& unit = table.columns()[i].unit;
      return !unit.empty() && !unit_factor(unit, Quantity::length);
    });
    if (for_loads && columns.empty() && doubtful != nullptr)
      refuse(
          "{}, column {}: {} is not a unit of length; write the {} in mm, or rename the column if it is not "
          "that",
          table.name(), quote(doubtful->name), quote(doubtful->unit), name);
    if (columns.size() > 1 && for_loads)
      refuse("{}: both {} and {} could be the {}; rename one", table.name(),
             quote(table.columns()[columns[0]].heading), quote(table.columns()[columns[1]].heading), name);
    std::vector<double>& values = values_.emplace_back();
    if (columns.empty()) continue;
    values = lab.numbers(columns[0], column_factor(table, columns[0], Quantity::length));
    for (std::size_t row = 0; row < values.size(); ++row)
      if (std::abs(values[row] / nominal - 1) > (name == "diameter" && test_.kind == "tension" ? 0.5 : 0.1))
        refuse(
            "{}: the {} is {:g} mm, but the test {} has {:g} mm; give the right TEST, or choose rows with "
            "--where",
            lab.place(row, columns[0]), name, values[row], test_.name, nominal);
  }
}

void SpecimenDimensions::to_stresses(std::vector<double>& loads, double poisson_ratio) const {
  CeramicTest specimen = test_;
  for (std::size_t row = 0; row < loads.size(); ++row) {
    for (std::size_t i = 0; i < values_.size(); ++i)
      if (!values_[i].empty()) specimen.dimensions[i].value = values_[i][row];
    loads[row] *= specimen.nominal_stress_per_newton(poisson_ratio);
  }
}

std::string SpecimenDimensions::sources() const {
  std::vector<std::string> pieces;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const auto& [name, nominal] = test_.dimensions[i];
    pieces.push_back(values_[i].empty() ? fmt::format("{} {} mm", name, nominal) : "each row's " + name);
  }
  return join(pieces);
}

}  // namespace sherd
