// Reading other lanes. An inactive or non-existent source reads as 0, and inactive lanes get 0.
#if defined(WAVE_LANES_SHUFFLE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_SHUFFLE_HPP
#undef WAVE_LANES_SHUFFLE_HPP
#else
#define WAVE_LANES_SHUFFLE_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/lanes/cluster.hpp"
#include "wave/lanes/lookup.hpp"
#include "wave/lanes/permute.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

/// The lanes of `numbers` that lie from 0 to Limit - 1.
template <int Limit, class I, int N>
WAVE_INLINE mask<N> below(const varying<I, N>& numbers) {
  return (numbers & ~(Limit - 1)) == 0;
}

}  // namespace detail

/// Every lane gets v[lane].
template <value_argument V, std::integral I, mask_argument M = all_lanes_t>
WAVE_INLINE auto broadcast(const V& v, I lane, const M& active = {}) {
  using call = detail::call<V, M>;
  const auto on = call::active(active);
  const auto x = detail::keep(on, call::values(v));
  return call::answer(detail::keep(on, decltype(x)(x[lane])));
}

/// Every lane gets the lowest active lane's value.
template <value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto broadcast_first(const V& v, const M& active = {}) {
  using call = detail::call<V, M>;
  const auto on = call::active(active);
  const auto x = call::values(v);
  const int lane =
      detail::lowest_lane(detail::active_bits<call::lanes>(on) | std::uint64_t{1} << (call::lanes - 1));
  return call::answer(detail::keep(on, decltype(x)(x[lane])));
}

/// Lane i gets v[lanes[i]].
///
///     v {3, 1, 4, 5}    lanes {2, 2, 0, 9}    returns {4, 4, 3, 0}
template <value_argument V, integer_argument I, mask_argument M = all_lanes_t>
WAVE_INLINE auto shuffle(const V& v, const I& lanes, const M& active = {}) {
  using call = detail::call<V, I, M>;
  const auto on = call::active(active);
  const auto source = call::values(lanes);
  const auto found = detail::lookup<call::lanes>(detail::keep(on, call::values(v)), source);
  return call::answer(detail::keep(detail::keep(on, detail::below<call::lanes>(source)), found));
}

/// Lane i gets lane lanes[i] % C of its own aligned run of C lanes: CUDA's __shfl_sync with a width.
template <int C, value_argument V, integer_argument I, mask_argument M = all_lanes_t>
WAVE_INLINE auto clustered_shuffle(const V& v, const I& lanes, const M& active = {}) {
  using call = detail::call<V, I, M>;
  detail::require_cluster<C, call::lanes>();
  constexpr int size = detail::cluster_size<C, call::lanes>;
  const auto on = call::active(active);
  return call::answer(
      detail::keep(on, detail::lookup<size>(detail::keep(on, call::values(v)), call::values(lanes))));
}

/// Lane `lane` gets `value` and the others keep v. A lane that does not exist changes nothing.
template <value_argument V, value_argument W, std::integral I, mask_argument M = all_lanes_t>
WAVE_INLINE auto write_invocation(const V& v, const W& value, I lane, const M& active = {}) {
  using call = detail::call<V, W, M>;
  using T = detail::common_value_t<V, W>;
  const auto chosen =
      mask<call::lanes>::from_bits(detail::is_lane<call::lanes>(lane) ? std::uint64_t{1} << lane : 0);
  const auto written =
      detail::blend(chosen, call::template values_as<T>(value), call::template values_as<T>(v));
  return call::answer(detail::keep(call::active(active), written));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
