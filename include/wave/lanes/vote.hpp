// Questions about a whole wave. Only active lanes count.
#if defined(WAVE_LANES_VOTE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_VOTE_HPP
#undef WAVE_LANES_VOTE_HPP
#else
#define WAVE_LANES_VOTE_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/lanes/scan.hpp"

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
  using call = detail::call<P, M>;
  if constexpr (std::same_as<M, all_lanes_t>) {
    const auto flags = call::flags(m);
    auto all = flags.registers[0];
    detail::for_each_register<mask<call::lanes>::register_count - 1>(
        [&](int r) WAVE_LAMBDA { all = hn::And(all, flags.registers[r + 1]); });
    return hn::AllTrue(detail::tag<std::uint32_t, call::lanes>{}, all);
  } else {
    const auto on = call::flags(active);
    return !detail::any_lane(on ^ (on & call::flags(m)));
  }
}

/// Whether all active lanes hold the same value. For floats -0 equals +0, and any NaN gives false.
template <value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE bool vote_equal(const V& v, const M& active = {}) {
  using call = detail::call<V, M>;
  using T = detail::value_of<V>;
  using U = detail::unsigned_of<T>;
  const auto bits = detail::reinterpret<U>(call::values(v));
  if constexpr (integer_lane<T> && std::same_as<M, all_lanes_t>) {
    return reduce(op::bit_or, bits ^ bits[0]) == 0;
  } else {
    // Floats are compared as integers, so that -ffast-math changes nothing.
    const auto on = call::active(active);
    const U set_somewhere = reduce(op::bit_or, bits, on);
    const bool same = (set_somewhere & reduce(op::bit_or, ~bits, on)) == 0;
    if constexpr (float_lane<T>) {
      const U magnitude = set_somewhere & detail::magnitude_bits<T>;
      return magnitude == 0 || (same && magnitude <= detail::infinity_bits<T>);
    }
    return same;
  }
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
