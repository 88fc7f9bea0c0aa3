// Value conversions between every pair of lane types.
#if defined(WAVE_CORE_CONVERT_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_CONVERT_HPP
#undef WAVE_CORE_CONVERT_HPP
#else
#define WAVE_CORE_CONVERT_HPP
#endif

#include <concepts>
#include <cstdint>
#include <limits>

#include "wave/core/math.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

/// Between an integer and a float of the same size. Floats must be in range.
template <class U, class T, int N>
WAVE_INLINE varying<U, N> convert_same_size(const varying<T, N>& v) {
  using result = register_t<U, N>;
  using builtin = decltype(to_builtin<U>(result{}));
  return build<varying<U, N>>([&](int r) WAVE_LAMBDA {
    return from_builtin<result>(__builtin_convertvector(to_builtin<T>(v.registers[r]), builtin));
  });
}

/// Rounding to odd keeps the information that a second rounding, to half, needs.
template <int N>
WAVE_INLINE varying<float, N> round_to_odd_float(const varying<double, N>& v) {
  constexpr std::uint64_t dropped = (std::uint64_t{1} << 29) - 1;
  const auto bits = reinterpret<std::uint64_t>(v);
  return demote<float>(reinterpret<double>((bits | ((bits & dropped) + dropped)) & ~dropped));
}

template <float_lane U, integer_lane T, int N>
WAVE_INLINE varying<U, N> integer_to_float(const varying<T, N>& v) {
  if constexpr (std::same_as<U, half>) {
    return demote<half>(integer_to_float<float>(v));  // float is exact wherever half is finite
  } else if constexpr (sizeof(T) < 4) {
    return integer_to_float<U>(resize<std::int32_t>(v));
  } else if constexpr (sizeof(T) == sizeof(U)) {
    return convert_same_size<U>(v);
  } else if constexpr (sizeof(T) == 8) {
    return per_lane<U>([](T x) WAVE_LAMBDA { return static_cast<U>(x); }, v);
  } else if constexpr (std::is_signed_v<T>) {
    return promote<double>(v);
  } else {
    return pinned(promote<double>(reinterpret<std::int32_t>(v ^ sign_bit<T>)) + 0x1p31);
  }
}

/// Truncates floats or doubles that are known to fit U.
template <integer_lane U, class T, int N>
WAVE_INLINE varying<U, N> truncate_in_range(const varying<T, N>& v) {
  if constexpr (sizeof(U) == sizeof(T)) {
    return convert_same_size<U>(v);
  } else if constexpr (sizeof(U) < 4) {
    return resize<U>(truncate_in_range<std::int32_t>(v));
  } else if constexpr (sizeof(U) == 8) {
    return truncate_in_range<U>(promote<double>(v));
  } else if constexpr (std::is_signed_v<U>) {
    return demote<U>(v);
  } else {
    return reinterpret<U>(demote<std::int32_t>(trunc(v) - 0x1p31)) ^ sign_bit<U>;
  }
}

template <integer_lane U, class T, int N>
WAVE_INLINE varying<U, N> saturate(const varying<T, N>& v) {
  constexpr U lowest = std::numeric_limits<U>::min();
  constexpr U highest = std::numeric_limits<U>::max();
  constexpr T past_highest = static_cast<T>((highest >> 1) + 1) * 2;
  const mask<N> number = ~is_nan(v);
  const mask<N> high = number & (v >= past_highest);
  const varying<T, N> floored = blend(v < static_cast<T>(lowest), varying<T, N>(static_cast<T>(lowest)), v);
  return blend(high, varying<U, N>(highest), truncate_in_range<U>(keep(number ^ high, floored)));
}

template <class U, class T, int N>
WAVE_INLINE varying<U, N> converted(const varying<T, N>& v) {
  if constexpr (std::same_as<T, U>) {
    return v;
  } else if constexpr (integer_lane<T> && integer_lane<U>) {
    return resize<U>(v);
  } else if constexpr (integer_lane<T>) {
    return integer_to_float<U>(v);
  } else if constexpr (std::same_as<T, half>) {
    return converted<U>(promote<float>(v));
  } else if constexpr (integer_lane<U>) {
    return saturate<U>(v);
  } else if constexpr (std::same_as<U, double>) {
    return promote<double>(v);
  } else if constexpr (sizeof(T) == 2 * sizeof(U)) {
    return demote<U>(v);
  } else {
    return demote<half>(round_to_odd_float(v));
  }
}

}  // namespace detail

/// Each lane's value as a U. Integers wrap, conversions to a float round once to nearest even, and a float
/// becomes an integer by truncating and saturating, with NaN giving 0.
template <lane_type U, lanes_argument V>
WAVE_INLINE auto convert(const V& v) {
  return detail::call<V>::answer(detail::converted<U>(from(v)));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
