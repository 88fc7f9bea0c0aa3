// Texel formats. Everything that loads, stores and atomics know about one comes from its row of the table.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "wave/core/lane_types.hpp"

namespace wave {

/// GLSL's names and SPIR-V's numbers; SPIR-V has no r64f. `unknown` is the format of the null image, and as a
/// template argument stands for one that is known only at run time.
// clang-format off
enum class format : std::uint8_t {
  unknown,
  rgba32f, rgba16f, r32f, rgba8, rgba8_snorm, rg32f, rg16f, r11f_g11f_b10f, r16f, rgba16, rgb10_a2, rg16, rg8,
  r16, r8, rgba16_snorm, rg16_snorm, rg8_snorm, r16_snorm, r8_snorm,
  rgba32i, rgba16i, rgba8i, r32i, rg32i, rg16i, rg8i, r16i, r8i,
  rgba32ui, rgba16ui, rgba8ui, r32ui, rgb10_a2ui, rg32ui, rg16ui, rg8ui, r16ui, r8ui,
  r64ui, r64i, r64f,
};
// clang-format on

/// How a channel's bits stand for a number, in Vulkan's words.
enum class encoding : std::uint8_t { unorm, snorm, uint, sint, sfloat, ufloat };

struct format_info {
  const char* name;
  wave::format format;
  wave::encoding encoding;
  bool atomics = false;
  std::uint8_t bits[4];         ///< of r, g, b and a; 0 for a channel that is absent
  std::uint8_t first_bit[4]{};  ///< where each starts in the little-endian texel
  std::uint8_t channels = 0;
  std::uint8_t bytes = 0;
  std::uint8_t alignment = 0;  ///< a channel's bytes, or the texel's if channels are not whole bytes

  WAVE_ANY_TARGET constexpr format_info(const char* spelling, wave::format id, wave::encoding kind,
                                        std::uint8_t r, std::uint8_t g = 0, std::uint8_t b = 0,
                                        std::uint8_t a = 0)
      : name(spelling), format(id), encoding(kind), bits{r, g, b, a} {
    int total = 0;
    for (; channels < 4 && bits[channels] != 0; total += bits[channels++]) {
      first_bit[channels] = static_cast<std::uint8_t>(total);
    }
    bytes = static_cast<std::uint8_t>(total / 8);
    alignment = static_cast<std::uint8_t>(r % 8 == 0 ? r / 8 : total / 8);
  }

  WAVE_ANY_TARGET constexpr format_info with_atomics() const {
    format_info info = *this;
    info.atomics = true;
    return info;
  }
};

#define WAVE_FORMAT(NAME, ENCODING, ...) format_info(#NAME, format::NAME, encoding::ENCODING, __VA_ARGS__)

/// Every format, indexed by its number: name, encoding, and the bits of each channel.
inline constexpr format_info formats[] = {
    WAVE_FORMAT(unknown, uint, 0),
    WAVE_FORMAT(rgba32f, sfloat, 32, 32, 32, 32),
    WAVE_FORMAT(rgba16f, sfloat, 16, 16, 16, 16).with_atomics(),
    WAVE_FORMAT(r32f, sfloat, 32).with_atomics(),
    WAVE_FORMAT(rgba8, unorm, 8, 8, 8, 8),
    WAVE_FORMAT(rgba8_snorm, snorm, 8, 8, 8, 8),
    WAVE_FORMAT(rg32f, sfloat, 32, 32),
    WAVE_FORMAT(rg16f, sfloat, 16, 16).with_atomics(),
    WAVE_FORMAT(r11f_g11f_b10f, ufloat, 11, 11, 10),
    WAVE_FORMAT(r16f, sfloat, 16).with_atomics(),
    WAVE_FORMAT(rgba16, unorm, 16, 16, 16, 16),
    WAVE_FORMAT(rgb10_a2, unorm, 10, 10, 10, 2),
    WAVE_FORMAT(rg16, unorm, 16, 16),
    WAVE_FORMAT(rg8, unorm, 8, 8),
    WAVE_FORMAT(r16, unorm, 16),
    WAVE_FORMAT(r8, unorm, 8),
    WAVE_FORMAT(rgba16_snorm, snorm, 16, 16, 16, 16),
    WAVE_FORMAT(rg16_snorm, snorm, 16, 16),
    WAVE_FORMAT(rg8_snorm, snorm, 8, 8),
    WAVE_FORMAT(r16_snorm, snorm, 16),
    WAVE_FORMAT(r8_snorm, snorm, 8),
    WAVE_FORMAT(rgba32i, sint, 32, 32, 32, 32),
    WAVE_FORMAT(rgba16i, sint, 16, 16, 16, 16),
    WAVE_FORMAT(rgba8i, sint, 8, 8, 8, 8),
    WAVE_FORMAT(r32i, sint, 32).with_atomics(),
    WAVE_FORMAT(rg32i, sint, 32, 32),
    WAVE_FORMAT(rg16i, sint, 16, 16),
    WAVE_FORMAT(rg8i, sint, 8, 8),
    WAVE_FORMAT(r16i, sint, 16),
    WAVE_FORMAT(r8i, sint, 8),
    WAVE_FORMAT(rgba32ui, uint, 32, 32, 32, 32),
    WAVE_FORMAT(rgba16ui, uint, 16, 16, 16, 16),
    WAVE_FORMAT(rgba8ui, uint, 8, 8, 8, 8),
    WAVE_FORMAT(r32ui, uint, 32).with_atomics(),
    WAVE_FORMAT(rgb10_a2ui, uint, 10, 10, 10, 2),
    WAVE_FORMAT(rg32ui, uint, 32, 32),
    WAVE_FORMAT(rg16ui, uint, 16, 16),
    WAVE_FORMAT(rg8ui, uint, 8, 8),
    WAVE_FORMAT(r16ui, uint, 16),
    WAVE_FORMAT(r8ui, uint, 8),
    WAVE_FORMAT(r64ui, uint, 64).with_atomics(),
    WAVE_FORMAT(r64i, sint, 64).with_atomics(),
    WAVE_FORMAT(r64f, sfloat, 64).with_atomics(),
};

#undef WAVE_FORMAT

/// The format's row; that of `unknown` for a number that names none.
WAVE_ANY_TARGET constexpr const format_info& describe(format id) {
  const auto row = static_cast<std::size_t>(id);
  return formats[row < std::extent_v<decltype(formats)> ? row : 0];
}

/// The format that GLSL spells so, or `unknown`.
WAVE_ANY_TARGET constexpr format format_named(std::string_view name) {
  for (const format_info& row : formats) {
    if (name == row.name) return row.format;
  }
  return format::unknown;
}

namespace common_detail {

/// A set of formats, with a bit for each number.
using format_set = std::uint64_t;

WAVE_ANY_TARGET constexpr format_set only(format id) { return format_set{1} << static_cast<int>(id); }
WAVE_ANY_TARGET constexpr bool contains(format_set set, format id) {
  return (set >> static_cast<int>(id) & 1) != 0;
}

template <class Test>
constexpr format_set formats_where(Test test) {
  format_set set = 0;
  for (const format_info& row : formats) set |= row.channels != 0 && test(row) ? only(row.format) : 0;
  return set;
}

inline constexpr format_set every_format = formats_where([](const format_info&) { return true; });

static_assert(formats_where([](const format_info& row) { return &describe(row.format) != &row; }) == 0,
              "the rows must be in the order of the enum");

/// Whether T is a float, a signed or an unsigned integer as the values of this encoding are.
template <class T>
WAVE_ANY_TARGET constexpr bool same_kind(encoding kind) {
  if constexpr (integer_lane<T>) return kind == (std::is_signed_v<T> ? encoding::sint : encoding::uint);
  return float_lane<T> && kind != encoding::sint && kind != encoding::uint;
}

/// The formats that load and store lanes of T.
template <class T>
inline constexpr format_set formats_holding = formats_where([](const format_info& row) {
  return same_kind<T>(row.encoding) && sizeof(T) == (row.bits[0] == 64 ? 8 : 4);
});

/// The format whose atomics work on `Channels` values of T, or `unknown`.
template <class T, int Channels>
inline constexpr format atomic_format = [] {
  for (const format_info& row : formats) {
    if (row.atomics && row.channels == Channels && row.bits[0] == bit_width<T> &&
        same_kind<T>(row.encoding)) {
      return row.format;
    }
  }
  return format::unknown;
}();

template <encoding Kind, std::size_t Bytes>
using number_of = std::conditional_t<
    Kind == encoding::uint, unsigned_sized<Bytes>,
    std::conditional_t<Kind == encoding::sint, signed_of<unsigned_sized<Bytes>>,
                       std::conditional_t<Bytes == 2, half, std::conditional_t<Bytes == 4, float, double>>>>;

}  // namespace common_detail

/// The lane type that a format loads and stores: float, int32_t, uint32_t, or their 64-bit twins.
template <format F>
using texel_lane_t = common_detail::number_of<describe(F).encoding, describe(F).bits[0] == 64 ? 8 : 4>;

/// The lane type of a format's atomics. It differs from texel_lane_t only in being `half` for 16-bit floats.
template <format F>
using atomic_lane_t =
    std::conditional_t<describe(F).atomics,
                       common_detail::number_of<describe(F).encoding, describe(F).alignment>,
                       texel_lane_t<F>>;

}  // namespace wave
