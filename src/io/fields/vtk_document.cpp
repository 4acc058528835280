#include "io/fields/vtk_document.hpp"

#include <fast_float/fast_float.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <boost/beast/core/detail/base64.hpp>
#include <charconv>
#include <cstring>

#include "core/errors.hpp"
#include "core/text.hpp"

namespace sherd {
namespace {

[[noreturn]] void refuse_damaged(std::string_view cause) {
  refuse("{}, so the file is cut off or damaged; copy or export it again", cause);
}

bool is_xml_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

std::string format_of(pugi::xml_node array) {
  std::string format = lower_case(array.attribute("format").as_string("ascii"));
  if (format != "ascii" && format != "binary" && format != "appended")
    refuse("its format is {}; VTK has ascii, binary and appended", quote(format));
  return format;
}

/// Bytes from raw or base64 text. Writers pad the latter after the header, or only at the end.
class ByteSource {
 public:
  ByteSource(std::string_view text, bool raw) : text_(text), raw_(raw) {}

  std::string take(std::size_t count) {
    if (count > text_.size() + spare_.size()) refuse_damaged("its data end early");
    if (raw_) {
      text_.remove_prefix(count);
      return {text_.data() - count, count};
    }
    std::string bytes = std::move(spare_);
    std::size_t filled = bytes.size();
    bytes.resize(count + 3);
    while (filled < count) {
      const std::size_t wanted = std::min((count - filled + 2) / 3 * 4, text_.size());
      const auto [written, read] = boost::beast::detail::base64::decode(&bytes[filled], text_.data(), wanted);
      if (written == 0 && !text_.empty() && (text_[0] == '=' || is_xml_space(text_[0])))
        text_.remove_prefix(1);
      else if (written == 0 || (read % 4 != 0 && read < text_.size() && text_[read] != '='))
        refuse_damaged("its base64 data end early");
      text_.remove_prefix(read);
      filled += written;
    }
    spare_ = bytes.substr(count, filled - count);
    bytes.resize(count);
    return bytes;
  }

 private:
  std::string_view text_;
  bool raw_;
  std::string spare_;
};

template <class Stored>
Stored stored_at(const char* bytes, bool swapped) {
  std::array<char, sizeof(Stored)> own;
  std::memcpy(own.data(), bytes, own.size());
  if (swapped) std::ranges::reverse(own);
  return std::bit_cast<Stored>(own);
}

/// Calls `use` with a zero of the type that VTK calls `name`.
template <class Use>
void with_stored_type(std::string_view name, const Use& use) {
  if (name == "Float64") return use(double{});
  if (name == "Float32") return use(float{});
  if (name == "Int64" || name == "UInt64") return use(std::int64_t{});
  if (name == "Int32") return use(std::int32_t{});
  if (name == "UInt32") return use(std::uint32_t{});
  if (name == "Int16") return use(std::int16_t{});
  if (name == "UInt16") return use(std::uint16_t{});
  // Single bytes hold only cell types and marks, which are never negative.
  if (name == "Int8" || name == "UInt8") return use(std::uint8_t{});
  refuse("its type {} is no kind of number; export the file again", quote(name));
}

template <class Number>
void append_ascii(std::string_view text, std::vector<Number>& values) {
  const char* last = text.data() + text.size();
  for (const char* at = text.data(); (at = std::find_if_not(at, last, is_xml_space)) != last;) {
    const char* start = *at == '+' && at + 1 != last && at[1] != '-' ? at + 1 : at;
    if constexpr (std::is_integral_v<Number>)
      at = std::from_chars(start, last, values.emplace_back(-1)).ptr;
    else
      at = fast_float::from_chars(start, last, values.emplace_back()).ptr;
    if (at == start || (at != last && !is_xml_space(*at)))
      refuse("entry {}, {}, is not a number; export the file again", values.size(),
             quote({start, std::find_if(start, last, is_xml_space)}));
  }
}

template <class Number>
std::vector<Number> parse_ascii(pugi::xml_node array, std::size_t count) {
  std::vector<Number> values;
  values.reserve(std::min(count, std::strlen(array.child_value())));
  // Comments part the text into several nodes.
  for (const pugi::xml_node text : array.children()) append_ascii(text.value(), values);
  if (values.size() != count)
    refuse("it has {} numbers where {} are needed, so some are missing or extra; export the file again",
           values.size(), count);
  return values;
}

}  // namespace

VtkDocument::VtkDocument(std::string content) : content_(std::move(content)) {
  if (trim(content_).empty()) refuse("it is empty; copy or export it again");
  // Appended data are not XML, so the text to parse is closed before them.
  const std::size_t tag = content_.find("<AppendedData");
  std::size_t length = content_.size();
  if (tag != std::string::npos) {
    const std::size_t mark = content_.find('_', tag);
    const std::size_t end = content_.rfind("</AppendedData>");
    if (mark == std::string::npos || end == std::string::npos || end < mark)
      refuse_damaged("its appended data do not end");
    appended_raw_ = std::string_view(content_).substr(tag, mark - tag).contains("raw");
    appended_ = std::string_view(content_).substr(mark + 1, end - mark - 1);
    constexpr std::string_view closing = "</VTKFile>";
    std::ranges::copy(closing, content_.data() + tag);
    length = tag + closing.size();
  }
  const auto parsed = xml_.load_buffer_inplace(content_.data(), length,
                                               pugi::parse_escapes | pugi::parse_cdata, pugi::encoding_utf8);
  if (!parsed)
    refuse_damaged(fmt::format(
        "line {} is not valid XML ({})",
        1 + std::count(content_.data(), content_.data() + std::min<std::size_t>(parsed.offset, length), '\n'),
        lower_case(parsed.description())));
  if (!root()) refuse("it has no VTKFile element; save it as a VTK XML unstructured grid (.vtu)");
  swapped_ = (root().attribute("byte_order").value() == std::string_view("BigEndian")) !=
             (std::endian::native == std::endian::big);
}

std::string VtkDocument::unpack(pugi::xml_node array, std::size_t size) const {
  const bool is_appended = format_of(array) == "appended";
  const std::size_t offset = std::min<std::size_t>(array.attribute("offset").as_ullong(), appended_.size());
  ByteSource source(is_appended ? appended_.substr(offset) : array.child_value(),
                    is_appended && appended_raw_);
  const bool wide = root().attribute("header_type").value() == std::string_view("UInt64");
  const auto header_word = [&]() -> std::uint64_t {
    return wide ? stored_at<std::uint64_t>(source.take(8).data(), swapped_)
                : stored_at<std::uint32_t>(source.take(4).data(), swapped_);
  };
  const auto check_size = [&](std::uint64_t stated) {
    if (stated != size) refuse_damaged(fmt::format("it has {} bytes where {} are needed", stated, size));
  };
  const std::string_view compressor = root().attribute("compressor").value();
  if (compressor.empty()) {
    check_size(header_word());
    return source.take(size);
  }
  if (compressor != "vtkZLibDataCompressor")
    refuse("{} is not read; save the file with zlib compression or none", quote(compressor));

  const std::uint64_t blocks = header_word();
  const std::uint64_t block_size = header_word();
  const std::uint64_t last_size = header_word();
  check_size(blocks == 0 ? 0 : (blocks - 1) * block_size + (last_size == 0 ? block_size : last_size));
  std::vector<std::uint64_t> packed_sizes;
  while (packed_sizes.size() < blocks) packed_sizes.push_back(header_word());
  std::string bytes;
  // Deflate packs 1032 to 1 at most, so a damaged header cannot claim more memory than that.
  bytes.reserve(std::min(size, 1032 * content_.size()));
  for (const std::uint64_t packed_size : packed_sizes) {
    const std::string packed = source.take(packed_size);
    const std::size_t filled = bytes.size();
    uLongf room = std::min({block_size, std::uint64_t{size - filled}, 1032 * packed_size});
    bytes.resize(filled + room);
    if (uncompress(reinterpret_cast<Bytef*>(&bytes[filled]), &room,
                   reinterpret_cast<const Bytef*>(packed.data()), packed.size()) != Z_OK)
      refuse_damaged("its compressed data do not unpack");
    bytes.resize(filled + room);
  }
  check_size(bytes.size());
  return bytes;
}

template <class Number>
std::vector<Number> VtkDocument::numbers(pugi::xml_node array, std::size_t count) const {
  return refusing_at("array " + quote(array.attribute("Name").as_string(array.parent().name())), [&] {
    if (count > vtk_limit_bytes / 8)
      refuse("it would pass the limit of {}; divide the mesh into pieces", readable_bytes(vtk_limit_bytes));
    if (format_of(array) == "ascii") return parse_ascii<Number>(array, count);
    std::vector<Number> values;
    with_stored_type(array.attribute("type").value(), [&]<class Stored>(Stored) {
      if constexpr (std::is_integral_v<Number> && !std::is_integral_v<Stored>) {
        refuse("it must hold whole numbers; export the file again");
      } else {
        const std::string bytes = unpack(array, count * sizeof(Stored));
        values.resize(count);
        for (std::size_t i = 0; i < count; ++i)
          values[i] = static_cast<Number>(stored_at<Stored>(&bytes[i * sizeof(Stored)], swapped_));
      }
    });
    return values;
  });
}

template std::vector<double> VtkDocument::numbers(pugi::xml_node, std::size_t) const;
template std::vector<std::int64_t> VtkDocument::numbers(pugi::xml_node, std::size_t) const;

}  // namespace sherd
