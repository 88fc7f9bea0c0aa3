// Lane-wise operators on varyings and masks. Either side may be a scalar. Integers wrap, and each float
// operation rounds once: a * b + c is never fused.
#if defined(WAVE_CORE_OPERATORS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_OPERATORS_HPP
#undef WAVE_CORE_OPERATORS_HPP
#else
#define WAVE_CORE_OPERATORS_HPP
#endif

#include <concepts>
#include <type_traits>

#include "wave/core/arguments.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

template <class A>
inline constexpr bool is_varying = false;
template <class T, int N>
inline constexpr bool is_varying<varying<T, N>> = true;

template <class A>
inline constexpr bool is_mask = false;
template <int N>
inline constexpr bool is_mask<mask<N>> = true;

template <class B, class A>
concept operand_for = (is_varying<A> || is_varying<B>)&&value_argument<A>&& value_argument<B>;

template <class B, class A>
concept integer_operand_for = operand_for<B, A> && integer_lane<common_value_t<A, B>>;

template <class B, class A>
concept shift_count_for = operand_for<B, A> && integer_argument<B>;

template <class B, class A>
concept mask_operand_for = (is_mask<A> || is_mask<B>)&&mask_argument<A>&& mask_argument<B>;

/// The varying that arguments A have in common.
template <class... A>
using common_varying = varying<common_value_t<A...>, call<A...>::lanes>;

template <class... A>
using common_mask = mask<call<A...>::lanes>;

/// Stops the compiler from fusing or reordering float arithmetic across this value.
template <class T, int N>
WAVE_INLINE varying<T, N> pinned(const varying<T, N>& v) {
  return build<varying<T, N>>([&](int r) WAVE_LAMBDA {
    auto part = v.registers[r];
    if constexpr (std::is_floating_point_v<T>) arch::pin(part.raw);
    return part;
  });
}

template <lane_type T>
WAVE_INLINE T pinned(T scalar) {
  if constexpr (std::is_floating_point_v<T>) arch::pin(scalar);
  return scalar;
}

/// Applies f to each pair of registers. Halves compute in float, which is wide enough to round only once.
template <class V, class A, class B, class F>
WAVE_INLINE V arithmetic(const A& a, const B& b, const F& f) {
  using T = typename V::value_type;
  const V x = as_varying<T, V::lanes>(a);
  const V y = as_varying<T, V::lanes>(b);
  if constexpr (std::same_as<T, half>) {
    return demote<half>(arithmetic<varying<float, V::lanes>>(promote<float>(x), promote<float>(y), f));
  } else {
    return build<V>([&](int r) WAVE_LAMBDA { return f(x.registers[r], y.registers[r]); });
  }
}

template <class V, class A, class B, class F>
WAVE_INLINE mask<V::lanes> compare(const A& a, const B& b, const F& f) {
  using T = typename V::value_type;
  const V x = as_varying<T, V::lanes>(a);
  const V y = as_varying<T, V::lanes>(b);
  if constexpr (std::same_as<T, half>) {
    return compare<varying<float, V::lanes>>(promote<float>(x), promote<float>(y), f);
  } else {
    return gather_masks<T, V::lanes>([&](int r) WAVE_LAMBDA { return f(x.registers[r], y.registers[r]); });
  }
}

template <class M, class A, class B, class F>
WAVE_INLINE M logic(const A& a, const B& b, const F& f) {
  const M x = as_mask<M::lanes>(a);
  const M y = as_mask<M::lanes>(b);
  return build<M>([&](int r) WAVE_LAMBDA { return f(x.registers[r], y.registers[r]); });
}

template <bool Left, class A, class B>
WAVE_INLINE common_varying<A, B> shift(const A& a, const B& count) {
  using V = common_varying<A, B>;
  using T = typename V::value_type;
  // Left shifts run unsigned, where overflow is defined.
  using S = std::conditional_t<Left, unsigned_of<T>, T>;
  const auto x = reinterpret<S>(as_varying<T, V::lanes>(a));
  const auto by = [&](auto part, auto bits) WAVE_LAMBDA {
    const auto lanes = to_builtin<S>(part);
    return from_builtin<decltype(part)>(Left ? lanes << bits : lanes >> bits);
  };
  if constexpr (lane_type<B>) {
    const auto bits = static_cast<S>(count & (bit_width<T> - 1));
    return reinterpret<T>(
        build<varying<S, V::lanes>>([&](int r) WAVE_LAMBDA { return by(x.registers[r], bits); }));
  } else {
    const auto bits = resize<S>(as_varying<value_of<B>, V::lanes>(count));
    return reinterpret<T>(build<varying<S, V::lanes>>([&](int r) WAVE_LAMBDA {
      return by(x.registers[r], to_builtin<S>(bits.registers[r]) & static_cast<S>(bit_width<T> - 1));
    }));
  }
}

}  // namespace detail

template <class A, detail::mask_operand_for<A> B>
WAVE_INLINE detail::common_mask<A, B> operator&(const A& a, const B& b) {
  return detail::logic<detail::common_mask<A, B>>(a, b,
                                                  [](auto x, auto y) WAVE_LAMBDA { return hn::And(x, y); });
}

template <class A, detail::mask_operand_for<A> B>
WAVE_INLINE detail::common_mask<A, B> operator|(const A& a, const B& b) {
  return detail::logic<detail::common_mask<A, B>>(a, b,
                                                  [](auto x, auto y) WAVE_LAMBDA { return hn::Or(x, y); });
}

template <class A, detail::mask_operand_for<A> B>
WAVE_INLINE detail::common_mask<A, B> operator^(const A& a, const B& b) {
  return detail::logic<detail::common_mask<A, B>>(a, b,
                                                  [](auto x, auto y) WAVE_LAMBDA { return hn::Xor(x, y); });
}

template <int N>
WAVE_INLINE mask<N> operator~(const mask<N>& m) {
  return detail::build<mask<N>>([&](int r) WAVE_LAMBDA { return hn::Not(m.registers[r]); });
}

template <int N>
WAVE_INLINE mask<N> operator!(const mask<N>& m) {
  return ~m;
}

/// Whether two masks hold the same lanes.
template <class A, detail::mask_operand_for<A> B>
WAVE_INLINE bool operator==(const A& a, const B& b) {
  return (a ^ b).bits() == 0;
}

template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator+(const A& a, const B& b) {
  return detail::arithmetic<detail::common_varying<A, B>>(
      a, b, [](auto x, auto y) WAVE_LAMBDA { return hn::Add(x, y); });
}

template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator-(const A& a, const B& b) {
  return detail::arithmetic<detail::common_varying<A, B>>(
      a, b, [](auto x, auto y) WAVE_LAMBDA { return hn::Sub(x, y); });
}

template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator*(const A& a, const B& b) {
  using V = detail::common_varying<A, B>;
  return detail::pinned(detail::arithmetic<V>(a, b, [](auto x, auto y) WAVE_LAMBDA {
    using T = typename V::value_type;
    if constexpr (float_lane<T>) {
      return hn::Mul(x, y);
    } else {
      using U = detail::unsigned_of<T>;
      return detail::from_builtin<decltype(x)>(detail::to_builtin<U>(x) * detail::to_builtin<U>(y));
    }
  }));
}

template <class A, detail::integer_operand_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator&(const A& a, const B& b) {
  return detail::arithmetic<detail::common_varying<A, B>>(
      a, b, [](auto x, auto y) WAVE_LAMBDA { return hn::And(x, y); });
}

template <class A, detail::integer_operand_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator|(const A& a, const B& b) {
  return detail::arithmetic<detail::common_varying<A, B>>(
      a, b, [](auto x, auto y) WAVE_LAMBDA { return hn::Or(x, y); });
}

template <class A, detail::integer_operand_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator^(const A& a, const B& b) {
  return detail::arithmetic<detail::common_varying<A, B>>(
      a, b, [](auto x, auto y) WAVE_LAMBDA { return hn::Xor(x, y); });
}

/// The count may be of any integer type, and is taken modulo the lane's width.
template <integer_argument A, detail::shift_count_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator<<(const A& a, const B& count) {
  return detail::shift<true>(a, count);
}

/// Arithmetic for signed lanes, logical for unsigned ones.
template <integer_argument A, detail::shift_count_for<A> B>
WAVE_INLINE detail::common_varying<A, B> operator>>(const A& a, const B& count) {
  return detail::shift<false>(a, count);
}

template <integer_lane T, int N>
WAVE_INLINE varying<T, N> operator~(const varying<T, N>& v) {
  return detail::build<varying<T, N>>([&](int r) WAVE_LAMBDA { return hn::Not(v.registers[r]); });
}

template <class T, int N>
WAVE_INLINE varying<T, N> operator-(const varying<T, N>& v) {
  if constexpr (float_lane<T>) {
    return detail::reinterpret<T>(detail::reinterpret<detail::unsigned_of<T>>(v) ^ detail::sign_bit<T>);
  } else {
    return 0 - v;
  }
}

template <class T, int N>
WAVE_INLINE varying<T, N> operator+(const varying<T, N>& v) {
  return v;
}

template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_mask<A, B> operator==(const A& a, const B& b) {
  return detail::compare<detail::common_varying<A, B>>(
      a, b, [](auto x, auto y) WAVE_LAMBDA { return hn::Eq(x, y); });
}

/// True where either side is NaN, as in C++. Highway's Ne is false there on some targets.
template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_mask<A, B> operator!=(const A& a, const B& b) {
  return ~operator==(a, b);
}

template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_mask<A, B> operator<(const A& a, const B& b) {
  return detail::compare<detail::common_varying<A, B>>(
      a, b, [](auto x, auto y) WAVE_LAMBDA { return hn::Lt(x, y); });
}

template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_mask<A, B> operator<=(const A& a, const B& b) {
  if constexpr (float_lane<detail::common_value_t<A, B>>) {
    return detail::compare<detail::common_varying<A, B>>(
        a, b, [](auto x, auto y) WAVE_LAMBDA { return hn::Le(x, y); });
  } else {
    return ~(b < a);
  }
}

template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_mask<A, B> operator>(const A& a, const B& b) {
  return b < a;
}

template <class A, detail::operand_for<A> B>
WAVE_INLINE detail::common_mask<A, B> operator>=(const A& a, const B& b) {
  return b <= a;
}

/// `yes` in the lanes of `condition`, `no` in the others.
template <mask_argument M, value_argument A, value_argument B>
WAVE_INLINE auto select(const M& condition, const A& yes, const B& no) {
  using call = detail::call<A, B, M>;
  using T = detail::common_value_t<A, B>;
  return call::answer(detail::blend(call::active(condition), call::template values_as<T>(yes),
                                    call::template values_as<T>(no)));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
