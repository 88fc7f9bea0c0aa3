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

/// Serves the lowest pending lane's address with all the lanes that share it, and repeats while that pays.
/// `repeats` is an estimate of the lanes that will turn out to share. Returns the lanes left to do, and
/// leaves the old values of the others in `old`.
template <class Op, class T, class Cells, int N>
WAVE_INLINE std::uint64_t update_groups(atomic_access& access, const update<Op, T>& update,
                                        const Cells& cells, const typename Cells::index_type* index,
                                        int repeats, lane_array<T, N>& old) {
  // A scan costs the same however few lanes take part.
  constexpr int fewest_to_scan = 2 + register_count<T, N> / 2;
  const auto operand = varying<T, N>::load(update.operand);
  varying<T, N> scanned;
  std::uint64_t pending = cells.on;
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
        continue;
      }
    }
    replay_into_cell(access, update, address, group, old.at);
  }
  if constexpr (regroups_exactly<Op, T>) {
    using U = unsigned_of<T>;
    reinterpret<T>(reinterpret<U>(old.load()) | reinterpret<U>(scanned)).store(old.at);
  }
  return pending;
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
