#include "pipeline/study/syntax.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <set>
#include <sstream>

#include "core/errors.hpp"
#include "core/text.hpp"

namespace sherd {
namespace {

namespace po = boost::program_options;

/// Stands in for a # that is part of a value, at which the library would cut the line.
constexpr char kept_hash = '\x01';

std::string without_comment(std::string line) {
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') in_quotes = !in_quotes;
    const bool after_space = i == 0 || line[i - 1] == ' ' || line[i - 1] == '\t';
    if ((line[i] == '#' || line[i] == ';') && after_space && !in_quotes) return line.substr(0, i);
    if (line[i] == '#') line[i] = kept_hash;
  }
  return line;
}

std::string plain_value(std::string value) {
  std::ranges::replace(value, kept_hash, '#');
  const bool in_quotes = value.size() >= 2 && value.front() == '"' && value.find('"', 1) == value.size() - 1;
  return in_quotes ? value.substr(1, value.size() - 2) : value;
}

}  // namespace

std::vector<Assignment> parse_ini(const std::string& text, const std::string& file_name) {
  std::vector<Assignment> assignments;
  std::istringstream lines(text);
  std::string section;
  int number = 0;
  // The library gets one line at a time, because it keeps no line numbers.
  for (std::string raw; std::getline(lines, raw);) {
    const std::string place = fmt::format("{} line {}: ", file_name, ++number);
    // Text pasted from a document or a web page has these look-alikes.
    boost::replace_all(raw, "\u00A0", " ");
    boost::replace_all(raw, "\u2212", "-");
    std::erase(raw, '\x1A');  // Windows' copy command ends a file with it.
    const std::string line(trim(without_comment(raw)));
    if (line.starts_with('[') && line.ends_with(']')) {
      section = fmt::format("[{}]\n", trim(std::string_view(line).substr(1, line.size() - 2)));
      continue;
    }
    try {
      std::istringstream one_key(section + line);
      for (const po::option& key : po::parse_config_file(one_key, po::options_description(), true).options)
        assignments.push_back({lower_case(key.string_key), plain_value(key.value.at(0)), place});
    } catch (const po::error&) {
      refuse("{}{} is neither [section] nor key = value; start a comment with #", place, quote(raw));
    }
  }
  return assignments;
}

std::string ini_value(const std::string& value) {
  return plain_value(without_comment(value)) == value ? value : '"' + value + '"';
}

CommandLine parse_command_line(const std::vector<std::string>& words, const std::vector<std::string>& flags) {
  // Every name that appears is declared, so that the caller can name the nearest known one.
  std::set<std::string> names;
  CommandLine line;
  std::vector<std::string> for_library;
  for (const std::string& word : words) {
    const std::size_t equals = word.find('=');
    const std::string name = word.starts_with("--") ? word.substr(2, equals - 2) : "";
    const bool is_flag = std::ranges::contains(flags, name);
    if (name.find_first_of(",*") != std::string::npos) refuse("unknown option {}", quote(word));
    if (!name.empty()) names.insert(name);
    if (!name.empty() && equals == word.size() - 1)  // The library takes no empty value.
      for_library.push_back(word + " ");
    else
      for_library.push_back(is_flag && equals == std::string::npos ? word + "=true" : word);
  }
  po::options_description declared;
  for (const std::string& name : names)
    declared.add_options()(name.c_str(), po::value<std::string>()->implicit_value(""));

  // No short options, so -0.5 is a number; no guessing at abbreviations.
  namespace style = po::command_line_style;
  try {
    const auto parsed = po::command_line_parser(for_library)
                            .options(declared)
                            .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
                            .run();
    for (const po::option& option : parsed.options) {
      if (option.string_key.empty())
        line.positional.push_back(option.value.at(0));
      else
        line.options.push_back({option.string_key, option.value.empty() ? "" : option.value[0], "--"});
    }
  } catch (const po::error& error) {
    refuse("{}", error.what());
  }
  return line;
}

}  // namespace sherd
