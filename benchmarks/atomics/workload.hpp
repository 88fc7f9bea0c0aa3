// Inputs for the atomic benchmarks: which cell each lane addresses, and which lanes are active.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace bench::atomics {

/// Lanes in a pass: too many waves for a branch predictor to learn, few enough to stay in cache.
inline constexpr std::size_t lanes_per_pass = 1 << 17;

enum class pattern {
  one_address,  ///< One cell per wave.
  runs,         ///< Runs of one cell, 1 to 39 lanes long, that ignore the ends of waves.
  hot_cells,    ///< Five cells, in random order.
  spans,        ///< Consecutive cells from any start.
  quads,        ///< A row of 2x2 quads in a picture.
  scattered,    ///< Any cell.
};

inline constexpr std::array all_patterns{pattern::one_address, pattern::runs,  pattern::hot_cells,
                                         pattern::spans,       pattern::quads, pattern::scattered};

inline std::string to_string(pattern addresses) {
  constexpr std::array names{"one_address", "runs", "hot_cells", "spans", "quads", "scattered"};
  return names.at(static_cast<std::size_t>(addresses));
}

/// The part of a case that is chosen at run time, and so costs no compile time.
struct shape {
  static constexpr std::size_t usual_cells = lanes_per_pass / 8;  // 8 layers of overdraw

  pattern addresses;
  std::size_t cells = usual_cells;
  unsigned percent_active = 100;
  int threads = 1;

  /// The end of a case's name: whatever differs from the defaults.
  std::string variation(std::size_t cell_bytes) const {
    std::ostringstream text;
    const std::size_t kib = cells * cell_bytes / 1024;
    if (cells != usual_cells) text << '/' << (kib < 1024 ? kib : kib / 1024) << (kib < 1024 ? "KiB" : "MiB");
    if (percent_active != 100) text << "/active=" << percent_active << '%';
    if (threads != 1) text << "/threads=" << threads;
    return text.str();
  }
};

inline std::vector<std::uint32_t> make_indices(const shape& job, std::size_t wave_size,
                                               std::mt19937& random) {
  constexpr std::size_t picture_width = 128;
  const auto below = [&random](std::size_t limit) { return random() % limit; };
  std::array<std::size_t, 5> hot{};
  std::ranges::generate(hot, [&] { return below(job.cells); });

  std::vector<std::uint32_t> indices(lanes_per_pass);
  std::size_t start = 0;
  std::size_t run_end = 0;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::size_t lane = i % wave_size;
    std::size_t offset = 0;
    switch (job.addresses) {
      case pattern::one_address:
        if (lane == 0) start = below(job.cells);
        break;
      case pattern::runs:
        if (i < run_end) break;
        start = below(job.cells);
        run_end = i + 1 + below(39);
        break;
      case pattern::hot_cells: start = hot.at(below(hot.size())); break;
      case pattern::spans:
        if (lane == 0) start = below(job.cells - wave_size + 1);
        offset = lane;
        break;
      case pattern::quads:
        if (lane == 0) start = below((job.cells - picture_width - wave_size) / 2) * 2;
        offset = lane / 4 * 2 + lane % 2 + lane / 2 % 2 * picture_width;
        break;
      case pattern::scattered: start = below(job.cells); break;
    }
    indices[i] = static_cast<std::uint32_t>(start + offset);
  }
  return indices;
}

/// One word per wave, with a bit for each active lane.
inline std::vector<std::uint64_t> make_masks(const shape& job, std::size_t wave_size, std::mt19937& random) {
  std::vector<std::uint64_t> masks(lanes_per_pass / wave_size);
  for (std::size_t i = 0; i < lanes_per_pass; ++i) {
    masks[i / wave_size] |= std::uint64_t{random() % 100 < job.percent_active} << (i % wave_size);
  }
  return masks;
}

}  // namespace bench::atomics
