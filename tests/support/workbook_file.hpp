#pragma once

#include <zip.h>

#include <filesystem>
#include <map>
#include <string>

namespace sherd {

using WorkbookParts = std::map<std::string, std::string>;

/// The sheets Bars and Discs. Shared string 0 is "Load (kN)".
inline WorkbookParts workbook_parts(const std::string& first_rows, const std::string& second_rows = "") {
  return {
      {"xl/workbook.xml",
       R"(<workbook><sheets><sheet name="Bars" r:id="a"/><sheet name="Discs" r:id="b"/></sheets></workbook>)"},
      {"xl/_rels/workbook.xml.rels",
       R"(<Relationships><Relationship Id="a" Type="x/worksheet" Target="a.xml"/>)"
       R"(<Relationship Id="b" Type="x/worksheet" Target="/xl/b.xml"/>)"
       R"(<Relationship Id="c" Type="x/sharedStrings" Target="c.xml"/></Relationships>)"},
      {"xl/a.xml", "<worksheet><sheetData>" + first_rows + "</sheetData></worksheet>"},
      {"xl/b.xml", "<x:worksheet><x:sheetData>" + second_rows + "</x:sheetData></x:worksheet>"},
      {"xl/c.xml", "<sst><si><r><t>Load</t></r><r><t> (kN)</t></r></si></sst>"}};
}

inline void write_workbook(const std::filesystem::path& path, const WorkbookParts& parts) {
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, xml] : parts) {
    zip_source_t* source = zip_source_buffer(archive, xml.data(), xml.size(), 0);
    if (zip_file_add(archive, name.c_str(), source, 0) < 0) zip_source_free(source);
  }
  zip_close(archive);
}

inline void write_workbook(const std::filesystem::path& path, const std::string& first_rows,
                           const std::string& second_rows = "") {
  write_workbook(path, workbook_parts(first_rows, second_rows));
}

}  // namespace sherd
