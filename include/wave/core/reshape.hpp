// Moves between varyings of different shapes: halves, and lanes of twice or half the size.
// Highway calls that its one-lane target lacks are unqualified, so that they are looked up only when used.
#if defined(WAVE_CORE_RESHAPE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_RESHAPE_HPP
#undef WAVE_CORE_RESHAPE_HPP
#else
#define WAVE_CORE_RESHAPE_HPP
#endif

#include <cstdint>

#include "wave/core/varying.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// The same bits as lanes of U, which has T's size. The scalar overloads here and elsewhere in core let an
/// operation be written once for a lane and for a wave.
template <class U, class T, int N>
WAVE_INLINE varying<U, N> reinterpret(const varying<T, N>& v) {
  if constexpr (std::same_as<T, U>) {
    return v;
  } else {
    return build<varying<U, N>>([&](int r) WAVE_LAMBDA { return hn::BitCast(tag<U, N>{}, v.registers[r]); });
  }
}

template <class U, lane_type T>
WAVE_INLINE U reinterpret(T scalar) {
  return __builtin_bit_cast(U, scalar);
}

/// Lanes Part * M to Part * M + M - 1.
template <int M, int Part, class T, int N>
WAVE_INLINE varying<T, M> part(const varying<T, N>& v) {
  using result = varying<T, M>;
  if constexpr (M >= register_lanes<T, N>) {
    return build<result>([&](int r) WAVE_LAMBDA { return v.registers[Part * result::register_count + r]; });
  } else if constexpr (Part % 2 == 0) {
    return result(from_registers{}, hn::LowerHalf(tag<T, M>{}, part<2 * M, Part / 2>(v).registers[0]));
  } else {
    return result(from_registers{}, UpperHalf(tag<T, M>{}, part<2 * M, Part / 2>(v).registers[0]));
  }
}

template <class T, int N>
WAVE_INLINE varying<T, N / 2> lower_half(const varying<T, N>& v) {
  return part<N / 2, 0>(v);
}

template <class T, int N>
WAVE_INLINE varying<T, N / 2> upper_half(const varying<T, N>& v) {
  return part<N / 2, 1>(v);
}

template <class T, int N>
WAVE_INLINE varying<T, 2 * N> concat(const varying<T, N>& low, const varying<T, N>& high) {
  using result = varying<T, 2 * N>;
  constexpr int each = register_count<T, N>;
  if constexpr (result::register_count > 1) {
    return build<result>(
        [&](int r) WAVE_LAMBDA { return r < each ? low.registers[r % each] : high.registers[r % each]; });
  } else {
    return result(from_registers{}, Combine(tag<T, 2 * N>{}, high.registers[0], low.registers[0]));
  }
}

/// The wave whose Size lanes from lane i are piece(first + i).
template <class T, int N, int Size, class F>
WAVE_INLINE varying<T, N> join(const F& piece, int first = 0) {
  if constexpr (N == Size) {
    return piece(first);
  } else {
    const auto low = join<T, N / 2, Size>(piece, first);
    return concat(low, join<T, N / 2, Size>(piece, first + N / 2));
  }
}

/// One of Highway's conversions to a lane of twice the size.
template <class U, class T, int N>
WAVE_INLINE varying<U, N> promote(const varying<T, N>& v) {
  if constexpr (one_lane_target || (std::same_as<T, half> && !arch::has_half_conversion)) {
    return per_lane<U>([](T x) WAVE_LAMBDA { return static_cast<U>(x); }, v);
  } else if constexpr (register_count<U, N> > 1) {
    return concat(promote<U>(lower_half(v)), promote<U>(upper_half(v)));
  } else if constexpr (std::same_as<T, half>) {
    const hn::Rebind<hwy::float16_t, tag<U, N>> halves;
    return varying<U, N>(from_registers{}, hn::PromoteTo(tag<U, N>{}, hn::BitCast(halves, v.registers[0])));
  } else {
    auto source = v.registers[0];
    // GCC 12 crashes when it folds a load of part of a register into a masked widening.
    if constexpr (arch::masks_are_bits && N * sizeof(T) < 16) arch::pin(source.raw);
    return varying<U, N>(from_registers{}, hn::PromoteTo(tag<U, N>{}, source));
  }
}

/// To a lane of half the size. Unsigned integers keep their low bits; floats must be in U's range if U is an
/// integer.
template <class U, class T, int N>
WAVE_INLINE varying<U, N> demote(const varying<T, N>& v) {
  using result = varying<U, N>;
  constexpr tag<U, N> d;
  if constexpr (one_lane_target || (std::same_as<U, half> && !arch::has_half_conversion)) {
    return per_lane<U>([](T x) WAVE_LAMBDA { return static_cast<U>(x); }, v);
  } else if constexpr (integer_lane<T> && register_count<T, N> == 2) {
    return result(from_registers{},
                  ConcatEven(d, hn::BitCast(d, v.registers[1]), hn::BitCast(d, v.registers[0])));
  } else if constexpr (register_count<T, N> > 1) {
    return concat(demote<U>(lower_half(v)), demote<U>(upper_half(v)));
  } else if constexpr (integer_lane<T> && arch::masks_are_bits && N * sizeof(T) == 32) {
    // With VBMI, Highway 1.0.3's TruncateTo swaps the table and the indices at this size.
    using narrow = typename compiler_vector<U, 16>::type;
    return result(from_registers{}, from_builtin<hn::Vec<tag<U, N>>, narrow>(
                                        __builtin_convertvector(to_builtin<T>(v.registers[0]), narrow)));
  } else if constexpr (integer_lane<T>) {
    return result(from_registers{}, hn::TruncateTo(d, v.registers[0]));
  } else if constexpr (std::same_as<U, half>) {
    const hn::Rebind<hwy::float16_t, tag<T, N>> halves;
    return result(from_registers{}, hn::BitCast(d, hn::DemoteTo(halves, v.registers[0])));
  } else {
    return result(from_registers{}, hn::DemoteTo(d, v.registers[0]));
  }
}

template <class U, lane_type T>
WAVE_INLINE U promote(T scalar) {
  return static_cast<U>(scalar);
}

template <class U, lane_type T>
WAVE_INLINE U demote(T scalar) {
  return static_cast<U>(scalar);
}

/// Between integer types, as static_cast does it.
template <integer_lane U, integer_lane T, int N>
WAVE_INLINE varying<U, N> resize(const varying<T, N>& v) {
  if constexpr (sizeof(U) == sizeof(T)) {
    return reinterpret<U>(v);
  } else if constexpr (sizeof(U) > sizeof(T)) {
    using wider = unsigned_sized<2 * sizeof(T)>;
    return resize<U>(promote<std::conditional_t<std::is_signed_v<T>, signed_of<wider>, wider>>(v));
  } else {
    return resize<U>(demote<unsigned_sized<sizeof(T) / 2>>(reinterpret<unsigned_of<T>>(v)));
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
