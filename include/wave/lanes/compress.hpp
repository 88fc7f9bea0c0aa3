// Packing the active lanes together, and spreading them out again.
#if defined(WAVE_LANES_COMPRESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_COMPRESS_HPP
#undef WAVE_LANES_COMPRESS_HPP
#else
#define WAVE_LANES_COMPRESS_HPP
#endif

#include <cstdint>

#include "wave/lanes/lookup.hpp"
#include "wave/lanes/mbcnt.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

template <class U, int N>
WAVE_INLINE varying<U, N> packed(const varying<U, N>& v, const mask<N>& on);

/// Puts the active lanes at the start of `out`, and returns how many there are.
template <class U, int N>
WAVE_INLINE std::size_t pack_into(lane_array<U, N>& out, const varying<U, N>& v, const mask<N>& on) {
  if constexpr (sizeof(U) < 4) {
    packed(v, on).store(out.at);
    return static_cast<std::size_t>(count_lanes(on.bits()));
  } else {
    constexpr tag<U, N> d;
    const auto masks = register_masks<U>(on);
    std::size_t count = 0;
    for_each_register<register_count<U, N>>([&](int r) WAVE_LAMBDA {
      store_register(d, hn::Compress(v.registers[r], masks(r)), out.at + count);
      count += hn::CountTrue(d, masks(r));
    });
    return count;
  }
}

/// The active lanes first, then anything.
template <class U, int N>
WAVE_INLINE varying<U, N> packed(const varying<U, N>& v, const mask<N>& on) {
  if constexpr (sizeof(U) < 4) {
    return resize<U>(packed(resize<std::uint32_t>(v), on));
  } else if constexpr (register_count<U, N> == 1) {
    return varying<U, N>(from_registers{}, hn::Compress(v.registers[0], register_masks<U>(on)(0)));
  } else {
    lane_array<U, N> out(v);
    pack_into(out, v, on);
    return out.load();
  }
}

/// Each active lane gets the next of v's lanes, and the others anything.
template <class T, int N>
WAVE_INLINE varying<T, N> spread(const varying<T, N>& v, const mask<N>& on) {
  constexpr int lanes = register_lanes<T, N>;
  if constexpr (lanes == N || sizeof(T) < 4) {
    return lookup<N>(v, mbcnt(on));
  } else {
    const std::uint64_t bits = on.bits();
    const lane_array<T, N> source(v);
    return build<varying<T, N>>([&](int r) WAVE_LAMBDA {
      const auto next = varying<T, lanes>::load(source.at + count_lanes(bits & first_bits(r * lanes)));
      return lookup<lanes>(next, mbcnt<lanes>(bits >> (r * lanes))).registers[0];
    });
  }
}

}  // namespace detail

/// The active lanes' values in lanes 0, 1, ..., then zeros.
///
///     compress({3, 1, 4, 5}, {0, 1, 0, 1}) returns {1, 5, 0, 0}
template <value_argument V, mask_argument M>
WAVE_INLINE auto compress(const V& v, const M& active) {
  using call = detail::call<V, M>;
  using T = detail::value_of<V>;
  const auto on = call::flags(active);
  const auto packed = detail::packed(detail::reinterpret<detail::unsigned_of<T>>(call::values(v)), on);
  const auto filled = mask<call::lanes>::first(detail::count_lanes(on.bits()));
  return call::answer(detail::reinterpret<T>(detail::keep(filled, packed)));
}

/// The inverse: v's lanes 0, 1, ... go to the active lanes.
///
///     expand({3, 1, 4, 5}, {0, 1, 0, 1}) returns {0, 3, 0, 1}
template <value_argument V, mask_argument M>
WAVE_INLINE auto expand(const V& v, const M& active) {
  using call = detail::call<V, M>;
  const auto on = call::flags(active);
  return call::answer(detail::keep(on, detail::spread(call::values(v), on)));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
