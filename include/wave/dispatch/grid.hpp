// The shape of a dispatch, and its limits.
#pragma once

#include <cinttypes>
#include <cstddef>
#include <cstdint>

#include "wave/core/lane_types.hpp"
#include "wave/core/refuse.hpp"

namespace wave {

inline constexpr std::uint32_t max_group_size = 1U << 20;
inline constexpr int max_threads = 4096;

/// For a group's shared and per-lane memory together.
inline constexpr std::size_t max_group_bytes = std::size_t{1} << 30;

template <class T>
struct xyz {
  T x;
  T y;
  T z;
};

/// A size in up to three dimensions, from integers of any type. The rest are 1.
/// Throws std::invalid_argument for one that is negative or needs more than 32 bits.
struct extent : xyz<std::uint32_t> {
  WAVE_ANY_TARGET constexpr extent() : xyz{1, 1, 1} {}

  template <integer_lane X, integer_lane Y = int, integer_lane Z = int>
  WAVE_ANY_TARGET constexpr extent(X width, Y height = 1, Z depth = 1)
      : xyz{checked(width), checked(height), checked(depth)} {}

 private:
  template <class I>
  WAVE_ANY_TARGET static constexpr std::uint32_t checked(I size) {
    const auto wide = static_cast<std::uint64_t>(size);
    if (wide > UINT32_MAX) {
      common_detail::refuse("wave: a grid's sizes must be from 0 to 4294967295, not %s%" PRIu64,
                            size > 0 ? "" : "-", size > 0 ? wide : 0 - wide);
    }
    return static_cast<std::uint32_t>(wide);
  }
};

struct grid {
  extent groups = {};
  extent group_size = {};
  int threads = 0;                     ///< At most this many; 0 leaves it to the executor.
  std::uint64_t groups_per_chunk = 0;  ///< How many groups a thread claims at once; 0 picks a number.
};

/// The fewest groups of `group_size` that cover `items`: groups_for({1920, 1080}, {16, 16}) is {120, 68, 1}.
WAVE_ANY_TARGET constexpr extent groups_for(extent items, extent group_size) {
  if (group_size.x == 0 || group_size.y == 0 || group_size.z == 0) {
    common_detail::refuse("wave: group_size must be at least 1 in each dimension");
  }
  return {(std::uint64_t{items.x} + group_size.x - 1) / group_size.x,
          (std::uint64_t{items.y} + group_size.y - 1) / group_size.y,
          (std::uint64_t{items.z} + group_size.z - 1) / group_size.z};
}

/// The grid of those groups.
WAVE_ANY_TARGET constexpr grid grid_for(extent items, extent group_size, int threads = 0) {
  return {groups_for(items, group_size), group_size, threads};
}

namespace common_detail {

/// x * y * z, or the largest number if that does not fit.
WAVE_ANY_TARGET std::uint64_t volume(const extent& size) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(std::uint64_t{size.x} * size.y, size.z, &product) ? UINT64_MAX : product;
}

/// Refuses a grid whose ids would not fit their types. ~0u is kept for lanes that do not exist.
[[maybe_unused]] static void check_grid(const grid& shape) {
  const extent& groups = shape.groups;
  const extent& size = shape.group_size;
  if (volume(size) == 0 || volume(size) > max_group_size) {
    refuse("wave: a group holds 1 to %u invocations, not %u x %u x %u", max_group_size, size.x, size.y,
           size.z);
  }
  if (shape.threads < 0 || shape.threads > max_threads) {
    refuse("wave: threads must be from 1 to %d, or 0 for all, not %d", max_threads, shape.threads);
  }
  const bool ids_fit = groups.x <= UINT32_MAX / size.x && groups.y <= UINT32_MAX / size.y &&
                       groups.z <= UINT32_MAX / size.z && volume(groups) <= (UINT64_MAX >> 1) / volume(size);
  if (volume(groups) != 0 && !ids_fit) {
    refuse(
        "wave: %u x %u x %u groups of %u x %u x %u are too many; a grid holds fewer than 2^32 invocations a "
        "side, and fewer than 2^63 in all",
        groups.x, groups.y, groups.z, size.x, size.y, size.z);
  }
}

}  // namespace common_detail
}  // namespace wave
