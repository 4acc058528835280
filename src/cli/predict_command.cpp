#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/flaw_options.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/table/csv_writer.hpp"
#include "io/table/headings.hpp"
#include "models/ceramic/surrogate_queries.hpp"
#include "pipeline/study/table_columns.hpp"
#include "pipeline/study/table_settings.hpp"

namespace sherd {
namespace {

struct Query {
  std::string test;
  FlawPopulation flaws;
};

double asked_toughness(const Call& call, const SurrogateQueries& surrogate) {
  return call.options.has("toughness") ? call.options.number("toughness") : surrogate.trained_toughness();
}

Json query_json(const Query& query, const Weibull& fit) {
  return {{"test", query.test},
          {"mu", query.flaws.mu},
          {"sigma", query.flaws.sigma},
          {"xi", query.flaws.xi},
          {"toughness", query.flaws.toughness},
          {"weibull_modulus", fit.modulus},
          {"weibull_scale_mpa", fit.scale}};
}

/// What follows a heading's names for the toughness, which can only be its unit; nothing if it has none.
std::optional<std::string> after_toughness(const std::string& heading) {
  const std::string key = name_key(heading);
  std::size_t end = 0;
  for (const std::string_view name : {"fracturetoughness", "toughness", "kic", "k1c", "kc"})
    if (std::string_view(key).substr(end).starts_with(name)) end += name.size();
  if (end == 0 && key.starts_with('k') && split(heading, " _([")[0].size() == 1) end = 1;
  return end == 0 ? std::nullopt : std::optional(key.substr(end));
}

std::optional<std::size_t> toughness_column(const Table& table) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < table.columns().size(); ++i) {
    if (!after_toughness(table.columns()[i].heading)) continue;
    if (found)
      refuse("{}: both {} and {} could be the toughness; rename one", table.name(),
             quote(table.columns()[*found].heading), quote(table.columns()[i].heading));
    found = i;
  }
  return found;
}

/// The column that gives `name`, or nothing if an option gives it for every row.
std::optional<std::size_t> query_column(const Call& call, const Table& table, const std::string& name) {
  const auto column = name == "toughness" ? toughness_column(table) : table.find_column(name);
  if (column && call.options.has(name))
    refuse("{} has a column for {}, and --{} gives it too; keep one", table.name(), name, name);
  if (!column && !call.options.has(name) && name != "toughness")
    refuse("{} has no column named {}; add one, or give --{} for all rows", table.name(), name, name);
  return column;
}

void check_toughness_unit(const Table& table, std::size_t column) {
  const std::string& heading = table.columns()[column].heading;
  std::string unit = after_toughness(heading).value_or("");
  if (!heading.contains(table.columns()[column].unit)) unit += lower_case(table.columns()[column].unit);
  std::erase_if(unit, [](char c) { return (c < 'a' || c > 'z'); });
  if (!unit.empty() && unit != "mpam" && unit != "mpasqrtm" && unit != "mnm")
    refuse("{}, column {}: toughness must be in MPa m^0.5; convert it", table.name(), quote(heading));
}

std::vector<Query> table_queries(const Call& call, SurrogateQueries& surrogate) {
  const Table table = read_table(call.options.text("table"), table_options(call.options));
  const auto values = [&](const std::string& name) {
    const auto column = query_column(call, table, name);
    if (!column)
      return std::vector(table.rows(),
                         name == "toughness" ? asked_toughness(call, surrogate) : call.options.number(name));
    if (name == "toughness") check_toughness_unit(table, *column);
    return name == "mu" || name == "sigma" ? column_in_own_unit(table, *column, Quantity::flaw_size)
                                           : table.numbers(*column);
  };
  const auto test_column = query_column(call, table, "test");
  const auto mu = values("mu"), sigma = values("sigma"), xi = values("xi"), toughness = values("toughness");
  std::vector<Query> queries;
  CeramicTest test;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    try {
      const std::string name = test_column ? table.text(row, *test_column) : call.options.text("test");
      if (row == 0 || name != test.name) test = parse_test(name);
      surrogate.add(
          test, queries.emplace_back(Query{test.name, {mu[row], sigma[row], xi[row], toughness[row]}}).flaws);
    } catch (const InputError& error) {
      refuse("{}, line {}: {}", table.name(), table.line(row), error.what());
    }
  }
  const std::string left_out = describe_left_out(table.left_out());
  call.note(fmt::format("{}: {} queries{}{}{}", table.name(), table.rows(),
                        query_column(call, table, "toughness")
                            ? ""
                            : fmt::format(" at a toughness of {}", asked_toughness(call, surrogate)),
                        left_out.empty() ? "" : "; ", left_out));
  return queries;
}

void answer_table(const Call& call, SurrogateQueries& surrogate) {
  const std::vector<Query> queries = table_queries(call, surrogate);
  const std::vector<Weibull> fits = surrogate.answers();
  if (call.options.flag("json")) {
    Json rows = Json::array();
    for (std::size_t i = 0; i < fits.size(); ++i) rows.push_back(query_json(queries[i], fits[i]));
    return call.answer({{"predictions", std::move(rows)}}, "");
  }
  CsvWriter csv;
  csv.texts(std::vector<std::string>{"test", "mu", "sigma", "xi", "toughness", "weibull_modulus",
                                     "weibull_scale_mpa"})
      .end_row();
  for (std::size_t i = 0; i < fits.size(); ++i) {
    const FlawPopulation& flaws = queries[i].flaws;
    csv.text(queries[i].test)
        .numbers(std::array{flaws.mu, flaws.sigma, flaws.xi, flaws.toughness, fits[i].modulus, fits[i].scale})
        .end_row();
  }
  call.answer({}, csv.content());
}

void run_predict(const Call& call) {
  const SettingValues& options = call.options;
  SurrogateQueries surrogate(call.operands[0]);
  call.note("surrogate: " + surrogate.accuracy());
  if (options.has("table")) return answer_table(call, surrogate);
  const CeramicTest test = parse_test(options.text("test"));
  const Query query{test.name,
                    {options.number("mu"), options.number("sigma"), options.number("xi"),
                     asked_toughness(call, surrogate)}};
  surrogate.add(test, query.flaws);
  const Weibull fit = surrogate.answers().front();
  call.answer(query_json(query, fit),
              fmt::format("Test {}, toughness {} MPa m^0.5, by the surrogate\nWeibull modulus  "
                          "{:.5g}\nWeibull scale    {:.5g} MPa\n",
                          test.name, query.flaws.toughness, fit.modulus, fit.scale));
}

}  // namespace

Command predict_command() {
  std::vector<Setting> options = flaw_options();
  options.push_back(Setting::number("toughness", "", 1e-3, 1e3,
                                    "Fracture toughness in MPa m^0.5; the default is the study's."));
  options.push_back(Setting::text("table", "",
                                  "A table of queries with the columns test, mu, sigma, xi and toughness; an "
                                  "option can stand in for any. The answer is CSV."));
  options.append_range(table_settings());
  return {"predict",
          "DIR",
          "Ask a study's trained surrogate, inside the ranges that it was trained on.",
          "sherd predict results/alumina --test 3pb-30 --mu 17 --sigma 3.4 --xi 0.1",
          options,
          run_predict};
}

}  // namespace sherd
