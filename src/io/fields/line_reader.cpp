#include "io/fields/line_reader.hpp"

#include <fcntl.h>

#include <cstring>

#include "core/errors.hpp"
#include "io/fields/mesh_limit.hpp"

namespace sherd {

LineReader::LineReader(const fs::path& path) : file_(path, O_RDONLY), buffer_(1 << 20, '\0') {
  if (!fs::is_regular_file(path)) refuse("{} is a folder or a pipe; give a file", path.string());
  size_ = fs::file_size(path);
  refill();
  if (!buffer_.contains('\n') && buffer_.find('\r') < end_ - 1)
    refuse("{} ends its lines with CR alone; save it with LF or CRLF", path.string());
  if (buffer_.starts_with("\xFF\xFE") || buffer_.starts_with("\xFE\xFF"))
    refuse("{} is in UTF-16; save it as ASCII or UTF-8", path.string());
  if (buffer_.starts_with("\uFEFF")) begin_ = 3;
}

void LineReader::refill() {
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= begin_;
  begin_ = 0;
  if (end_ == buffer_.size())
    refuse("this is no text file, as a line runs on for a megabyte; write it as ASCII");
  const std::size_t count = std::min<std::uint64_t>(buffer_.size() - end_, size_ - offset_);
  if (!file_.read_at(offset_, std::span(buffer_).subspan(end_, count)))
    refuse("the file shrank while it was read; wait until it is written");
  offset_ += count;
  end_ += count;
}

std::string_view LineReader::next() {
  if (at_end())
    refuse("the file is {}; copy it again, or let the program that writes it finish",
           size_ == 0 ? "empty" : "cut off here");
  for (;; refill()) {
    const std::string_view rest(buffer_.data() + begin_, end_ - begin_);
    const std::size_t length = rest.find('\n');
    if (length == std::string_view::npos && offset_ < size_) continue;
    const std::string_view line = rest.substr(0, length);
    begin_ = std::min(begin_ + line.size() + 1, end_);
    ++number_;
    return line.substr(0, line.find_last_not_of('\r') + 1);
  }
}

void NodeNumbers::add(std::int64_t number) {
  check_mesh_size(count_ + 1, "nodes");
  if (find(number) >= 0) refuse("node {} is defined twice; export the mesh again", number);
  if (number >= 0 && number < 1'000'000 + 16 * std::int64_t{count_}) {
    if (number >= std::ssize(dense_)) dense_.resize(number + number / 2 + 1, -1);
    dense_[number] = count_++;
  } else {
    sparse_[number] = count_++;
  }
}

int NodeNumbers::of_element(std::int64_t number, std::int64_t element) const {
  const int node = find(number);
  if (node < 0) refuse("element {} uses node {}, which is missing; export the whole mesh", element, number);
  return node;
}

}  // namespace sherd
