// Lane-wise functions, with the same bits on every target.
#if defined(WAVE_CORE_MATH_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_MATH_HPP
#undef WAVE_CORE_MATH_HPP
#else
#define WAVE_CORE_MATH_HPP
#endif

#include <cmath>
#include <concepts>
#include <type_traits>

#include "wave/core/float_order.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

/// Calls f with the first Highway register of each argument, then the second, and so on, and collects the
/// registers that it returns: the door to the rest of Highway. Halves arrive as their bits.
///
///     per_register([](auto x) HWY_ATTR { return hn::Exp(hn::DFromV<decltype(x)>{}, x); }, v)
template <class F, class T, int N, class... Rest>
WAVE_INLINE auto per_register(F&& f, const varying<T, N>& v, const varying<Rest, N>&... rest) {
  static_assert(((sizeof(Rest) == sizeof(T)) && ...),
                "wave: per_register needs lanes of one size; use wave::convert<T> first");
  using result = decltype(f(v.registers[0], rest.registers[0]...));
  if constexpr (std::is_void_v<result>) {
    detail::for_each_register<detail::register_count<T, N>>(
        [&](int r) WAVE_LAMBDA { f(v.registers[r], rest.registers[r]...); });
  } else {
    using U = detail::value_of<result>;
    const auto each = [&](int r) WAVE_LAMBDA { return f(v.registers[r], rest.registers[r]...); };
    if constexpr (mask_argument<result>) {
      return detail::gather_masks<U, N>(each);
    } else {
      return detail::build<varying<std::conditional_t<std::same_as<U, detail::stored_t<T>>, T, U>, N>>(each);
    }
  }
}

/// The same bits, read as another type of the same size.
template <lane_type U, lanes_argument V>
WAVE_INLINE auto bit_cast(const V& v) {
  static_assert(sizeof(U) == sizeof(detail::value_of<V>),
                "wave: bit_cast needs a type of the same size; use wave::convert<U> to change the size");
  return detail::call<V>::answer(detail::reinterpret<U>(from(v)));
}

namespace detail {

template <class... A>
concept math_operand_for = (value_argument<A> && ...) && (lanes_argument<A> || ...);

template <class C, class A, class B>
concept float_operand_for = math_operand_for<A, B, C> && float_lane<common_value_t<A, B, C>>;

template <class V>
concept float_lanes = lanes_argument<V> && float_lane<value_of<V>>;

template <class V>
concept integer_lanes = lanes_argument<V> && integer_lane<value_of<V>>;

template <bool Max, class A, class B>
WAVE_INLINE auto extreme_of(const A& a, const B& b) {
  using call = call<A, B>;
  using T = common_value_t<A, B>;
  return call::answer(extreme<Max>(call::template values_as<T>(a), call::template values_as<T>(b)));
}

/// Uses Highway where `Exact` says that it has the instruction, and libm per lane elsewhere.
template <bool Exact, class T, int N, class Vector, class Scalar>
WAVE_INLINE varying<T, N> float_function(const varying<T, N>& v, const Vector& vector, const Scalar& scalar) {
  if constexpr (std::same_as<T, half>) {
    return demote<half>(float_function<Exact>(promote<float>(v), vector, scalar));
  } else if constexpr (Exact) {
    return per_register(vector, v);
  } else {
    // All of these functions keep the sign, but under -ffast-math a zero can lose it.
    using U = unsigned_of<T>;
    const auto each = [&](T x) WAVE_LAMBDA { return static_cast<T>(scalar(pinned(static_cast<double>(x)))); };
    return reinterpret<T>(reinterpret<U>(per_lane<T>(each, v)) | (reinterpret<U>(v) & sign_bit<U>));
  }
}

template <class T, int N>
WAVE_INLINE varying<T, N> fused(const varying<T, N>& a, const varying<T, N>& b, const varying<T, N>& c) {
  if constexpr (std::same_as<T, half>) {
    // A double holds the product and the sum exactly enough to round once.
    const auto each = [](float x, float y, float z)
                          WAVE_LAMBDA { return half(double{x} * double{y} + double{z}); };
    return per_lane<half>(each, a, b, c);
  } else if constexpr (HWY_NATIVE_FMA) {
    return per_register([](auto x, auto y, auto z) WAVE_LAMBDA { return hn::MulAdd(x, y, z); }, a, b, c);
  } else {
    // Through a pointer, because under -ffast-math Clang splits the call into a product and a sum.
    T (*const volatile exact)(T, T, T) = std::fma;
    return per_lane<T>([&](T x, T y, T z) WAVE_LAMBDA { return exact(x, y, z); }, a, b, c);
  }
}

template <class V>
inline constexpr bool has_exact_root = requires(V v) {
  arch::square_root(v);
};

template <class V>
WAVE_INLINE V root_of(V part) {
  if constexpr (loose_math && has_exact_root<V>) {
    return arch::square_root(part);
  } else {
    return hn::Sqrt(part);
  }
}

template <class V>
inline constexpr bool has_popcount = requires(V v) {
  arch::popcount(v);
};

/// For one register of unsigned lanes.
template <class V>
WAVE_INLINE V count_bits(V part) {
  if constexpr (has_popcount<V>) {
    return arch::popcount(part);
  } else {
    return hn::PopulationCount(part);
  }
}

template <class T, int N>
WAVE_INLINE varying<T, N> count_bits(const varying<T, N>& v) {
  return reinterpret<T>(
      per_register([](auto x) WAVE_LAMBDA { return count_bits(x); }, reinterpret<unsigned_of<T>>(v)));
}

}  // namespace detail

/// For floats, IEEE 754-2019 minimumNumber: a number beats a NaN, and -0 < +0.
template <class A, detail::math_operand_for<A> B>
WAVE_INLINE auto min(const A& a, const B& b) {
  return detail::extreme_of<false>(a, b);
}

template <class A, detail::math_operand_for<A> B>
WAVE_INLINE auto max(const A& a, const B& b) {
  return detail::extreme_of<true>(a, b);
}

// Exact matches, so that an unqualified call prefers these to std::min and std::max.
template <class T, int N>
WAVE_INLINE varying<T, N> min(const varying<T, N>& a, const varying<T, N>& b) {
  return detail::extreme<false>(a, b);
}

template <class T, int N>
WAVE_INLINE varying<T, N> max(const varying<T, N>& a, const varying<T, N>& b) {
  return detail::extreme<true>(a, b);
}

/// min(max(v, low), high), so a NaN gives `low`.
template <lanes_argument V, value_argument Low, value_argument High>
WAVE_INLINE auto clamp(const V& v, const Low& low, const High& high) {
  return detail::extreme_of<false>(detail::extreme_of<true>(v, low), high);
}

/// The most negative integer stays as it is.
template <lanes_argument V>
WAVE_INLINE auto abs(const V& v) {
  using T = detail::value_of<V>;
  const auto x = from(v);
  if constexpr (float_lane<T>) {
    return detail::call<V>::answer(
        bit_cast<T>(bit_cast<detail::unsigned_of<T>>(x) & detail::magnitude_bits<T>));
  } else if constexpr (std::is_signed_v<T>) {
    return detail::call<V>::answer(max(x, -x));
  } else {
    return v;
  }
}

/// Holds under -ffast-math too.
template <detail::float_lanes V>
WAVE_INLINE auto isnan(const V& v) {
  return detail::call<V>::answer(detail::is_nan(from(v)));
}

/// a * b + c with one rounding. Slow on targets without the instruction.
template <class A, class B, detail::float_operand_for<A, B> C>
WAVE_INLINE auto fma(const A& a, const B& b, const C& c) {
  using call = detail::call<A, B, C>;
  using T = detail::common_value_t<A, B, C>;
  return call::answer(detail::fused(call::template values_as<T>(a), call::template values_as<T>(b),
                                    call::template values_as<T>(c)));
}

template <detail::float_lanes V>
WAVE_INLINE auto sqrt(const V& v) {
  return detail::call<V>::answer(detail::float_function<(HWY_TARGET < HWY_EMU128)>(
      from(v), [](auto x) WAVE_LAMBDA { return detail::root_of(x); },
      [](double x) { return __builtin_sqrt(x); }));
}

template <detail::float_lanes V>
WAVE_INLINE auto floor(const V& v) {
  return detail::call<V>::answer(detail::float_function<arch::has_rounding>(
      from(v), [](auto x) WAVE_LAMBDA { return hn::Floor(x); }, [](double x) { return __builtin_floor(x); }));
}

template <detail::float_lanes V>
WAVE_INLINE auto ceil(const V& v) {
  return detail::call<V>::answer(-floor(-from(v)));
}

template <detail::float_lanes V>
WAVE_INLINE auto trunc(const V& v) {
  return detail::call<V>::answer(detail::float_function<arch::has_rounding>(
      from(v), [](auto x) WAVE_LAMBDA { return hn::Trunc(x); }, [](double x) { return __builtin_trunc(x); }));
}

/// To the nearest integer, ties to even.
template <detail::float_lanes V>
WAVE_INLINE auto round_even(const V& v) {
  return detail::call<V>::answer(detail::float_function<arch::has_rounding>(
      from(v), [](auto x) WAVE_LAMBDA { return hn::Round(x); },
      [](double x) { return __builtin_nearbyint(x); }));
}

/// The three bit counts answer in the argument's lane type.
template <detail::integer_lanes V>
WAVE_INLINE auto popcount(const V& v) {
  return detail::call<V>::answer(detail::count_bits(from(v)));
}

/// The lane's width for 0.
template <detail::integer_lanes V>
WAVE_INLINE auto countr_zero(const V& v) {
  const auto x = from(v);
  return detail::call<V>::answer(detail::count_bits(~x & (x - 1)));
}

template <detail::integer_lanes V>
WAVE_INLINE auto countl_zero(const V& v) {
  using T = detail::value_of<V>;
  auto smeared = bit_cast<detail::unsigned_of<T>>(from(v));
  HWY_UNROLL(6)
  for (int by = 1; by < detail::bit_width<T>; by *= 2) smeared = smeared | smeared >> by;
  return detail::call<V>::answer(bit_cast<T>(detail::count_bits(~smeared)));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
