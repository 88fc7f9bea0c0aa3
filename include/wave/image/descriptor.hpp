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

/// All zeros, but for `dim`, in the null image.
struct image_descriptor {
  std::uintptr_t base;
  std::size_t bytes;  // from the first texel to the end of the last
  std::size_t pitch[axis_count];
  std::uint32_t size[axis_count];
  wave::format format;
  wave::dim dim;
  std::uint8_t axes;

  WAVE_ANY_TARGET constexpr bool uses(int axis) const { return (axes >> axis & 1) != 0; }

  WAVE_ANY_TARGET constexpr image_size<> extent() const {
    const dim_info& shape = info_of(dim);
    const std::uint32_t one = size[0] != 0;
    const std::uint32_t layers = shape.spatial == 1 ? size[1] : size[2];
    return {size[0], shape.spatial >= 2 ? size[1] : one, shape.spatial == 3 ? size[2] : one,
            !shape.arrayed ? one
            : shape.cube   ? layers / cube_faces
                           : layers};
  }

  WAVE_ANY_TARGET constexpr std::array<std::uint32_t, 3> size_query() const {
    const dim_info& shape = info_of(dim);
    const int count = shape.spatial + shape.arrayed;
    return {size[0], count < 2 ? 0 : size[1], count < 3 ? 0 : shape.cube ? size[2] / cube_faces : size[2]};
  }
};

inline constexpr image_descriptor null_descriptor{0, 0, {}, {}, format::unknown, dim::any, 0};

}  // namespace common_detail
}  // namespace wave
