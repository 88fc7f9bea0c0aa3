// Division that never traps.
#if defined(WAVE_CORE_DIVISION_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_DIVISION_HPP
#undef WAVE_CORE_DIVISION_HPP
#else
#define WAVE_CORE_DIVISION_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/core/convert.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

template <class V>
inline constexpr bool has_exact_division = requires(V v) {
  arch::divide(v, v);
};

/// The rounded quotient of two registers, also under -ffast-math.
template <class V>
WAVE_INLINE V divide_floats(V a, V b) {
  if constexpr (loose_math && has_exact_division<V>) {
    return arch::divide(a, b);
  } else if constexpr (loose_math && HWY_TARGET == HWY_EMU128) {
    for (std::size_t i = 0; i < hn::MaxLanes(hn::DFromV<V>{}); ++i)
      a.raw[i] = pinned(a.raw[i] / pinned(b.raw[i]));
    return a;
  } else {
    if constexpr (loose_math) arch::pin(b.raw);  // or it may multiply by the reciprocal
    return hn::Div(a, b);
  }
}

template <class T, int N>
WAVE_INLINE varying<T, N> divide_integers(const varying<T, N>& a, const varying<T, N>& b) {
  if constexpr (sizeof(T) <= 4 && !one_lane_target) {
    // No SIMD ISA here divides integers, but a float with twice the digits gets the quotient exactly.
    using F = std::conditional_t<sizeof(T) == 4, double, float>;
    const mask<N> negate = std::is_signed_v<T> ? b == static_cast<T>(-1) : mask<N>::none();
    const mask<N> plain = (b != 0) & ~negate;
    const auto x = integer_to_float<F>(a);
    const auto y = integer_to_float<F>(blend(plain, b, varying<T, N>(1)));
    const auto quotient =
        arithmetic<varying<F, N>>(x, y, [](auto n, auto d) WAVE_LAMBDA { return divide_floats(n, d); });
    return blend(plain, truncate_in_range<T>(quotient), keep(negate, -a));
  } else {
    const auto each = [](T x, T y) WAVE_LAMBDA {
      if (std::is_signed_v<T> && y == static_cast<T>(-1))
        return static_cast<T>(0U - static_cast<unsigned_of<T>>(x));
      return static_cast<T>(y == 0 ? 0 : x / y);
    };
    return per_lane<T>(each, a, b);
  }
}

}  // namespace detail

/// Integers round toward zero; x / 0 is 0, and the most negative integer divided by -1 is itself.
template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator/(const A& a, const B& b) {
  using V = detail::common_varying<A, B>;
  using T = typename V::value_type;
  if constexpr (float_lane<T>) {
    return detail::arithmetic<V>(a, b,
                                 [](auto x, auto y) WAVE_LAMBDA { return detail::divide_floats(x, y); });
  } else {
    const V dividend = detail::as_varying<T, V::lanes>(a);
    if constexpr (lane_type<B>) {
      // The compiler turns a constant divisor into multiplies and shifts.
      const auto divisor = static_cast<T>(b);
      if (__builtin_constant_p(divisor) && divisor > 0) {
        const auto each = [&](auto x) WAVE_LAMBDA {
          return detail::from_builtin<decltype(x)>(detail::to_builtin<T>(x) / divisor);
        };
        return per_register(each, dividend);
      }
    }
    return detail::divide_integers(dividend, detail::as_varying<T, V::lanes>(b));
  }
}

/// a - a / b * b, so x % 0 is x.
template <class A, detail::integer_operand_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator%(const A& a, const B& b) {
  return a - a / b * b;
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
