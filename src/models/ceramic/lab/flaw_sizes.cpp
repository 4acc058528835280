#include "models/ceramic/lab/flaw_sizes.hpp"

#include <nlohmann/json.hpp>

#include "ceramic/statistics/gev_fit.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/json_file.hpp"
#include "io/report_page.hpp"
#include "models/ceramic/lab/specimen_marks.hpp"
#include "models/ceramic/lab/value_columns.hpp"
#include "pipeline/study/table_columns.hpp"

namespace sherd {

Json fit_flaw_sizes(const DataSource& source) {
  LabTable lab(source);
  const std::size_t column = find_size_column(lab, source.options);
  const std::string stated = stated_unit(lab, column, source.options, {Quantity::flaw_size});
  double factor = column_factor(lab.table(), column, Quantity::flaw_size,
                                source.options.has("unit") ? source.options.text("unit") : stated);
  std::vector<double> sizes = lab.numbers_to_end(column, 1);
  check_one_value_a_row(lab);
  if (std::ranges::contains(read_failed(lab, source.options), false))
    refuse("{} marks survivors, which a GEV fit cannot use; choose rows with --where", source.label);
  if (const auto smallest = std::ranges::min_element(sizes); *smallest <= 0)
    refuse("{}: {} is no size, as it is not above zero; correct it or remove the row",
           lab.place(smallest - sizes.begin(), column), *smallest);

  const bool are_flaws = std::ranges::min(sizes) * factor < 1e6;
  if (!are_flaws) factor = 1;
  for (double& size : sizes) size *= factor;
  const GevFit fit = refusing_at(source.label, [&] { return fit_gev(sizes); });
  const std::string conversion = stated.empty() ? "which states no unit and is taken as micrometres"
                                                : "in " + stated +
                                                      (!are_flaws ? ", and kept so: no flaw is a metre long"
                                                       : factor == 1 ? ""
                                                                     : " and converted to micrometres");
  const std::string& name = lab.table().columns()[column].name;
  const std::string text =
      fmt::format("{}: {} sizes from column {}, {}; {}.", source.label, sizes.size(), quote(name), conversion,
                  lab.left_out().empty() ? "no row left out" : lab.left_out());
  return {
      {"count", sizes.size()},
      {"mu", fit.law.mu},
      {"sigma", fit.law.sigma},
      {"xi", fit.law.xi},
      {"unit", are_flaws || stated.empty() ? "um" : stated},
      {"standard_errors",
       {{"mu", fit.standard_errors[0]}, {"sigma", fit.standard_errors[1]}, {"xi", fit.standard_errors[2]}}},
      {"read", Json::array({{{"source", source.label},
                             {"count", sizes.size()},
                             {"column", name},
                             {"unit", stated},
                             {"left_out", lab.left_out()},
                             {"text", text}}})}};
}

std::string flaw_sizes_text(const Json& fit) {
  ReportTable table{"GEV law by maximum likelihood.", {"", "Estimate", "Standard error"}};
  const std::string unit = fit["unit"];
  for (const std::string name : {"mu", "sigma", "xi"}) {
    const double error = number_or_nan(fit["standard_errors"][name]);
    table.rows.push_back({name == "xi" ? name : fmt::format("{} ({})", name, unit),
                          fmt::format("{:.6g}", fit[name].get<double>()),
                          std::isnan(error) ? "none" : fmt::format("{:.3g}", error)});
  }
  if (unit != "um") return as_text(table);
  return as_text(table) +
         wrapped("If each size is the longest equivalent crack in a cube of edge EDGE mm, then:") +
         fmt::format(
             "  sherd strength --test TEST --mu {:.6g} --sigma {:.6g} --xi {:.6g} --block EDGE --toughness "
             "K\n",
             fit["mu"].get<double>(), fit["sigma"].get<double>(), fit["xi"].get<double>());
}

}  // namespace sherd
