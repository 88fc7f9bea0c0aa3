// The engine's paths for lanes that share addresses: one read-modify-write per address.
#if defined(WAVE_ATOMIC_SAME_ADDRESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_SAME_ADDRESS_HPP
#undef WAVE_ATOMIC_SAME_ADDRESS_HPP
#else
#define WAVE_ATOMIC_SAME_ADDRESS_HPP
#endif

#include <cstdint>

#include "wave/atomic/cell_access.hpp"
#include "wave/lanes/partition.hpp"
#include "wave/lanes/scan.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// For ops that regroup exactly: scans the operands of the lanes `on`, applies the total, and hands each lane
/// the old value combined with the operands before its own.
template <class Access, class Op, class T, int N>
WAVE_INLINE varying<T, N> scan_into_cell(Access& access, Op op, std::uintptr_t address,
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

/// The same lane by lane, for few lanes or for any other op. Those replay their lanes in order inside one
/// compare-exchange.
template <class Access, class Op, class T>
WAVE_INLINE void replay_into_cell(Access& access, const update<Op, T>& update, std::uintptr_t address,
                                  std::uint64_t on, T* old) {
  const auto replay = [&](T value) WAVE_LAMBDA {
    for (const int lane : lanes_in{on}) {
      old[lane] = value;
      value = update.step(value, lane);
    }
    return value;
  };
  if constexpr (regroups_exactly<Op, T>) {
    T total = neutral<Op, T>();
    for (const int lane : lanes_in{on}) total = update.step(total, lane);
    replay(access.apply(update.op, address, total));
  } else {
    access.template replace<T>(address, replay);
  }
}

/// Integer add on runs of equal addresses, which begin at the lanes of `starts`. One scan of the whole wave
/// serves every run, because a run's sum is the difference of two of its lanes.
template <class Op, class T, class Cells, int N = Cells::lanes>
WAVE_INLINE varying<T, N> add_runs(atomic_access& access, const update<Op, T>& update, const Cells& cells,
                                   const typename Cells::index_type* index, std::uint64_t starts) {
  using lane_number = varying<signed_of<T>, N>;
  const auto own = keep(cells.on_mask, varying<T, N>::load(update.operand));
  const auto through = scan<N>(op::add, own);
  const lane_array<T, N> sums(through);
  const std::uint64_t ends = starts >> 1 | std::uint64_t{1} << (N - 1);

  varying<T, N> offset;
  T before = 0;
  for (std::uint64_t pending = cells.on; pending != 0;) {
    const int first = lowest_lane(pending);
    const int last = first + lowest_lane(ends >> first);
    pending &= ~std::uint64_t{1} << last;
    const T old = access.apply(op::add, cells.address(index[first]), static_cast<T>(sums.at[last] - before));
    offset = blend(iota<signed_of<T>, N>() < lane_number(first), offset,
                   varying<T, N>(static_cast<T>(old - before)));
    before = sums.at[last];
  }
  return keep(cells.on_mask, offset + (through - own));
}

/// Serves the lowest pending lane's address with all the lanes that share it, and repeats while that pays.
/// `repeats` is an estimate of the lanes that will turn out to share. Returns the lanes left to do.
template <class Op, class T, class Cells, int N>
WAVE_INLINE std::uint64_t update_groups(atomic_access& access, const update<Op, T>& update,
                                        const Cells& cells, const typename Cells::index_type* index,
                                        std::uint64_t pending, int repeats, lane_array<T, N>& old) {
  // A scan costs the same however few lanes take part.
  constexpr int fewest_to_scan = 2 + register_count<T, N> / 2;
  const auto operand = varying<T, N>::load(update.operand);
  varying<T, N> scanned;
  std::uint64_t scanned_lanes = 0;
  auto next = index[lowest_lane(pending)];
  for (int credit = repeats; pending != 0 && credit >= 0;) {
    const std::uintptr_t address = cells.address(next);
    std::uint64_t group = lanes_equal(cells.index, next) & pending;
    // Combining lanes A, B, A would show to a thread that relies on their order.
    if (!access.may_reorder()) group &= lowest_bit(pending ^ group) - 1;
    pending ^= group;
    // Read before the locked instruction, which holds up later loads.
    next = index[lowest_lane(pending | std::uint64_t{1} << (N - 1))];

    const int size = count_lanes(group);
    credit += size - 2;
    if constexpr (regroups_exactly<Op, T>) {
      if (size >= fewest_to_scan) {
        const auto on = mask<N>::from_bits(group);
        scanned = blend(on, scan_into_cell(access, update.op, address, operand, on), scanned);
        scanned_lanes |= group;
        continue;
      }
    }
    replay_into_cell(access, update, address, group, old.at);
  }
  if (scanned_lanes != 0) blend(mask<N>::from_bits(scanned_lanes), scanned, old.load()).store(old.at);
  return pending;
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
