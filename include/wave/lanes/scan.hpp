// Reductions and scans over active lanes, for add, mul, min, max, bit_and, bit_or and bit_xor.
// scan_tree.hpp gives the order in which floats combine.
#if defined(WAVE_LANES_SCAN_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_SCAN_HPP
#undef WAVE_LANES_SCAN_HPP
#else
#define WAVE_LANES_SCAN_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/lanes/cluster.hpp"
#include "wave/lanes/ordinary_floats.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

/// v with a value that changes nothing in the lanes that are off.
template <class Op, class M, class T, int N>
WAVE_INLINE varying<T, N> neutral_where_off(Op, const M& on, const varying<T, N>& v) {
  if constexpr (zero_is_neutral<Op, T>) {
    return keep(on, v);
  } else {
    return blend(on, v, neutral<Op, varying<T, N>>());
  }
}

/// The lanes that have a lane of `on` before them in their run of C.
template <int C>
WAVE_INLINE std::uint64_t preceded(std::uint64_t on) {
  std::uint64_t after = on << 1 & ~cluster_starts<C>;
  HWY_UNROLL(6)
  for (int by = 1; by < C; by *= 2) after |= after << by & ~(cluster_starts<C> * first_bits(by));
  return after;
}

enum class fold { reduce, inclusive, exclusive };

template <fold Fold, int C, class Op, class V, class M>
WAVE_INLINE auto fold_clusters(Op op, const V& v, const M& active) {
  using call = call<V, M>;
  using T = value_of<V>;
  constexpr int wave_size = call::lanes;
  require_op_accepts<Op, T>();
  require_cluster<C, wave_size>();
  constexpr int size = cluster_size<C, wave_size>;
  const auto on = call::active(active);
  const auto x = neutral_where_off(op, on, call::values(v));
  if constexpr (Fold == fold::reduce) {
    return call::answer(keep(on, totals<size>(op, x)));
  } else if constexpr (std::same_as<M, all_lanes_t>) {
    const auto through = scan_full_wave<size>(op, x);
    if constexpr (Fold == fold::inclusive) return call::answer(through);
    if constexpr (Fold == fold::exclusive) return call::answer(exclusive<size>(op, x, through));
  } else if constexpr (Fold == fold::inclusive) {
    return call::answer(keep(on, scan<size>(op, x)));
  } else {
    auto before = exclusive<size>(op, x, scan<size>(op, x));
    if constexpr (neutral_bits<Op, T> != identity_bits<Op, T>) {
      before = blend(mask<wave_size>::from_bits(preceded<size>(on.bits())), before,
                     filled_with<varying<T, wave_size>>(identity_bits<Op, T>));
    }
    return call::answer(keep(on, before));
  }
}

}  // namespace detail

/// The active lanes combined into one scalar; the identity if there are none.
template <reduction_op Op, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE detail::value_of<V> reduce(Op op, const V& v, const M& active = {}) {
  using call = detail::call<V, M>;
  using T = detail::value_of<V>;
  detail::require_op_accepts<Op, T>();
  const auto on = call::active(active);
  const T total = detail::on_keys(op, detail::neutral_where_off(op, on, call::values(v)),
                                  [](const auto& x) WAVE_LAMBDA { return detail::total_of(Op{}, x); });
  if constexpr (detail::neutral_bits<Op, T> != detail::identity_bits<Op, T>) {
    const bool any = detail::active_bits<call::lanes>(on) != 0;
    return detail::reinterpret<T>(any ? detail::reinterpret<detail::unsigned_of<T>>(total)
                                      : detail::identity_bits<Op, T>);
  } else {
    return total;
  }
}

/// Lane i combines the active lanes up to and including i.
///
///     inclusive_scan(op::add, {1, 2, 3, 4}, {1, 0, 1, 1}) returns {1, 0, 4, 8}
template <reduction_op Op, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto inclusive_scan(Op op, const V& v, const M& active = {}) {
  return detail::fold_clusters<detail::fold::inclusive, detail::call<V, M>::lanes>(op, v, active);
}

/// Lane i combines the active lanes below i, so the first active lane gets the identity.
template <reduction_op Op, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto exclusive_scan(Op op, const V& v, const M& active = {}) {
  return detail::fold_clusters<detail::fold::exclusive, detail::call<V, M>::lanes>(op, v, active);
}

/// The same three within each aligned run of C lanes. Here every active lane gets its run's total.
template <int C, reduction_op Op, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto clustered_reduce(Op op, const V& v, const M& active = {}) {
  return detail::fold_clusters<detail::fold::reduce, C>(op, v, active);
}

template <int C, reduction_op Op, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto clustered_inclusive_scan(Op op, const V& v, const M& active = {}) {
  return detail::fold_clusters<detail::fold::inclusive, C>(op, v, active);
}

template <int C, reduction_op Op, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto clustered_exclusive_scan(Op op, const V& v, const M& active = {}) {
  return detail::fold_clusters<detail::fold::exclusive, C>(op, v, active);
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
