// What every image view holds, whatever its type knows, and the size queries that it answers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "wave/image/dim.hpp"
#include "wave/image/format.hpp"

namespace wave {

/// What an image lacks counts as 1, and the null image has 0 of everything. `layers` counts the cubes of a
/// cube array, not its faces.
template <class Count = std::uint32_t>
struct image_size {
  Count width;
  Count height;
  Count depth;
  Count layers;
};

namespace common_detail {

/// The largest size along an axis. Every negative 32-bit coordinate then lies beyond it as unsigned.
inline constexpr std::uint32_t most_texels = std::uint32_t{1} << 31;

/// An axis that the dimension lacks has a size and a pitch of 0. So has every axis of the null image.
struct image_descriptor {
  std::uintptr_t base;
  std::size_t bytes;  // from the first texel to the end of the last
  std::size_t pitch[axis_count];
  std::uint32_t size[axis_count];
  wave::format format;
  wave::dim dim;

  WAVE_ANY_TARGET constexpr bool uses(int axis) const { return size[axis] != 0; }

  /// For the axes after x. Any coordinate passes on one that is not in use.
  WAVE_ANY_TARGET constexpr bool admits(int axis, std::uint32_t coordinate) const {
    return coordinate <= size[axis] - 1;
  }

  /// The size, or 1 if the image is not null but lacks the axis.
  WAVE_ANY_TARGET constexpr std::uint32_t count(int axis, bool present = true) const {
    return present && uses(axis) ? size[axis] : uses(0);
  }

  WAVE_ANY_TARGET constexpr image_size<> extent() const {
    const dim_info& shape = info_of(dim);
    const std::uint32_t layers = count(shape.spatial == 1 ? 1 : 2, shape.layered());
    return {size[0], count(1, shape.spatial >= 2), count(2, shape.spatial == 3),
            shape.cube ? layers / cube_faces : layers};
  }

  WAVE_ANY_TARGET constexpr std::array<std::uint32_t, 3> size_query() const {
    return {size[0], size[1], dim == dim::cube ? 0 : dim == dim::cube_array ? size[2] / cube_faces : size[2]};
  }
};

inline constexpr image_descriptor null_descriptor{0, 0, {}, {}, format::unknown, dim::any};

}  // namespace common_detail
}  // namespace wave
