// Waves of addresses that lead to each of the engine's paths, and waves that nearly do.
#pragma once

#include <cstdint>
#include <vector>

#include "support/random.hpp"

namespace test {

enum class address_pattern {
  one_address,
  runs,
  hot_cells,
  span,
  aligned_span,
  overlapping_spans,
  quads,
  overlapping_quads,
  strided,
  random_walk,
  scattered,
};

inline constexpr int address_pattern_count = static_cast<int>(address_pattern::scattered) + 1;

/// An element number per lane, around [0, count): waves may hang over either end.
std::vector<std::int64_t> make_addresses(address_pattern pattern, int lanes, int count, random& source);

}  // namespace test
