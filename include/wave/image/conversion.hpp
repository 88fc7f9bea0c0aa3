// Between a channel's bits and its value. The width may be a constant or come from the format table at run
// time. Every result is exact or correctly rounded, on every target and under -ffast-math.
#if defined(WAVE_IMAGE_CONVERSION_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_CONVERSION_HPP
#undef WAVE_IMAGE_CONVERSION_HPP
#else
#define WAVE_IMAGE_CONVERSION_HPP
#endif

#include <cstdint>

#include "wave/core/convert.hpp"
#include "wave/image/format.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <int N>
using word_lanes = varying<std::uint32_t, N>;

inline constexpr std::int32_t float_infinity = infinity_bits<float>;
inline constexpr std::int32_t float_one = 127 << 23;

WAVE_INLINE std::uint32_t low_bits(int count) { return ~std::uint32_t{0} >> (32 - count); }
WAVE_INLINE float power_of_two(int exponent) { return reinterpret<float>(float_one + exponent * (1 << 23)); }

/// For b bits, 1 / (2^b - 1) less its leading term, 2^-b.
inline constexpr auto reciprocal_tails = [] {
  struct {
    float at[17];
  } table{};
  for (int bits = 1; bits <= 16; ++bits) {
    table.at[bits] = 1.0F / static_cast<float>((1 << bits) - 1) / static_cast<float>(1 << bits);
  }
  return table;
}();

/// code / (2^bits - 1). The leading product is exact, and the other is close enough that the sum rounds as
/// the quotient would; the tests try every code.
template <int N>
WAVE_INLINE varying<float, N> normalized(const varying<std::int32_t, N>& code, int bits) {
  const auto whole = pinned(convert_same_size<float>(code));
  const auto tail = whole * reciprocal_tails.at[bits];
  if constexpr (HWY_NATIVE_FMA) {
    return pinned(fused(whole, varying<float, N>(power_of_two(-bits)), tail));
  } else {
    return pinned(whole * power_of_two(-bits) + tail);
  }
}

/// The integer nearest to unit * (2^bits - 1), for the bits of a float from 0 to 1; above `bits` it holds
/// rubbish. The only tie is at 0.5, and goes up.
template <int N>
WAVE_INLINE varying<std::int32_t, N> quantized(const varying<std::int32_t, N>& unit_bits, int bits) {
  // Adding this leaves a float's nearest integer in its low bits.
  constexpr float rounder = 0x1p23F;
  const auto unit = reinterpret<float>(unit_bits);
  if constexpr (HWY_NATIVE_FMA) {
    const varying<float, N> scale(static_cast<float>(low_bits(bits)));
    return reinterpret<std::int32_t>(fused(unit, scale, varying<float, N>(rounder)));
  } else {
    // The product would round once too often, so round unit * 2^bits and see whether -unit tips it down.
    const auto scaled = unit * power_of_two(bits);
    const auto rounded = pinned(scaled + rounder);
    const auto margin = pinned(pinned(scaled - pinned(rounded - rounder)) + 0.5F);
    return reinterpret<std::int32_t>(rounded) + ones_in(unit > margin);
  }
}

/// At most 1, and 0 for a NaN. The argument is the bits of a float with no sign.
template <int N>
WAVE_INLINE varying<std::int32_t, N> at_most_one(const varying<std::int32_t, N>& magnitude) {
  return keep(magnitude < float_infinity + 1, min(magnitude, float_one));
}

/// A float's magnitude as a float with 5 exponent bits, rounded to nearest even. Finite values stop at the
/// code `largest`.
template <int N>
WAVE_INLINE varying<std::int32_t, N> small_float_code(const varying<std::int32_t, N>& magnitude, int fraction,
                                                      std::int32_t largest) {
  using codes = varying<std::int32_t, N>;
  const int dropped = 23 - fraction;
  const codes kept = magnitude >> dropped;
  const codes normal = (magnitude + ((1 << (dropped - 1)) - 1 - (112 << 23)) + (kept & 1)) >> dropped;
  // The last bit of this float is worth one denormal step.
  const float rounder = power_of_two(9 - fraction);
  const codes denormal = reinterpret<std::int32_t>(pinned(reinterpret<float>(magnitude) + rounder)) -
                         reinterpret<std::int32_t>(rounder);
  const codes finite = blend(magnitude < (113 << 23), denormal, min(normal, largest));
  const codes quiet = keep(magnitude > float_infinity, codes(1 << (fraction - 1)));
  return blend(magnitude < float_infinity, finite, (kept - (224 << fraction)) | quiet);
}

/// The halves in the low 16 bits of each word. The other bits may hold anything.
template <int N>
WAVE_INLINE varying<float, N> half_value(const word_lanes<N>& word) {
  if constexpr (arch::has_half_conversion || one_lane_target) {
    return promote<float>(reinterpret<half>(resize<std::uint16_t>(word)));
  } else {
    const auto magnitude = reinterpret<std::int32_t>(word & 0x7FFF);
    const auto normal = (magnitude << 13) + (112 << 23);
    const auto denormal = reinterpret<std::int32_t>(convert_same_size<float>(magnitude) * 0x1p-24F);
    const auto special = keep(magnitude > 0x7BFF, varying<std::int32_t, N>(float_infinity)) |
                         keep(magnitude > 0x7C00, varying<std::int32_t, N>(1 << 22));
    const auto value = blend(magnitude < 0x400, denormal, normal) | special;
    return reinterpret<float>(reinterpret<std::uint32_t>(value) | (word & 0x8000) << 16);
  }
}

template <int N>
WAVE_INLINE word_lanes<N> half_code(const varying<float, N>& value) {
  if constexpr (arch::has_half_conversion) {
    return resize<std::uint32_t>(reinterpret<std::uint16_t>(demote<half>(value)));
  } else {
    const auto bits = reinterpret<std::int32_t>(value);
    return reinterpret<std::uint32_t>(small_float_code(bits & INT32_MAX, 10, 0x7C00) | (bits >> 16 & 0x8000));
  }
}

/// The bits of the value of the channel that takes `bits` bits of each word, from bit `first`.
template <encoding Kind, int N>
WAVE_INLINE word_lanes<N> decode_channel(const word_lanes<N>& word, int first, int bits) {
  if constexpr (Kind == encoding::uint) {
    return word >> first & low_bits(bits);
  } else if constexpr (Kind == encoding::sint) {
    return reinterpret<std::uint32_t>(reinterpret<std::int32_t>(word << (32 - first - bits)) >> (32 - bits));
  } else if constexpr (Kind == encoding::unorm) {
    const auto code = reinterpret<std::int32_t>(decode_channel<encoding::uint>(word, first, bits));
    return reinterpret<std::uint32_t>(normalized(code, bits));
  } else if constexpr (Kind == encoding::snorm) {
    const auto code = reinterpret<std::int32_t>(decode_channel<encoding::sint>(word, first, bits));
    return reinterpret<std::uint32_t>(normalized(max(code, 1 - (1 << (bits - 1))), bits - 1));
  } else if constexpr (Kind == encoding::sfloat) {
    return bits == 32 ? word : reinterpret<std::uint32_t>(half_value(word >> first));
  } else {
    // These are halves with no sign and a shorter fraction.
    return reinterpret<std::uint32_t>(
        half_value(decode_channel<encoding::uint>(word, first, bits) << (15 - bits)));
  }
}

/// The channel's code, in the low `bits` bits of each word, for the bits of a value.
template <encoding Kind, int N>
WAVE_INLINE word_lanes<N> encode_channel(const word_lanes<N>& value, int bits) {
  const auto as_signed = reinterpret<std::int32_t>(value);
  if constexpr (Kind == encoding::uint) {
    return bits == 32 ? value : min(value, low_bits(bits));
  } else if constexpr (Kind == encoding::sint) {
    if (bits == 32) return value;
    const auto highest = static_cast<std::int32_t>(low_bits(bits - 1));
    return reinterpret<std::uint32_t>(min(max(as_signed, ~highest), highest)) & low_bits(bits);
  } else if constexpr (Kind == encoding::unorm) {
    return reinterpret<std::uint32_t>(quantized(at_most_one(max(as_signed, 0)), bits)) & low_bits(bits);
  } else if constexpr (Kind == encoding::snorm) {
    const auto negative = as_signed >> 31;
    const auto magnitude = quantized(at_most_one(as_signed & INT32_MAX), bits - 1);
    return reinterpret<std::uint32_t>((magnitude ^ negative) - negative) & low_bits(bits);
  } else if constexpr (Kind == encoding::sfloat) {
    return bits == 32 ? value : half_code(reinterpret<float>(value));
  } else {
    const auto magnitude = as_signed & INT32_MAX;
    const int fraction = bits - 5;
    const auto code = small_float_code(magnitude, fraction, (31 << fraction) - 1);
    return reinterpret<std::uint32_t>(keep((as_signed > -1) | (magnitude > float_infinity), code));
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
