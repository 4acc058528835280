// Feeds libFuzzer's bytes to the reader that SHERD_FUZZ_READER names. Only a refusal may stop a reader.
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <map>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/fields/field_file.hpp"
#include "io/table/table.hpp"
#include "io/text_file.hpp"
#include "models/ceramic/component/part_mesh.hpp"
#include "models/ceramic/component/part_problem.hpp"
#include "models/ceramic/lab/strength_data.hpp"
#include "models/model_kinds.hpp"
#include "pipeline/curves/curve_file.hpp"
#include "pipeline/model.hpp"
#include "support/workbook_file.hpp"

namespace sherd {
namespace {

std::string saved_as(const std::string& name, const std::string& bytes) {
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

template <class Work>
void allowing_refusal(const Work& work) {
  try {
    work();
  } catch (const InputError&) {
    return;
  }
}

void fuzz_table(const std::string& bytes) {
  const std::string file = saved_as("input.csv", bytes);
  read_table(file);
  allowing_refusal([&] { read_strength_data(file + "@4pb-3010", {}); });
  allowing_refusal(
      [&] { read_curve({file, SettingValues(curve_file_settings()), {}}, {.unconverted = true}); });
  read_field(file, {});
}

/// Each line is the name of a part, a space and its XML.
void fuzz_workbook(const std::string& lines) {
  WorkbookParts parts;
  for (const std::string& line : split(lines, "\n"))
    if (const std::size_t space = line.find(' '); space != std::string::npos)
      parts[line.substr(0, space)] = line.substr(space + 1);
  write_workbook("input.xlsx", parts);
  read_strength_data("input.xlsx", {});
}

void fuzz_study(const std::string& bytes) {
  const fs::path file = "input/fuzzed.ini";
  const auto model = Study::parse(decode_text(bytes, file), file, {}, model_kinds()).make_model();
}

void fuzz_part(const std::string& bytes) {
  PartStresses part;
  read_part_problem(saved_as("input.ini", bytes), part);
}

const std::map<std::string, void (*)(const std::string&)> readers{
    {"table", fuzz_table},
    {"xlsx", fuzz_workbook},
    {"study", fuzz_study},
    {"part", fuzz_part},
    {"vtu", [](const std::string& bytes) { read_field(saved_as("input.vtu", bytes), {}); }},
    {"frd", [](const std::string& bytes) { read_field(saved_as("input.frd", bytes), {.step = "1"}); }},
    {"gmsh", [](const std::string& bytes) { read_part_mesh(saved_as("input.msh", bytes), 1); }}};

}  // namespace
}  // namespace sherd

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("SHERD_FUZZ_READER");
  static const auto reader = sherd::readers.at(name == nullptr ? "table" : name);
  sherd::allowing_refusal([&] { reader({data, data + size}); });
  return 0;
}
