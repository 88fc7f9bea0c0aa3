// The swizzles of AMD_shader_ballot. An inactive or non-existent source reads as 0, and inactive lanes get 0.
#if defined(WAVE_LANES_SWIZZLE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_SWIZZLE_HPP
#undef WAVE_LANES_SWIZZLE_HPP
#else
#define WAVE_LANES_SWIZZLE_HPP
#endif

#include <concepts>

#include "wave/lanes/shuffle.hpp"
#include "wave/lanes/swizzle_pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

using wave::masked_pattern;
using wave::quad_pattern;

namespace detail {

template <int... Source>
struct quad_rule {
  static constexpr int at(int lane) {
    constexpr int source[] = {Source...};
    return (lane & ~3) + (source[lane & 3] & 3);
  }
};

template <int And, int Or, int Xor>
struct masked_rule {
  static constexpr int at(int lane) { return (lane & 32) | ((((lane & And) | Or) ^ Xor) & 31); }
};

/// The four selectors of a packed pattern in the lanes of every quad, with other bits above them.
template <class U, int N>
WAVE_INLINE varying<U, N> quad_selectors(unsigned packed) {
  const std::uint32_t bytes = (packed & 0x33) * 0x1001 | (packed & 0xCC) * 0x40040;
  constexpr int size = HWY_MAX(4, (register_lanes<U, N>));
  const auto words = varying<std::uint32_t, size / 4>(bytes);
  const auto selectors = resize<U>(
      varying<std::uint8_t, size>::load(reinterpret_cast<const std::uint8_t*>(lane_array(words).at)));
  return build<varying<U, N>>([&](int r)
                                  WAVE_LAMBDA { return selectors.registers[r % register_count<U, size>]; });
}

template <int... Mask>
WAVE_INLINE void require_swizzle_masks() {
  static_assert(((Mask >= 0 && Mask <= 31) && ...), "wave: each mask of masked_swizzle must be from 0 to 31");
}

}  // namespace detail

/// The four lanes of each quad read its lanes A, B, C and D.
///
///     quad_swizzle<1, 0, 3, 2>({0, 1, 2, 3, 4, 5, 6, 7}) returns {1, 0, 3, 2, 5, 4, 7, 6}
///
/// On a GPU: swizzleInvocationsAMD, DPP quad_perm.
template <int A, int B, int C, int D, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto quad_swizzle(const V& v, const M& active = {}) {
  detail::require_quads<detail::call<V, M>::lanes>();
  detail::require_quad_selectors<A, B, C, D>();
  return detail::permute_active<detail::quad_rule<A, B, C, D>>(v, active);
}

/// The same with a run-time pattern, packed as quad_pattern says.
template <value_argument V, integer_lane Packed, mask_argument M = all_lanes_t>
WAVE_INLINE auto quad_swizzle(const V& v, Packed packed, const M& active = {}) {
  using call = detail::call<V, M>;
  detail::require_quads<call::lanes>();
  if constexpr (call::lanes < 4) {
    return v;
  } else {
    using U = detail::unsigned_of<detail::value_of<V>>;
    const auto source = detail::quad_selectors<U, call::lanes>(static_cast<unsigned>(packed));
    return call::answer(clustered_shuffle<4>(call::values(v), source, active));
  }
}

/// Within each 32 lanes, lane i reads ((i & And) | Or) ^ Xor.
///
/// On a GPU: swizzleInvocationsMaskedAMD, ds_swizzle.
template <int And, int Or, int Xor, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto masked_swizzle(const V& v, const M& active = {}) {
  detail::require_swizzle_masks<And, Or, Xor>();
  return detail::permute_active<detail::masked_rule<And, Or, Xor>>(v, active);
}

/// The same with a run-time pattern, packed as masked_pattern says.
template <value_argument V, integer_lane Packed, mask_argument M = all_lanes_t>
WAVE_INLINE auto masked_swizzle(const V& v, Packed packed, const M& active = {}) {
  using call = detail::call<V, M>;
  const auto pattern = masked_pattern::unpack(static_cast<unsigned>(packed));
  const auto kept = static_cast<int>(pattern.and_mask & ~pattern.or_mask);
  const auto flipped = static_cast<int>(pattern.or_mask ^ pattern.xor_mask);
  const auto on = call::active(active);
  const auto found =
      detail::swizzled<HWY_MIN(32, call::lanes)>(detail::keep(on, call::values(v)), kept, flipped);
  return call::answer(detail::keep(on, detail::keep_if(flipped < call::lanes, found)));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
