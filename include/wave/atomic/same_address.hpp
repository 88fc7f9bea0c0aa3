// The engine's paths for lanes that share addresses: one read-modify-write per address.
#if defined(WAVE_ATOMIC_SAME_ADDRESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_SAME_ADDRESS_HPP
#undef WAVE_ATOMIC_SAME_ADDRESS_HPP
#else
#define WAVE_ATOMIC_SAME_ADDRESS_HPP
#endif

#include <cstdint>

#include "wave/atomic/address_list.hpp"
#include "wave/atomic/cell_access.hpp"
#include "wave/lanes/scan.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// For ops that regroup exactly: scans the operands of the lanes `on`, applies the total, and hands each lane
/// the old value combined with the operands before its own.
template <class Access, class Op, class T, int N>
WAVE_INLINE varying<T, N> scan_into_cell(Access access, Op op, std::uintptr_t address,
                                         const varying<T, N>& operand, const mask<N>& on) {
  const auto own = neutral_where_off(op, on, operand);
  const auto through = scan<N>(op, own);
  const varying<T, N> first = access.apply(op, address, through[N - 1]);
  if constexpr (float_lane<T>) {
    // The first lane sees the cell's own bits, even those of a NaN that min or max would make quiet.
    const auto later = combine(op, first, permute<previous_rule<N>>(through));
    return keep(on, blend(mask<N>::from_bits(lowest_bit(on.bits())), first, later));
  } else {
    return keep(on, combine(op, first, exclusive<N>(op, own, through)));
  }
}

/// Any other op replays its lanes in order inside one compare-exchange.
template <class Access, class Op, class T>
WAVE_INLINE void replay_into_cell(Access access, const update<Op, T>& update, std::uintptr_t address,
                                  std::uint64_t on, T* old) {
  access.template replace<T>(address, [&](T value) WAVE_LAMBDA {
    for (const int lane : lanes_in{on}) {
      old[lane] = value;
      value = update.step(value, lane);
    }
    return value;
  });
}

/// Integer add on runs of equal addresses, which begin at the lanes of `starts`. One scan of the whole wave
/// serves every run, because a run's sum is the difference of two of its lanes.
template <class T, class Addresses, int N = Addresses::lanes>
WAVE_INLINE varying<T, N> add_runs(atomic_access access, const T* operand, Addresses at, std::uint64_t on,
                                   std::uint64_t starts) {
  using lane_number = varying<signed_of<T>, N>;
  const auto on_mask = mask<N>::from_bits(on);
  const auto own = keep(on_mask, varying<T, N>::load(operand));
  const auto through = scan<N>(op::add, own);
  const lane_array<T, N> sums(through);

  // The last lane of each run with a lane that is on: adding carries from such a lane to the end of its run.
  const std::uint64_t ends = (starts >> 1 | std::uint64_t{1} << (N - 1)) & all_bits<N>;
  const std::uint64_t used_ends = ((~ends + (on & ~ends)) | on) & ends;

  varying<T, N> offset;
  T before = 0;
  int done = -1;
  for (const int last : lanes_in{used_ends}) {
    const T old = access.apply(op::add, at[last], static_cast<T>(sums.at[last] - before));
    offset = blend(iota<signed_of<T>, N>() > lane_number(done), varying<T, N>(static_cast<T>(old - before)),
                   offset);
    before = sums.at[last];
    done = last;
  }
  return keep(on_mask, offset + (through - own));
}

/// The old values of lanes that share a cell, if `op` regroups exactly.
template <class Op, class T, int N>
WAVE_INLINE varying<T, N> update_group(atomic_access access, Op op, std::uintptr_t address,
                                       const varying<T, N>& operand, const mask<N>& group) {
  if constexpr (often_changes_nothing<Op>) {
    const varying<T, N> seen = load_cell<T>(address, std::memory_order_acquire);
    if (!any_lane(keep(group, may_change(op, seen, operand)))) return keep(group, seen);
  }
  return scan_into_cell(access, op, address, operand, group);
}

/// The lanes that a group needs to pay for finding it and scanning it, which cost the same however few take
/// part.
template <class T, int N>
inline constexpr int group_cost = 2 + register_count<T, N> / 2;

/// Serves the lowest pending lane's address with all the lanes that share it, and repeats while that pays.
/// `repeats` is an estimate of the lanes that will turn out to share. Returns the lanes left to do.
template <class Op, class T, class Addresses, int N = Addresses::lanes>
WAVE_INLINE std::uint64_t update_groups(atomic_access access, const update<Op, T>& update, Addresses at,
                                        std::uint64_t pending, int repeats, T* old) {
  using V = varying<T, N>;
  if constexpr (often_changes_nothing<Op>) access.fence();
  const auto index = at.indices();
  const auto on = mask<N>::from_bits(pending);
  V scanned;
  for (int credit = 2 * repeats; pending != 0 && credit >= 0;) {
    const int lane = lowest_lane(pending);
    mask<N> group_mask = keep(on, index == at.index[lane]);
    std::uint64_t group = group_mask.bits();
    // Combining lanes A, B, A would show to a thread that relies on their order.
    if (!access.may_reorder()) {
      group &= pending & (lowest_bit(pending & ~group) - 1);
      group_mask = mask<N>::from_bits(group);
    }
    pending ^= group;
    credit += count_lanes(group) - group_cost<T, N>;
    if constexpr (regroups_exactly<Op, T>) {
      using U = unsigned_of<T>;
      const V found = update_group(access, update.op, at[lane], V::load(update.operand), group_mask);
      scanned = reinterpret<T>(reinterpret<U>(scanned) | reinterpret<U>(found));
    } else {
      replay_into_cell(access, update, at[lane], group, old);
    }
  }
  if constexpr (regroups_exactly<Op, T>) scanned.store(old);
  return pending;
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
