// The types that a lane can hold, and facts about them.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "wave/core/half.hpp"

namespace wave {

template <class T>
concept integer_lane = std::integral<T> && !std::same_as<std::remove_cv_t<T>, bool> && sizeof(T) <= 8;

template <class T>
concept float_lane = std::same_as<T, half> || std::same_as<T, float> || std::same_as<T, double>;

template <class T>
concept lane_type = integer_lane<T> || float_lane<T>;

/// Whether a scalar S can stand in for lanes of T: an integer no wider than an integer T, or a number that a
/// float T holds exactly. A plain int fits every T, so that literals work.
template <class S, class T>
concept fits_in = lane_type<S> && lane_type<T> &&
    (std::same_as<S, int> || (integer_lane<S> && integer_lane<T> && sizeof(S) <= sizeof(T)) ||
     (float_lane<T> && std::numeric_limits<S>::digits <= std::numeric_limits<T>::digits));

namespace common_detail {

template <std::size_t Bytes>
using unsigned_sized =
    std::conditional_t<Bytes == 1, std::uint8_t,
                       std::conditional_t<Bytes == 2, std::uint16_t,
                                          std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

template <class T>
using unsigned_of = unsigned_sized<sizeof(T)>;

template <class T>
using signed_of = std::make_signed_t<unsigned_of<T>>;

/// The Highway lane type that holds a T: halves are kept as bits, and `long long` or `char` as their twins.
template <class T>
using stored_t = std::conditional_t<std::is_floating_point_v<T>, T,
                                    std::conditional_t<std::is_signed_v<T>, signed_of<T>, unsigned_of<T>>>;

template <class T>
inline constexpr int bit_width = 8 * sizeof(T);

template <class T>
inline constexpr auto sign_bit = static_cast<unsigned_of<T>>(std::uint64_t{1} << (bit_width<T> - 1));

template <class T>
inline constexpr auto magnitude_bits = static_cast<unsigned_of<T>>(sign_bit<T> - 1U);

template <float_lane T>
inline constexpr auto fraction_bits =
    static_cast<unsigned_of<T>>((std::uint64_t{1} << (std::numeric_limits<T>::digits - 1)) - 1);

template <float_lane T>
inline constexpr auto infinity_bits = static_cast<unsigned_of<T>>(magnitude_bits<T> ^ fraction_bits<T>);

template <float_lane T>
inline constexpr auto quiet_nan_bits = static_cast<unsigned_of<T>>(magnitude_bits<T> ^ fraction_bits<T> >> 1);

template <int N>
inline constexpr bool is_wave_size = N >= 1 && N <= 64 && (N & (N - 1)) == 0;

/// The scalar as a T, or one compile error.
template <class T, class S>
WAVE_ANY_TARGET T lane_cast(S scalar) {
  static_assert(fits_in<S, T>,
                "wave: this scalar does not convert to the lane type without loss; write it in that type "
                "(0.5f, not 0.5) or cast it");
  return static_cast<T>(scalar);
}

}  // namespace common_detail
}  // namespace wave
