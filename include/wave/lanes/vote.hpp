// Questions about a whole wave. Only active lanes count.
#if defined(WAVE_LANES_VOTE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_VOTE_HPP
#undef WAVE_LANES_VOTE_HPP
#else
#define WAVE_LANES_VOTE_HPP
#endif

#include <cstdint>

#include "wave/core/float_order.hpp"
#include "wave/lanes/shuffle.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

/// Bit i is set if lane i is active and in m.
template <mask_argument P, mask_argument M = all_lanes_t>
WAVE_INLINE std::uint64_t ballot(const P& m, const M& active = {}) {
  using call = detail::call<P, M>;
  return detail::keep(call::active(active), call::flags(m)).bits();
}

/// The lowest active lane alone.
template <mask_argument M>
WAVE_INLINE auto elect(const M& active) {
  using call = detail::call<M>;
  const std::uint64_t bits = ballot(active);
  if constexpr (arch::masks_are_bits) {
    return call::answer(mask<call::lanes>::from_bits(detail::lowest_bit(bits)));
  } else {
    return call::answer(lane_id<call::lanes>() == (bits == 0 ? 64 : detail::lowest_lane(bits)));
  }
}

/// False with no active lane.
template <mask_argument P, mask_argument M = all_lanes_t>
WAVE_INLINE bool vote_any(const P& m, const M& active = {}) {
  using call = detail::call<P, M>;
  return detail::any_lane(detail::keep(call::active(active), call::flags(m)));
}

/// True with no active lane.
template <mask_argument P, mask_argument M = all_lanes_t>
WAVE_INLINE bool vote_all(const P& m, const M& active = {}) {
  return !vote_any(~detail::call<P, M>::flags(m), active);
}

/// Whether all active lanes hold the same value. For floats -0 equals +0, and any NaN gives false.
template <value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE bool vote_equal(const V& v, const M& active = {}) {
  using T = detail::value_of<V>;
  const auto x = detail::call<V, M>::values(v);
  if constexpr (float_lane<T>) {
    // Compared as integers, so that -ffast-math changes nothing.
    const auto bits = detail::reinterpret<detail::unsigned_of<T>>(x);
    const auto first = broadcast_first(bits, active);
    const auto both_zero = ((bits | first) & detail::magnitude_bits<T>) == 0;
    return vote_all(((bits == first) | both_zero) & ~detail::is_nan(x), active);
  } else {
    return vote_all(x == broadcast_first(x, active), active);
  }
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
