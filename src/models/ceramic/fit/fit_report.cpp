#include "models/ceramic/fit/fit_report.hpp"

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/json_file.hpp"
#include "io/table/csv_writer.hpp"
#include "models/ceramic/weibull_plot.hpp"

namespace sherd {
namespace {

std::string estimate_cell(const Json& fit, const char* key) {
  return fit.at(key).is_null() ? "-" : fmt::format("{:.6g}", fit[key].get<double>());
}

std::string bounds_cell(const Json& fit, const char* key) {
  return fit.contains(key)
             ? fmt::format("{:.4g} to {:.4g}", number_or_nan(fit[key][0]), number_or_nan(fit[key][1]))
             : "-";
}

ReportTable headline_table(const Json& result) {
  ReportTable table{
      fmt::format("Maximum likelihood from {} specimens, {} of them broken{}.", result["count"].dump(),
                  result["failures"].dump(),
                  result.contains("test") ? ", as strengths in " + result["test"].get<std::string>() : ""),
      {"", "Estimate", "90 % bounds"},
      {{"Weibull modulus", estimate_cell(result, "weibull_modulus"), bounds_cell(result, "modulus_bounds")},
       {"Unbiased modulus", estimate_cell(result, "unbiased_modulus"), ""},
       {"Weibull scale (MPa)", estimate_cell(result, "weibull_scale_mpa"),
        bounds_cell(result, "scale_bounds_mpa")}}};
  if (!result.contains("test")) return table;
  const bool volume = result["flaws"] == "volume";
  table.rows.push_back({volume ? "Scale of 1 mm^3 (MPa), if flaws fill the volume"
                               : "Scale of 1 mm^2 (MPa), if flaws lie on the surface",
                        estimate_cell(result, "weibull_unit_scale"),
                        bounds_cell(result, "unit_scale_bounds")});
  table.rows.push_back({volume ? "Effective volume (mm^3)" : "Effective area (mm^2)",
                        estimate_cell(result, volume ? "effective_volume_mm3" : "effective_area_mm2"), ""});
  return table;
}

ReportTable parts_table(std::string caption, const Json& parts) {
  ReportTable table{std::move(caption),
                    {"", "Failures", "Modulus", "90 % bounds", "Scale (MPa)", "90 % bounds"}};
  for (const Json& part : parts)
    table.rows.push_back({part["name"], part["failures"].dump(), estimate_cell(part, "weibull_modulus"),
                          bounds_cell(part, "modulus_bounds"), estimate_cell(part, "weibull_scale_mpa"),
                          bounds_cell(part, "scale_bounds_mpa")});
  return table;
}

void add_goodness_text(ReportSection& section, const Json& result) {
  const double p = result["goodness_of_fit"]["p_value"];
  section.paragraphs.push_back(
      fmt::format("{} (Anderson-Darling {:.3g}, p {}).",
                  p < 0.05 ? "Warning: the strengths do not follow a Weibull law" : "A Weibull law fits",
                  result["goodness_of_fit"]["anderson_darling"].get<double>(),
                  p < 0.001 ? "< 0.001" : fmt::format("= {:.2g}", p)));
  if (result["outliers"].empty()) return;
  ReportTable table{fmt::format("Outliers: {}. They stay in the fit; look at their fracture surfaces.",
                                result["outlier_count"].dump()),
                    {"File", "Line", "Specimen", "Strength (MPa)", "Side"}};
  for (const Json& outlier : result["outliers"])
    table.rows.push_back({outlier["source"], outlier["line"].dump(), outlier["specimen"],
                          estimate_cell(outlier, "strength_mpa"), outlier["side"]});
  section.tables.push_back(table);
}

const std::vector<std::string>& specimen_columns() {
  static const std::vector<std::string> names{"file",   "line",   "specimen", "strength (MPa)",
                                              "failed", "origin", "group"};
  return names;
}

std::string label_at(const Labels& labels, std::size_t row) {
  return labels.names.empty() ? "" : labels.names[labels.of_row[row]];
}

}  // namespace

ReportSection fit_section(const Json& result) {
  ReportSection section{"Weibull fit", {}, {headline_table(result)}};
  for (const Json& account : result["read"]) {
    section.paragraphs.push_back(account["text"]);
    for (const std::string& warning : account.value("warnings", std::vector<std::string>()))
      section.paragraphs.push_back("Warning: " + warning + ".");
  }
  if (result.contains("goodness_of_fit")) add_goodness_text(section, result);
  if (result.contains("pooling"))
    section.paragraphs.push_back(
        fmt::format("{} (likelihood ratio, p = {:.2g}).",
                    result["pooling"]["may_pool"]
                        ? "The groups may be pooled"
                        : "Warning: the groups differ, so use their own fits and not the pooled one",
                    result["pooling"]["p_value"].get<double>()));
  if (result.contains("groups")) section.tables.push_back(parts_table("Each group alone.", result["groups"]));
  if (result.contains("origins"))
    section.tables.push_back(
        parts_table("Each origin as a population that the others' failures survived. A failure of unknown "
                    "origin counts in all.",
                    result["origins"]));
  return section;
}

Figure fit_figure(const StrengthAnalysis& analysis) {
  const auto& data = analysis.data();
  std::size_t count = 0;
  for (const StrengthData& each : data) count += each.count;
  const double lowest = std::min(0.005, 0.3 / static_cast<double>(count));
  Figure figure =
      weibull_paper("weibull",
                    std::string("The fit with its 90 % likelihood-ratio band.") +
                        (data.size() > 1 ? " Strengths are scaled to the size of the first test." : ""),
                    lowest);
  figure.series = interval_band(
      paper_probabilities(lowest), [&](double probability) { return analysis.stress(probability); }, "", -1);
  int colour = 0;
  for (std::size_t set = 0; set < data.size(); ++set) {
    const Labels& groups = data[set].groups;
    const bool by_group = !groups.names.empty() && groups.names.size() <= 8;
    const std::vector<LogStrengths> parts = by_group ? data[set].by_group() : std::vector{data[set].sorted};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::string label = data[set].test ? test_of(data[set]).name : data[set].label;
      figure.series.push_back(measured_points(by_group ? groups.column + " " + groups.names[i] : label,
                                              parts[i], colour++, analysis.shift(set)));
    }
  }
  return figure;
}

ReportSection specimens_section(const std::vector<StrengthData>& data) {
  ReportTable table{"As read; the first 200 at most. specimens.csv has them all.", specimen_columns()};
  for (const StrengthData& each : data)
    for (std::size_t i = 0; each.table && i < each.count && table.rows.size() < 200; ++i)
      table.rows.push_back({each.label, std::to_string(each.table.value().line(i)), each.specimen_name(i),
                            fmt::format("{:.6g}", each.strengths[i]), each.failed(i) ? "yes" : "no",
                            label_at(each.origins, i), label_at(each.groups, i)});
  if (data.size() == 1)
    for (auto& row : table.rows) row.front().clear();  // The title names the file.
  return {"Specimens", {}, {table}};
}

std::string specimens_csv(const std::vector<StrengthData>& data) {
  CsvWriter csv;
  csv.texts(specimen_columns()).end_row();
  for (const StrengthData& each : data) {
    for (std::size_t i = 0; each.table && i < each.count; ++i) {
      csv.text(each.label)
          .number(static_cast<double>(each.table.value().line(i)))
          .text(each.specimen_name(i))
          .number(each.strengths[i]);
      csv.number(each.failed(i) ? 1 : 0)
          .text(label_at(each.origins, i))
          .text(label_at(each.groups, i))
          .end_row();
    }
  }
  return csv.content();
}

}  // namespace sherd
