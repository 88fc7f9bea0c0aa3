// The one engine behind every atomic. It looks at a wave's addresses and picks the path that needs the fewest
// locked instructions. Every path gives the result of running the lanes one at a time, lowest first.
#if defined(WAVE_ATOMIC_ENGINE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_ENGINE_HPP
#undef WAVE_ATOMIC_ENGINE_HPP
#else
#define WAVE_ATOMIC_ENGINE_HPP
#endif

#include <atomic>
#include <cstdint>

#include "wave/atomic/neighbours.hpp"
#include "wave/atomic/same_address.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// One read-modify-write per lane.
template <class Op, class T, class Cells>
WAVE_INLINE void update_lanes(atomic_access& access, const update<Op, T>& update, const Cells& cells,
                              const typename Cells::index_type* index, std::uint64_t on, T* old) {
  // On some CPUs a locked instruction waits out its cache miss alone.
  if (cells.large) {
    for (const int lane : lanes_in{on})
      __builtin_prefetch(reinterpret_cast<const void*>(cells.address(index[lane])), 1);
  }
  for (const int lane : lanes_in{on}) old[lane] = access.apply(update, cells.address(index[lane]), lane);
}

/// Everything but one address. `like_first` holds the lanes that share the lowest lane's address.
template <class Op, class T, class Cells, int N>
WAVE_OUTLINE void update_several(std::memory_order order, const update<Op, T> update, const Cells& cells,
                                 std::uint64_t like_first, lane_array<T, N>& old) {
  using Index = typename Cells::index_type;
  const lane_array<Index, N> index(cells.index);
  const auto previous = permute<previous_rule<N>>(cells.index);
  const std::uint64_t after_on = cells.on & cells.on << 1;
  const int repeats =
      count_lanes((lanes_equal(cells.index - previous, Index{0}) & after_on) | like_first) - 1;

  if constexpr (most_lanes_in_block < T >> 1 && sizeof(T) % Cells::stride == 0) {
    constexpr Index step = sizeof(T) / Cells::stride;
    // The max keeps an index that wrapped around from passing for the next one.
    const auto gap = extreme<true>(cells.index, previous) - previous;
    const std::uint64_t follows = lanes_equal(gap, step) & after_on;
    if (count_lanes(follows) > 2 * repeats) {
      return update_neighbours<Cells::stride>(order, update, cells.base, index.at, cells.on, follows, old.at);
    }
  }

  atomic_access access(order);
  std::uint64_t pending = cells.on;
  if (repeats * 16 > count_lanes(pending))
    pending = update_groups(access, update, cells, index.at, repeats, old);
  update_lanes(access, update, cells, index.at, pending, old.at);
}

template <class Access, class Op, class T, class Cells, int N>
WAVE_INLINE varying<T, N> update_one_address(Access access, const update<Op, T>& update, const Cells& cells,
                                             std::uintptr_t address, const varying<T, N>& operand) {
  if constexpr (regroups_exactly<Op, T>) {
    return scan_into_cell(access, update.op, address, operand, cells.on_mask);
  } else {
    lane_array<T, N> old(varying<T, N>{});
    replay_into_cell(access, update, address, cells.on, old.at);
    return old.load();
  }
}

/// Workgroup memory. All of it is inline, so that old values which nobody reads cost nothing.
template <class Op, class T, class Cells, int N>
WAVE_INLINE varying<T, N> update_private(const update<Op, T>& update, const Cells& cells,
                                         const varying<T, N>& operand) {
  if constexpr (Cells::known == layout::uniform) {
    return cells.on == 0 ? varying<T, N>{}
                         : update_one_address(private_access{}, update, cells, cells.base, operand);
  } else if constexpr (Cells::known == layout::consecutive && wave_op<Op>) {
    const auto old = load_cells<T>(cells);
    store_cells(cells, combine(update.op, old, operand));
    return old;
  } else {
    const lane_array<typename Cells::index_type, N> index(cells.index);
    lane_array<T, N> old(varying<T, N>{});
    for_each_lane<N>(cells.on, [&](int lane) WAVE_LAMBDA {
      old.at[lane] = private_access::apply(update, cells.address(index.at[lane]), lane);
    });
    return old.load();
  }
}

template <class Op, class T, class Cells, int N>
WAVE_INLINE varying<T, N> update_shared(const update<Op, T>& update, const Cells& cells,
                                        const varying<T, N>& operand, std::memory_order order) {
  if (cells.on == 0) return {};
  const lane_array<typename Cells::index_type, N> index(cells.index);
  lane_array<T, N> old(varying<T, N>{});
  atomic_access access(order);
  if constexpr (thread_sanitizer) {
    // It must see each lane's own access to judge the user's synchronisation.
    update_lanes(access, update, cells, index.at, cells.on, old.at);
  } else if constexpr (Cells::known == layout::uniform) {
    return update_one_address(access, update, cells, cells.base, operand);
  } else if constexpr (Cells::known == layout::consecutive) {
    update_neighbours<Cells::stride>(order, update, cells.base, index.at, cells.on, cells.on & cells.on << 1,
                                     old.at);
  } else {
    const auto first = index.at[lowest_lane(cells.on)];
    const std::uint64_t like_first = lanes_equal(cells.index, first) & cells.on;
    if (like_first == cells.on)
      return update_one_address(access, update, cells, cells.address(first), operand);
    update_several(order, update, cells, like_first, old);
  }
  return old.load();
}

/// Applies `op` with each lane's operand to its cell, and returns the old values; 0 in lanes that are off.
template <scope Scope, class Op, class T, class Cells, int N>
WAVE_INLINE varying<T, N> update_cells(const Op& op, const Cells& cells, const varying<T, N>& operand,
                                       std::memory_order order) {
  // Calls that differ only in name share their out-of-line code.
  using U = unsigned_of<T>;
  if constexpr (std::same_as<Op, op::sub_t> && integer_lane<T>) {
    return update_cells<Scope>(op::add, cells, -operand, order);
  } else if constexpr (!std::same_as<T, U> && wave_op<Op> &&
                       (std::same_as<Op, op::exchange_t> || (integer_lane<T> && !extreme_op<Op>))) {
    return reinterpret<T>(update_cells<Scope>(op, cells, reinterpret<U>(operand), order));
  } else {
    const lane_array<T, N> operands(operand);
    if constexpr (Scope == scope::workgroup) {
      return update_private(update<Op, T>{op, operands.at}, cells, operand);
    } else {
      return update_shared(update<Op, T>{op, operands.at}, cells, operand, order);
    }
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
