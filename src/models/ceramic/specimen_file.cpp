#include "models/ceramic/specimen_file.hpp"

#include <fcntl.h>

#include "ceramic/fracture_origins.hpp"
#include "core/errors.hpp"
#include "io/table/csv_writer.hpp"

namespace sherd {
namespace {

constexpr std::string_view specimen_header =
    "specimen,strength (MPa),from midspan (mm),below tensile face (mm),from mid-width (mm),"
    "local stress (MPa),crack length (um)\n";

}  // namespace

void check_specimen_file(const fs::path& path) {
  std::string start(specimen_header.size(), '\0');
  if (fs::exists(path) && !(File(path, O_RDONLY).read_at(0, start) && start == specimen_header))
    refuse("{} is there already and is not a file of simulated specimens; choose another --out",
           path.string());
  const File trial(partial_path(path), O_WRONLY | O_CREAT);
  fs::remove(partial_path(path));
}

void write_specimens(const fs::path& path, const DrawnSpecimens& drawn,
                     const StrengthDistribution& distribution, const StressField& field, SampleKey key,
                     const Communicator& ranks) {
  FractureOrigins origins(distribution.hazard(), field, key);
  const double top = distribution.top_stress();
  const std::size_t count = drawn.log_strengths.size();
  const auto strength = [&](std::size_t i) { return top * std::exp(drawn.log_strengths[i]); };
  std::vector<std::uint32_t> points = drawn.points;
  for (std::size_t i = points.size(); i < count; ++i)
    points.push_back(origins.draw_point(drawn.first + i, strength(i)));

  const auto append_share = [&] {
    constexpr std::size_t rows_per_write = 10'000;
    File file(partial_path(path), O_WRONLY | O_APPEND);
    for (std::size_t first = 0; first < count; first += rows_per_write) {
      CsvWriter rows;
      for (std::size_t i = first; i < std::min(first + rows_per_write, count); ++i) {
        const FractureOrigin origin = origins.describe(drawn.first + i, strength(i), points[i]);
        rows.number(static_cast<double>(drawn.first + i + 1)).number(strength(i)).numbers(origin.position);
        rows.number(origin.local_stress).number(origin.crack_length).end_row();
      }
      file.write(rows.content());
    }
  };
  ranks.on_root([&] { File(partial_path(path), O_WRONLY | O_CREAT | O_TRUNC).write(specimen_header); });
  for (int turn = 0; turn < ranks.size(); ++turn) {
    ranks.agree([&] {
      if (turn == ranks.rank()) append_share();
    });
  }
  ranks.on_root([&] { commit_file(path); });
}

}  // namespace sherd
