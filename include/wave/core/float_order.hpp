// min and max for one lane or a wave. Floats are ordered through integer keys, which neither the ISA nor
// -ffast-math can change.
#if defined(WAVE_CORE_FLOAT_ORDER_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_FLOAT_ORDER_HPP
#undef WAVE_CORE_FLOAT_ORDER_HPP
#else
#define WAVE_CORE_FLOAT_ORDER_HPP
#endif

#include "wave/core/operators.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Scalar or varying V, with lanes of U.
template <class U, class V>
using with_lanes_of = decltype(reinterpret<U>(std::declval<V>()));

template <class V>
WAVE_INLINE auto is_nan(const V& v) {
  using T = value_of<V>;
  using S = signed_of<T>;
  return (reinterpret<S>(v) & static_cast<S>(magnitude_bits<T>)) > static_cast<S>(infinity_bits<T>);
}

/// Between sign-and-magnitude and two's complement, either way.
template <class T, class Bits>
WAVE_INLINE Bits flip_if_negative(const Bits& bits) {
  using Signed = with_lanes_of<signed_of<T>, Bits>;
  const auto negative = static_cast<Signed>(reinterpret<signed_of<T>>(bits) >> (bit_width<T> - 1));
  return static_cast<Bits>(bits ^ (reinterpret<unsigned_of<T>>(negative) & magnitude_bits<T>));
}

/// Rotates the keys so that the winning infinity is the extreme integer and every NaN wraps to the losing
/// end.
template <bool Max, class T>
inline constexpr auto key_rotation = static_cast<unsigned_of<T>>(Max ? fraction_bits<T>
                                                                     : 0 - fraction_bits<T>);

/// Signed integers whose min (or max) picks what minimumNumber (or maximumNumber) would.
template <bool Max, class V>
WAVE_INLINE auto order_key(const V& v) {
  using T = value_of<V>;
  const auto bits = flip_if_negative<T>(reinterpret<unsigned_of<T>>(v));
  return reinterpret<signed_of<T>>(static_cast<decltype(bits)>(bits + key_rotation<Max, T>));
}

/// Every NaN comes back as the one quiet NaN, so that the order of combining never shows.
template <bool Max, class T, class Key>
WAVE_INLINE auto from_order_key(const Key& key) {
  using Bits = with_lanes_of<unsigned_of<T>, Key>;
  const Bits bits =
      flip_if_negative<T>(static_cast<Bits>(reinterpret<unsigned_of<T>>(key) - key_rotation<Max, T>));
  return reinterpret<T>(blend(is_nan(reinterpret<T>(bits)), Bits(quiet_nan_bits<T>), bits));
}

template <bool Max, class V>
WAVE_INLINE V extreme(const V& a, const V& b) {
  using T = value_of<V>;
  if constexpr (float_lane<T>) {
    return from_order_key<Max, T>(extreme<Max>(order_key<Max>(a), order_key<Max>(b)));
  } else if constexpr (lane_type<V>) {
    return (Max ? a < b : b < a) ? b : a;
  } else {
    return arithmetic<V>(a, b,
                         [](auto x, auto y) WAVE_LAMBDA { return Max ? hn::Max(x, y) : hn::Min(x, y); });
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
