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
#include "wave/lanes/uniform_move.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

/// Every lane gets v[lane].
template <value_argument V, integer_lane I, mask_argument M = all_lanes_t>
WAVE_INLINE auto broadcast(const V& v, I lane, const M& active = {}) {
  using call = detail::call<V, M>;
  const auto on = call::active(active);
  const auto x = call::values(v);
  if constexpr (std::same_as<M, all_lanes_t> || sizeof(detail::value_of<V>) < 8) {
    return call::answer(detail::keep(on, detail::lane_everywhere(detail::keep(on, x), lane)));
  } else {
    // These lanes fill twice the registers that the mask does, so testing its one bit is cheaper.
    return call::answer(detail::keep(on, detail::keep_if(on[lane], detail::lane_everywhere(x, lane))));
  }
}

/// Every lane gets the lowest active lane's value.
template <value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto broadcast_first(const V& v, const M& active = {}) {
  using call = detail::call<V, M>;
  const auto on = call::active(active);
  constexpr std::uint64_t last = std::uint64_t{1} << (call::lanes - 1);
  const std::uint64_t candidates = detail::active_bits<call::lanes>(on) | last;
  return call::answer(
      detail::keep(on, detail::lane_everywhere(call::values(v), detail::lowest_lane(candidates))));
}

/// Lane i gets v[lanes[i]].
///
///     v {3, 1, 4, 5}    lanes {2, 2, 0, 9}    returns {4, 4, 3, 0}
template <value_argument V, integer_argument I, mask_argument M = all_lanes_t>
WAVE_INLINE auto shuffle(const V& v, const I& lanes, const M& active = {}) {
  if constexpr (lane_type<I>) {
    return broadcast(v, lanes, active);
  } else {
    using call = detail::call<V, I, M>;
    const auto on = call::active(active);
    return call::answer(
        detail::keep(on, detail::lookup_or_zero(detail::keep(on, call::values(v)), call::values(lanes))));
  }
}

/// Lane i gets lane lanes[i] % C of its own aligned run of C lanes: CUDA's __shfl_sync with a width.
template <int C, value_argument V, integer_argument I, mask_argument M = all_lanes_t>
WAVE_INLINE auto clustered_shuffle(const V& v, const I& lanes, const M& active = {}) {
  using call = detail::call<V, I, M>;
  detail::require_cluster<C, call::lanes>();
  constexpr int size = detail::cluster_size<C, call::lanes>;
  const auto on = call::active(active);
  const auto x = detail::keep(on, call::values(v));
  if constexpr (lane_type<I>) {
    return call::answer(detail::keep(on, detail::swizzled<size>(x, 0, static_cast<int>(lanes & 63))));
  } else {
    return call::answer(detail::keep(on, detail::lookup<size>(x, call::values(lanes))));
  }
}

/// Lane `lane` gets `value` and the others keep v. A lane that does not exist changes nothing.
template <value_argument V, value_argument W, integer_lane I, mask_argument M = all_lanes_t>
WAVE_INLINE auto write_invocation(const V& v, const W& value, I lane, const M& active = {}) {
  using call = detail::call<V, W, M>;
  using T = detail::common_value_t<V, W>;
  using U = detail::unsigned_of<T>;
  constexpr int wave_size = call::lanes;
  constexpr detail::tag<T, wave_size> d;
  const auto old = call::template values_as<T>(v);
  const auto written = call::template values_as<T>(value);
  const auto id = detail::iota<U, wave_size>();
  const auto chosen = hn::Set(detail::tag<U, wave_size>{},
                              static_cast<U>(detail::is_lane<wave_size>(lane) ? static_cast<int>(lane) : -1));
  const auto result = detail::build<varying<T, wave_size>>([&](int r) WAVE_LAMBDA {
    return hn::IfThenElse(hn::RebindMask(d, hn::Eq(id.registers[r], chosen)), written.registers[r],
                          old.registers[r]);
  });
  return call::answer(detail::keep(call::active(active), result));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
