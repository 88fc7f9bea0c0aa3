// Grouping lanes by value. Values are compared as bits, so a NaN matches itself and -0 differs from +0.
#if defined(WAVE_LANES_PARTITION_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_PARTITION_HPP
#undef WAVE_LANES_PARTITION_HPP
#else
#define WAVE_LANES_PARTITION_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/lanes/scan.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

/// The bits of the lanes that equal `key`.
template <class U, int N>
WAVE_INLINE std::uint64_t lanes_equal(const varying<U, N>& keys, U key) {
  constexpr tag<U, N> d;
  std::uint64_t bits = 0;
  for_each_register<register_count<U, N>>([&](int r) WAVE_LAMBDA {
    bits |= bits_of(d, hn::Eq(keys.registers[r], hn::Set(d, key))) << (r * register_lanes<U, N>);
  });
  return bits;
}

struct single_bit_rule {
  static constexpr std::uint64_t at(int lane) { return std::uint64_t{1} << lane; }
};

/// Bit j of each lane says whether it equals keys[j]. Count is at most the lanes' width.
template <int Count, class U, int N>
WAVE_INLINE varying<U, N> equal_bits(const varying<U, N>& v, const U* keys) {
  constexpr tag<U, N> d;
  if constexpr (4 < register_count<U, N>) {  // more would not stay in registers
    return concat(equal_bits<Count>(lower_half(v), keys), equal_bits<Count>(upper_half(v), keys));
  } else {
    varying<U, N> bits = 0;
    HWY_UNROLL(16)
    for (int j = 0; j < Count; ++j) {
      const auto bit = hn::Set(d, lane_table<U, Count, single_bit_rule>.at[j]);
      bits = build<varying<U, N>>([&](int r) WAVE_LAMBDA {
        const auto equal = hn::Eq(v.registers[r], hn::Set(d, keys[j]));
        if constexpr (arch::masks_are_bits) {
          return hn::IfThenElse(equal, hn::Add(bits.registers[r], bit), bits.registers[r]);
        } else {
          auto next = hn::Or(bits.registers[r], hn::IfThenElseZero(equal, bit));
          if constexpr (vector_registers) arch::pin(next.raw);  // or GCC regroups the ors, and spills
          return next;
        }
      });
    }
    return bits;
  }
}

/// Each lane gets the bits of the lanes that equal it.
template <class U, int N>
WAVE_INLINE varying<std::uint64_t, N> equal_lanes(const varying<U, N>& v) {
  if constexpr (one_lane_target || N > 2 * bit_width<U> || sizeof(U) == 1) {
    return per_lane<std::uint64_t>([&](U key) WAVE_LAMBDA { return lanes_equal(v, key); }, v);
  } else {
    lane_array<U, N> keys(v);
    arch::pin(keys.at);  // broadcasts from memory are cheaper than extracting each lane
    if constexpr (N > bit_width<U>) {
      const auto high = resize<std::uint64_t>(equal_bits<N / 2>(v, keys.at + N / 2));
      return resize<std::uint64_t>(equal_bits<N / 2>(v, keys.at)) | high << (N / 2);
    } else {
      return resize<std::uint64_t>(equal_bits<N>(v, keys.at));
    }
  }
}

/// Each group keeps a running total under its lowest active lane, so one pass in lane order serves them all.
template <fold Fold, class Op, class V, class P, class M>
WAVE_INLINE auto fold_partitions(Op op, const V& v, const P& partition, const M& active) {
  using call = call<V, P, M>;
  using T = value_of<V>;
  constexpr int wave_size = call::lanes;
  const auto on_mask = call::active(active);
  const std::uint64_t on = active_bits<wave_size>(on_mask);
  const lane_array<T, wave_size> value(call::values(v));
  const lane_array<std::uint64_t, wave_size> members(call::template values_as<std::uint64_t>(partition) & on);
  const auto leader_of = [&](int lane)
                             WAVE_LAMBDA { return lowest_lane(members.at[lane] | std::uint64_t{1} << lane); };

  lane_array<T, wave_size> total(neutral<Op, varying<T, wave_size>>());
  lane_array<T, wave_size> out(varying<T, wave_size>{});
  for (const int lane : lanes_in{on}) {
    const int leader = leader_of(lane);
    const T before = total.at[leader];
    total.at[leader] = combine(op, before, value.at[lane]);
    if constexpr (Fold == fold::inclusive) out.at[lane] = total.at[leader];
    if constexpr (Fold == fold::exclusive) out.at[lane] = leader == lane ? identity<T>(op) : before;
  }
  if constexpr (Fold == fold::reduce) {
    for (const int lane : lanes_in{on}) out.at[lane] = total.at[leader_of(lane)];
  }
  return call::answer(out.load());
}

}  // namespace detail

/// Each active lane gets the bits of the active lanes that hold its value, itself included.
///
///     match({7, 2, 7, 7}) returns {0b1101, 0b0010, 0b1101, 0b1101}
///
/// On a GPU: WaveMatch, __match_any_sync, subgroupPartitionNV.
template <value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto match(const V& v, const M& active = {}) {
  using call = detail::call<V, M>;
  const auto on = call::active(active);
  const auto keys = detail::reinterpret<detail::unsigned_of<detail::value_of<V>>>(call::values(v));
  return call::answer(detail::keep(on, detail::equal_lanes(keys) & detail::active_bits<call::lanes>(on)));
}

/// Calls visit(value, lanes) once for each distinct value among the active lanes, in order of first
/// appearance.
template <value_argument V, mask_argument M, class F>
WAVE_INLINE void for_each_unique(const V& v, const M& active, F&& visit) {
  using call = detail::call<V, M>;
  using T = detail::value_of<V>;
  using U = detail::unsigned_of<T>;
  const auto keys = detail::reinterpret<U>(call::values(v));
  const detail::lane_array<U, call::lanes> key(keys);
  for (std::uint64_t pending = detail::active_bits<call::lanes>(call::active(active)); pending != 0;) {
    const U value = key.at[detail::lowest_lane(pending)];
    const std::uint64_t lanes = detail::lanes_equal(keys, value) & pending;
    pending ^= lanes;
    const auto group = mask<call::lanes>::from_bits(lanes);
    if constexpr (std::invocable<F&, T, decltype(call::answer(group))>) {
      visit(detail::reinterpret<T>(value), call::answer(group));
    } else {
      visit(detail::reinterpret<T>(value), group);
    }
  }
}

template <lanes_argument V, class F>
WAVE_INLINE void for_each_unique(const V& v, F&& visit) {
  for_each_unique(v, all_lanes, visit);
}

/// Reduces within each group of a partition, such as match gives: every lane of a group holds the group's
/// bits. Floats combine one at a time, lowest lane first. If the masks disagree, lanes whose masks have the
/// same lowest active lane form a group.
template <reduction_op Op, value_argument V, integer_argument P, mask_argument M = all_lanes_t>
WAVE_INLINE auto partitioned_reduce(Op op, const V& v, const P& partition, const M& active = {}) {
  return detail::fold_partitions<detail::fold::reduce>(op, v, partition, active);
}

template <reduction_op Op, value_argument V, integer_argument P, mask_argument M = all_lanes_t>
WAVE_INLINE auto partitioned_inclusive_scan(Op op, const V& v, const P& partition, const M& active = {}) {
  return detail::fold_partitions<detail::fold::inclusive>(op, v, partition, active);
}

/// On a GPU: WaveMultiPrefixSum and its siblings.
template <reduction_op Op, value_argument V, integer_argument P, mask_argument M = all_lanes_t>
WAVE_INLINE auto partitioned_exclusive_scan(Op op, const V& v, const P& partition, const M& active = {}) {
  return detail::fold_partitions<detail::fold::exclusive>(op, v, partition, active);
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
