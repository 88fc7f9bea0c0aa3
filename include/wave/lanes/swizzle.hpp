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

/// For a constant or for lanes.
template <class Lanes>
WAVE_INLINE constexpr Lanes masked_source(const Lanes& lane, int and_mask, int or_mask, int xor_mask) {
  return ((lane & (and_mask | 32)) | or_mask) ^ xor_mask;
}

template <int And, int Or, int Xor>
struct masked_rule {
  static constexpr int at(int lane) { return masked_source(lane, And & 31, Or & 31, Xor & 31); }
};

struct quad_selector_shift {
  static constexpr int at(int lane) { return lane % 4 * 2; }
};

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
  constexpr int N = detail::call<V, M>::lanes;
  using U = detail::unsigned_of<detail::value_of<V>>;
  detail::require_quads<N>();
  const auto source = static_cast<U>(packed) >> detail::constant<U, N, detail::quad_selector_shift>();
  using call = detail::call<V, M>;
  return call::answer(clustered_shuffle<HWY_MIN(4, N)>(call::values(v), source, active));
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
  using U = detail::unsigned_of<detail::value_of<V>>;
  const auto pattern = masked_pattern::unpack(static_cast<unsigned>(packed));
  const auto source =
      detail::masked_source(detail::iota<U, call::lanes>(), static_cast<int>(pattern.and_mask),
                            static_cast<int>(pattern.or_mask), static_cast<int>(pattern.xor_mask));
  if constexpr (call::lanes >= 32) {
    return call::answer(clustered_shuffle<32>(call::values(v), source, active));
  } else {
    return call::answer(shuffle(call::values(v), source, active));
  }
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
