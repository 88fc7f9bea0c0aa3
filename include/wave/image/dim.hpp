// The kinds of image, and what each coordinate of one means.
#pragma once

#include <cstddef>
#include <cstdint>

#include "wave/arch/config.hpp"

namespace wave {

/// `any` is the dimension of the null image, and as a template argument stands for one that is known only at
/// run time.
enum class dim : std::uint8_t {
  buffer,       ///< x
  d1,           ///< x
  d1_array,     ///< x, layer
  d2,           ///< x, y
  d2_array,     ///< x, y, layer
  d2_ms,        ///< x, y, sample
  d2_ms_array,  ///< x, y, layer, sample
  d3,           ///< x, y, z
  rect,         ///< x, y
  cube,         ///< x, y, face
  cube_array,   ///< x, y, 6 * cube + face
  any,
};

namespace common_detail {

/// Texels are found along four axes: three for the coordinates, and then the sample.
inline constexpr int axis_count = 4;
inline constexpr int sample_axis = 3;

inline constexpr std::uint32_t cube_faces = 6;

struct dim_info {
  const char* name;
  int spatial;  // how many of width, height and depth it has
  bool arrayed = false;
  bool cube = false;
  bool multisampled = false;

  WAVE_ANY_TARGET constexpr bool layered() const { return arrayed || cube; }
  WAVE_ANY_TARGET constexpr int coordinates() const { return spatial + layered(); }

  WAVE_ANY_TARGET constexpr bool uses(int axis) const {
    return axis == sample_axis ? multisampled : axis < coordinates();
  }
};

inline constexpr dim_info dims[] = {
    {.name = "buffer", .spatial = 1},
    {.name = "d1", .spatial = 1},
    {.name = "d1_array", .spatial = 1, .arrayed = true},
    {.name = "d2", .spatial = 2},
    {.name = "d2_array", .spatial = 2, .arrayed = true},
    {.name = "d2_ms", .spatial = 2, .multisampled = true},
    {.name = "d2_ms_array", .spatial = 2, .arrayed = true, .multisampled = true},
    {.name = "d3", .spatial = 3},
    {.name = "rect", .spatial = 2},
    {.name = "cube", .spatial = 2, .cube = true},
    {.name = "cube_array", .spatial = 2, .arrayed = true, .cube = true},
    {.name = "any", .spatial = 0},
};

WAVE_ANY_TARGET constexpr const dim_info& info_of(dim id) {
  return dims[static_cast<std::size_t>(id < dim::any ? id : dim::any)];
}

}  // namespace common_detail

/// The enumerator's name, such as "d2_array".
WAVE_ANY_TARGET constexpr const char* name_of(dim id) { return common_detail::info_of(id).name; }

}  // namespace wave
