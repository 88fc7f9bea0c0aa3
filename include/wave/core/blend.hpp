// Between mask<N> and Highway's masks for each lane type: comparing and blending.
#if defined(WAVE_CORE_BLEND_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_BLEND_HPP
#undef WAVE_CORE_BLEND_HPP
#else
#define WAVE_CORE_BLEND_HPP
#endif

#include <cstdint>

#include "wave/core/reshape.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Whether a mask changes lane size through its bits rather than by resizing vectors.
inline constexpr bool masks_resize_as_bits = arch::masks_are_bits || one_lane_target;

/// All ones in the mask's lanes and 0 elsewhere, as 32-bit lanes.
template <int N>
WAVE_INLINE varying<std::int32_t, N> ones_in(const mask<N>& m) {
  constexpr tag<std::int32_t, N> d;
  return build<varying<std::int32_t, N>>(
      [&](int r) WAVE_LAMBDA { return hn::VecFromMask(d, hn::RebindMask(d, m.registers[r])); });
}

/// For registers of 32 bytes: puts their pairs of 32-bit lanes in the order that `interleaved` takes.
template <class T, int N>
WAVE_INLINE varying<T, N> for_interleaving(const varying<T, N>& v) {
  return build<varying<T, N>>([&](int r) WAVE_LAMBDA {
    const auto pairs = to_builtin<std::uint64_t>(v.registers[r]);
    return from_builtin<register_t<T, N>>(__builtin_shufflevector(pairs, pairs, 0, 2, 1, 3));
  });
}

/// 64-bit lanes from their low and high words, with no move between blocks.
template <class U, class T, int N>
WAVE_INLINE varying<U, N> interleaved(const varying<T, N>& low, const varying<T, N>& high) {
  return build<varying<U, N>>([&](int r) WAVE_LAMBDA {
    const auto a = low.registers[r / 2];
    const auto b = high.registers[r / 2];
    return hn::BitCast(tag<U, N>{},
                       r % 2 == 0 ? InterleaveLower(tag<T, N>{}, a, b) : InterleaveUpper(tag<T, N>{}, a, b));
  });
}

/// resize, except that a lane may be widened by repeating it, which does for masks and for indices that are
/// taken modulo a size. On AVX2 that takes one move across the register instead of three.
template <integer_lane U, class T, int N>
WAVE_INLINE varying<U, N> resize_loosely(const varying<T, N>& v) {
  if constexpr (sizeof(U) == 8 && sizeof(T) == 4 && sizeof(register_t<T, N>) == 32 &&
                register_count<U, N> != 1) {
    const auto words = for_interleaving(v);
    return interleaved<U>(words, words);
  } else {
    return resize<U>(v);
  }
}

/// A function from r to Highway's mask for register r of a varying<T, N>.
template <class T, int N>
WAVE_INLINE auto register_masks(const mask<N>& m) {
  using D = tag<T, N>;
  if constexpr (sizeof(T) == 4) {
    return [&m](int r) WAVE_LAMBDA { return hn::RebindMask(D{}, m.registers[r]); };
  } else if constexpr (masks_resize_as_bits) {
    return [bits = m.bits()](int r) WAVE_LAMBDA { return mask_of(D{}, bits >> (r * register_lanes<T, N>)); };
  } else {
    return [ones = reinterpret<T>(resize_loosely<signed_of<T>>(ones_in(m)))](int r)
               WAVE_LAMBDA { return hn::MaskFromVec(ones.registers[r]); };
  }
}

/// The inverse: test(r) gives Highway's mask for register r of a varying<T, N>.
template <class T, int N, class F>
WAVE_INLINE mask<N> gather_masks(const F& test) {
  constexpr tag<T, N> d;
  constexpr tag<std::uint32_t, N> d32;
  if constexpr (sizeof(T) == 4) {
    return build<mask<N>>([&](int r) WAVE_LAMBDA { return hn::RebindMask(d32, test(r)); });
  } else if constexpr (masks_resize_as_bits) {
    std::uint64_t bits = 0;
    for_each_register<register_count<T, N>>(
        [&](int r) WAVE_LAMBDA { bits |= bits_of(d, test(r)) << (r * register_lanes<T, N>); });
    return mask<N>::from_bits(bits);
  } else {
    const auto ones = build<varying<T, N>>([&](int r) WAVE_LAMBDA { return hn::VecFromMask(d, test(r)); });
    const auto sized = resize<std::uint32_t>(reinterpret<signed_of<T>>(ones));
    return build<mask<N>>([&](int r) WAVE_LAMBDA { return hn::MaskFromVec(sized.registers[r]); });
  }
}

/// `yes` in the mask's lanes, `no` elsewhere.
template <class T, int N>
WAVE_INLINE varying<T, N> blend(const mask<N>& m, const varying<T, N>& yes, const varying<T, N>& no) {
  const auto on = register_masks<T>(m);
  return build<varying<T, N>>(
      [&](int r) WAVE_LAMBDA { return hn::IfThenElse(on(r), yes.registers[r], no.registers[r]); });
}

template <class V>
WAVE_INLINE V blend(all_lanes_t, const V& yes, const V&) {
  return yes;
}

template <lane_type T>
WAVE_INLINE T blend(bool condition, T yes, T no) {
  return condition ? yes : no;
}

/// `v` in the mask's lanes, 0 elsewhere.
template <class T, int N>
WAVE_INLINE varying<T, N> keep(const mask<N>& m, const varying<T, N>& v) {
  const auto on = register_masks<T>(m);
  return build<varying<T, N>>([&](int r) WAVE_LAMBDA { return hn::IfThenElseZero(on(r), v.registers[r]); });
}

template <int N>
WAVE_INLINE mask<N> keep(const mask<N>& m, const mask<N>& other) {
  return build<mask<N>>([&](int r) WAVE_LAMBDA { return hn::And(m.registers[r], other.registers[r]); });
}

template <class V>
WAVE_INLINE V keep(all_lanes_t, const V& v) {
  return v;
}

/// Cheaper than the bits, where a mask is several vectors.
template <int N>
WAVE_INLINE bool any_lane(const mask<N>& m) {
  auto any = m.registers[0];
  for_each_register<mask<N>::register_count - 1>([&](int r)
                                                     WAVE_LAMBDA { any = hn::Or(any, m.registers[r + 1]); });
  return !hn::AllFalse(tag<std::uint32_t, N>{}, any);
}

template <int N>
WAVE_INLINE std::uint64_t active_bits(const mask<N>& active) {
  return active.bits();
}

template <int N>
WAVE_INLINE std::uint64_t active_bits(all_lanes_t) {
  return all_bits<N>;
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
