// 2x2 quads and derivatives. Lanes 4q to 4q + 3 are top left, top right, bottom left and bottom right.
#if defined(WAVE_LANES_QUAD_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_QUAD_HPP
#undef WAVE_LANES_QUAD_HPP
#else
#define WAVE_LANES_QUAD_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/core/combine.hpp"
#include "wave/core/math.hpp"
#include "wave/lanes/swizzle.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

/// Every lane gets its quad's lane I.
template <int I, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto quad_broadcast(const V& v, const M& active = {}) {
  return quad_swizzle<I, I, I, I>(v, active);
}

/// The same with a run-time selector, which may differ by lane. One outside 0 to 3 gives 0.
template <value_argument V, integer_argument I, mask_argument M = all_lanes_t>
WAVE_INLINE auto quad_broadcast(const V& v, const I& selector, const M& active = {}) {
  using call = detail::call<V, I, M>;
  detail::require_quads<call::lanes>();
  constexpr int quad = HWY_MIN(4, call::lanes);
  if constexpr (lane_type<I>) {
    const auto found = clustered_shuffle<quad>(call::values(v), selector, active);
    return call::answer(detail::keep_if(detail::is_lane<4>(selector), found));
  } else {
    const auto source = call::values(selector);
    const auto found = clustered_shuffle<quad>(call::values(v), source, active);
    return call::answer(detail::keep(detail::below<4>(source), found));
  }
}

template <value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto quad_swap_horizontal(const V& v, const M& active = {}) {
  return quad_swizzle<1, 0, 3, 2>(v, active);
}

template <value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto quad_swap_vertical(const V& v, const M& active = {}) {
  return quad_swizzle<2, 3, 0, 1>(v, active);
}

template <value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto quad_swap_diagonal(const V& v, const M& active = {}) {
  return quad_swizzle<3, 2, 1, 0>(v, active);
}

/// All four lanes of each quad that has a lane in m: the covered lanes and their helpers.
template <mask_argument M>
WAVE_INLINE auto whole_quads(const M& m) {
  using call = detail::call<M>;
  detail::require_quads<call::lanes>();
  if constexpr (detail::one_lane_target) {
    std::uint64_t bits = call::flags(m).bits();
    bits |= bits >> 1;
    bits |= bits >> 2;
    return call::answer(mask<call::lanes>::from_bits((detail::cluster_starts<4> & bits) * 0xF));
  } else {
    auto ones = detail::ones_in(call::flags(m));
    ones = ones | detail::permute<detail::xor_rule<1>>(ones);
    ones = ones | detail::permute<detail::xor_rule<2>>(ones);
    return call::answer(detail::gather_masks<std::int32_t, call::lanes>(
        [&](int r) WAVE_LAMBDA { return hn::MaskFromVec(ones.registers[r]); }));
  }
}

/// Whether m holds in any active lane of the lane's quad.
template <mask_argument P, mask_argument M = all_lanes_t>
WAVE_INLINE auto quad_any(const P& m, const M& active = {}) {
  using call = detail::call<P, M>;
  const auto on = call::active(active);
  return call::answer(detail::keep(on, whole_quads(detail::keep(on, call::flags(m)))));
}

/// Whether m holds in every active lane of the lane's quad.
template <mask_argument P, mask_argument M = all_lanes_t>
WAVE_INLINE auto quad_all(const P& m, const M& active = {}) {
  using call = detail::call<P, M>;
  const auto on = call::active(active);
  return call::answer(detail::keep(on, ~whole_quads(detail::keep(on, ~call::flags(m)))));
}

namespace detail {

/// The difference between the quad's lanes that are Step apart.
template <int Step, bool Fine, class T, int N>
WAVE_INLINE varying<T, N> quad_difference(const varying<T, N>& v) {
  if constexpr (Fine) {
    return permute<masked_rule<31, Step, 0>>(v) - permute<masked_rule<31, Step, Step>>(v);
  } else {
    return permute<broadcast_rule<4, 0>>(combine(op::sub, permute<xor_rule<Step>>(v), v));
  }
}

/// Derivatives take no mask: helper lanes always take part.
template <int Step, bool Fine, class V>
WAVE_INLINE auto derivative(const V& v) {
  require_quads<call<V>::lanes>();
  return call<V>::answer(
      in_parts<4>(from(v), [](const auto& x) WAVE_LAMBDA { return quad_difference<Step, Fine>(x); }));
}

template <bool Fine, class V>
WAVE_INLINE auto filter_width(const V& v) {
  require_quads<call<V>::lanes>();
  return call<V>::answer(in_parts<4>(from(v), [](const auto& x) WAVE_LAMBDA {
    return abs(quad_difference<1, Fine>(x)) + abs(quad_difference<2, Fine>(x));
  }));
}

}  // namespace detail

/// Right minus left in the lane's row: {1, 2, 4, 8} gives {1, 1, 4, 4}.
template <lanes_argument V>
WAVE_INLINE auto ddx_fine(const V& v) {
  return detail::derivative<1, true>(v);
}

/// Bottom minus top in the lane's column: {1, 2, 4, 8} gives {3, 6, 3, 6}.
template <lanes_argument V>
WAVE_INLINE auto ddy_fine(const V& v) {
  return detail::derivative<2, true>(v);
}

/// The top row's difference in all four lanes.
template <lanes_argument V>
WAVE_INLINE auto ddx_coarse(const V& v) {
  return detail::derivative<1, false>(v);
}

/// The left column's difference in all four lanes.
template <lanes_argument V>
WAVE_INLINE auto ddy_coarse(const V& v) {
  return detail::derivative<2, false>(v);
}

/// abs(ddx_fine(v)) + abs(ddy_fine(v)).
template <lanes_argument V>
WAVE_INLINE auto fwidth(const V& v) {
  return detail::filter_width<true>(v);
}

/// abs(ddx_coarse(v)) + abs(ddy_coarse(v)).
template <lanes_argument V>
WAVE_INLINE auto fwidth_coarse(const V& v) {
  return detail::filter_width<false>(v);
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
