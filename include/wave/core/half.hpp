// IEEE 754 binary16.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "wave/arch/config.hpp"

namespace wave {
namespace common_detail {

template <class T>
concept number = std::is_arithmetic_v<T>;

}  // namespace common_detail

/// A 16-bit float. It converts to float exactly, and from any number with one rounding to nearest even.
/// The conversions use integers only, so no compiler flag or rounding mode changes them.
class half {
 public:
  half() = default;

  template <common_detail::number T>
  WAVE_ANY_TARGET constexpr half(T value) : bits_(round(value)) {}

  WAVE_ANY_TARGET constexpr operator float() const {
    const std::uint32_t magnitude = bits_ & 0x7FFFU;
    std::uint32_t wide = (magnitude << 13) + (112U << 23);
    if (magnitude >= 0x7C00) {
      wide |= magnitude > 0x7C00 ? 0x7FC00000U : 0x7F800000U;
    } else if (magnitude < 0x400) {
      wide = __builtin_bit_cast(std::uint32_t, static_cast<float>(magnitude) * 0x1p-24F);
    }
    return __builtin_bit_cast(float, wide | (bits_ & 0x8000U) << 16);
  }

  WAVE_ANY_TARGET static constexpr half from_bits(std::uint16_t bits) {
    half result{};
    result.bits_ = bits;
    return result;
  }

  WAVE_ANY_TARGET constexpr std::uint16_t bits() const { return bits_; }

 private:
  template <class T>
  WAVE_ANY_TARGET static constexpr std::uint16_t round(T value) {
    const auto bits = __builtin_bit_cast(std::uint64_t, static_cast<double>(value));
    const std::uint64_t sign = bits >> 48 & 0x8000;
    const std::uint64_t fraction = bits & ((std::uint64_t{1} << 52) - 1);
    const int exponent = static_cast<int>(bits >> 52 & 0x7FF) - 1023;
    if (exponent > 15) {
      const bool nan = exponent == 1024 && fraction != 0;
      return static_cast<std::uint16_t>(sign | (nan ? 0x7E00 | fraction >> 42 : 0x7C00));
    }
    if (exponent < -25) return static_cast<std::uint16_t>(sign);

    // A carry out of the fraction lands in the exponent, up to infinity.
    const bool normal = exponent >= -14;
    const int dropped = normal ? 42 : 28 - exponent;
    const std::uint64_t exact = fraction | static_cast<std::uint64_t>(normal ? exponent + 15 : 1) << 52;
    const std::uint64_t below_half = (std::uint64_t{1} << (dropped - 1)) - 1;
    return static_cast<std::uint16_t>(sign | (exact + below_half + (exact >> dropped & 1)) >> dropped);
  }

  std::uint16_t bits_;
};

}  // namespace wave

template <>
struct std::numeric_limits<wave::half> : std::numeric_limits<float> {
  static constexpr int digits = 11;
  static constexpr int digits10 = 3;
  static constexpr int max_digits10 = 5;
  static constexpr int min_exponent = -13;
  static constexpr int min_exponent10 = -4;
  static constexpr int max_exponent = 16;
  static constexpr int max_exponent10 = 4;

  static constexpr wave::half min() noexcept { return wave::half::from_bits(0x0400); }
  static constexpr wave::half max() noexcept { return wave::half::from_bits(0x7BFF); }
  static constexpr wave::half lowest() noexcept { return wave::half::from_bits(0xFBFF); }
  static constexpr wave::half epsilon() noexcept { return wave::half::from_bits(0x1400); }
  static constexpr wave::half round_error() noexcept { return wave::half::from_bits(0x3800); }
  static constexpr wave::half infinity() noexcept { return wave::half::from_bits(0x7C00); }
  static constexpr wave::half quiet_NaN() noexcept { return wave::half::from_bits(0x7E00); }
  static constexpr wave::half signaling_NaN() noexcept { return wave::half::from_bits(0x7D00); }
  static constexpr wave::half denorm_min() noexcept { return wave::half::from_bits(0x0001); }
};
