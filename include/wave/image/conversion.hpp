// Between a channel's bits and its value. Every result is exact or correctly rounded, on every target and
// under -ffast-math.
#if defined(WAVE_IMAGE_CONVERSION_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_CONVERSION_HPP
#undef WAVE_IMAGE_CONVERSION_HPP
#else
#define WAVE_IMAGE_CONVERSION_HPP
#endif

#include <cstdint>

#include "wave/core/convert.hpp"
#include "wave/image/format.hpp"
#include "wave/image/words.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

inline constexpr std::int32_t float_infinity = infinity_bits<float>;
inline constexpr std::int32_t float_one = 127 << 23;

template <int Count>
inline constexpr std::uint32_t low_bits = ~std::uint32_t{0} >> (32 - Count);

template <int Exponent>
inline constexpr float power_of_two = __builtin_bit_cast(float, float_one + Exponent * (1 << 23));

/// code / (2^Bits - 1), as code / 2^Bits and a remainder. The first is exact, and the second is close enough
/// that the sum rounds as the quotient would; the tests try every code.
template <int Bits, int N>
WAVE_INLINE varying<float, N> normalized(const varying<std::int32_t, N>& code) {
  constexpr float step = power_of_two<-Bits>;
  constexpr float remainder = step / static_cast<float>(low_bits<Bits>);
  const auto whole = pinned(convert_same_size<float>(code));
  if constexpr (HWY_NATIVE_FMA) {
    return pinned(fused(whole, varying<float, N>(step), whole * remainder));
  } else {
    return pinned(whole * step + whole * remainder);
  }
}

/// The integer nearest to unit * (2^Bits - 1), for the bits of a float from 0 to 1; above `Bits` it holds
/// rubbish. The only tie is at 0.5, and goes up.
template <int Bits, int N>
WAVE_INLINE varying<std::int32_t, N> quantized(const varying<std::int32_t, N>& unit_bits) {
  // Adding this leaves a float's nearest integer in its low bits.
  constexpr float rounder = 0x1p23F;
  const auto unit = reinterpret<float>(unit_bits);
  if constexpr (HWY_NATIVE_FMA) {
    const varying<float, N> scale(static_cast<float>(low_bits<Bits>));
    return reinterpret<std::int32_t>(fused(unit, scale, varying<float, N>(rounder)));
  } else {
    // The product would round once too often, so round unit * 2^Bits and see whether -unit tips it down.
    const auto scaled = unit * power_of_two<Bits>;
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
/// code `Largest`.
template <int Fraction, std::int32_t Largest, int N>
WAVE_INLINE varying<std::int32_t, N> small_float_code(const varying<std::int32_t, N>& magnitude) {
  using codes = varying<std::int32_t, N>;
  constexpr int dropped = 23 - Fraction;
  const codes kept = magnitude >> dropped;
  const codes normal = (magnitude + ((1 << (dropped - 1)) - 1 - (112 << 23)) + (kept & 1)) >> dropped;
  // The last bit of this float is worth one denormal step.
  constexpr float rounder = power_of_two<9 - Fraction>;
  const codes denormal = reinterpret<std::int32_t>(pinned(reinterpret<float>(magnitude) + rounder)) -
                         reinterpret<std::int32_t>(rounder);
  const codes finite = blend(magnitude < (113 << 23), denormal, min(normal, Largest));
  const codes quiet = keep(magnitude > float_infinity, codes(1 << (Fraction - 1)));
  return blend(magnitude < float_infinity, finite, (kept - (224 << Fraction)) | quiet);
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
    return reinterpret<std::uint32_t>(small_float_code<10, 0x7C00>(bits & INT32_MAX) | (bits >> 16 & 0x8000));
  }
}

/// The bits of the value of the channel that takes `Bits` bits of each word, from bit `First`.
template <encoding Kind, int First, int Bits, int N>
WAVE_INLINE word_lanes<N> decode_channel(const word_lanes<N>& word) {
  if constexpr (Bits == 32) {
    return word;
  } else if constexpr (Kind == encoding::uint) {
    return word >> First & low_bits<Bits>;
  } else if constexpr (Kind == encoding::sint) {
    return reinterpret<std::uint32_t>(reinterpret<std::int32_t>(word << (32 - First - Bits)) >> (32 - Bits));
  } else if constexpr (Kind == encoding::unorm) {
    const auto code = reinterpret<std::int32_t>(decode_channel<encoding::uint, First, Bits>(word));
    return reinterpret<std::uint32_t>(normalized<Bits>(code));
  } else if constexpr (Kind == encoding::snorm) {
    const auto code = reinterpret<std::int32_t>(decode_channel<encoding::sint, First, Bits>(word));
    return reinterpret<std::uint32_t>(normalized<Bits - 1>(max(code, 1 - (1 << (Bits - 1)))));
  } else if constexpr (Kind == encoding::sfloat) {
    return reinterpret<std::uint32_t>(half_value(word >> First));
  } else {
    // These are halves with no sign and a shorter fraction.
    return reinterpret<std::uint32_t>(
        half_value(decode_channel<encoding::uint, First, Bits>(word) << (15 - Bits)));
  }
}

/// The channel's code, in the low `Bits` bits of each word, for the bits of a value.
template <encoding Kind, int Bits, int N>
WAVE_INLINE word_lanes<N> encode_channel(const word_lanes<N>& value) {
  [[maybe_unused]] const auto as_signed = reinterpret<std::int32_t>(value);
  if constexpr (Bits == 32) {
    return value;
  } else if constexpr (Kind == encoding::uint) {
    return min(value, low_bits<Bits>);
  } else if constexpr (Kind == encoding::sint) {
    constexpr std::int32_t highest = low_bits<Bits - 1>;
    return reinterpret<std::uint32_t>(min(max(as_signed, ~highest), highest)) & low_bits<Bits>;
  } else if constexpr (Kind == encoding::unorm) {
    return reinterpret<std::uint32_t>(quantized<Bits>(at_most_one(max(as_signed, 0)))) & low_bits<Bits>;
  } else if constexpr (Kind == encoding::snorm) {
    const auto negative = as_signed >> 31;
    const auto magnitude = quantized<Bits - 1>(at_most_one(as_signed & INT32_MAX));
    return reinterpret<std::uint32_t>((magnitude ^ negative) - negative) & low_bits<Bits>;
  } else if constexpr (Kind == encoding::sfloat) {
    return half_code(reinterpret<float>(value));
  } else {
    const auto magnitude = as_signed & INT32_MAX;
    const auto code = small_float_code<Bits - 5, (31 << (Bits - 5)) - 1>(magnitude);
    return reinterpret<std::uint32_t>(keep((as_signed > -1) | (magnitude > float_infinity), code));
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
