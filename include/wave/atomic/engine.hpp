// The one engine behind every atomic. It looks at a wave's addresses and picks the path that needs the fewest
// locked instructions. Every path gives the result of running the lanes one at a time, lowest first.
#if defined(WAVE_ATOMIC_ENGINE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_ENGINE_HPP
#undef WAVE_ATOMIC_ENGINE_HPP
#else
#define WAVE_ATOMIC_ENGINE_HPP
#endif

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "wave/atomic/lane_by_lane.hpp"
#include "wave/atomic/patterns.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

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
    lane_array<T, N> old(varying<T, N>{});
    const auto run = [&](int lane, auto element) WAVE_LAMBDA {
      old.at[lane] = private_access::apply(update, cells.address(element), lane);
    };
    // Only an op of an instruction or two is worth unrolling.
    constexpr bool short_op = wave_op<Op> && (integer_lane<T> || (sizeof(T) >= 4 && !extreme_op<Op>));
    if constexpr (short_op) {
      if (cells.on == all_bits<N>) {
        for_every_index(cells.index, run);
        return old.load();
      }
    }
    const lane_array<typename Cells::index_type, N> index(cells.index);
    for (const int lane : lanes_in{cells.on}) run(lane, index.at[lane]);
    return old.load();
  }
}

/// With fewer lanes, no path saves what it costs to look for one.
template <int N>
inline constexpr int fewest_for_patterns = std::min(N, 3 + N / 8);

/// Whether a path that reads the cells first can save locked instructions.
template <class Op, class T>
inline constexpr bool reads_first = gains_from_blocks<Op, T> || often_changes_nothing<Op>;

// Each of the next two runs the lanes that it can serve, takes them out of `pending`, and returns their old
// values.

/// Lane i's cell is at[i], right after that of lane i - 1.
template <int N, class Op, class T>
WAVE_INLINE varying<T, N> try_span(const update<Op, T>& update, address_run<sizeof(T)> at,
                                   std::uint64_t& pending) {
  // A wave that may drop its writes never needs more locked instructions than lanes; any other needs
  // neighbours.
  if (often_changes_nothing<Op> ? pending == 0 : count_lanes(pending & pending << 1) < 2) return {};
  lane_array<T, N> old;
  pending = update_span<N>(update, at, pending, old.at);
  return old.load();
}

template <class Op, class T, class Cells, class Addresses, int N>
WAVE_INLINE varying<T, N> try_patterns(const update<Op, T>& update, const Cells& cells, Addresses at,
                                       const varying<T, N>& operand, std::memory_order order,
                                       std::uint64_t& pending) {
  const atomic_access access(order);
  const std::uint64_t on = pending;
  const int count = count_lanes(on);
  if (count < fewest_for_patterns<N>) return {};
  const int first = lowest_lane(on);
  if constexpr (reads_first<Op, T>) {
    if (access.may_reorder() && names_span<T>(cells, at.index))
      return try_span<N>(update, {at[first] - static_cast<unsigned>(first) * sizeof(T)}, pending);
  }
  const std::uint64_t like_first = (cells.index == at.index[first]).bits() & on;
  if constexpr (is_integer_add<Op, T>) {
    if (like_first == on) {
      pending = 0;
      return update_one_address(access, update, cells, at[first], operand);
    }
  }
  const index_steps steps = steps_of<T, Cells::stride>(cells.index);
  const int repeats =
      count_lanes((access.may_reorder() ? like_first : lowest_bit(on)) | (steps.same & on)) - 1;
  const int follows = gains_from_blocks<Op, T> && !is_ragged(on) ? count_lanes(steps.next & on & on << 1) : 0;
  const bool repeated = repeats >= std::min(2 * group_cost<T, N>, count - 1) && 2 * repeats > follows;
  if (!repeated && !often_changes_nothing<Op> && 2 * follows < count) return {};

  lane_array<T, N> old(varying<T, N>{});
  if (repeated) {
    pending = update_repeats(order, update, at, on, steps.same, repeats, old.at);
  } else if constexpr (reads_first<Op, T>) {
    pending = update_neighbours(order, update, at, on, steps.next, old.at);
  }
  return old.load();
}

template <class Op, class T, class Cells, int N>
WAVE_INLINE varying<T, N> update_shared(const update<Op, T>& update, const Cells& cells,
                                        const varying<T, N>& operand, std::memory_order order) {
  // ThreadSanitizer must see each lane's own access to judge the user's synchronisation.
  constexpr bool combines = !thread_sanitizer;
  const atomic_access access(order);
  std::uint64_t pending = cells.on;
  varying<T, N> old;
  if constexpr (Cells::known == layout::uniform && combines) {
    if (pending == 0) return old;
    if constexpr (often_changes_nothing<Op>) {
      access.fence();
      return update_group(access, update.op, cells.base, operand, cells.on_mask);
    } else {
      return update_one_address(access, update, cells, cells.base, operand);
    }
  } else if constexpr (Cells::known == layout::consecutive) {
    const address_run<Cells::stride> at{cells.base};
    if constexpr (N > 1 && combines && reads_first<Op, T>) {
      if (access.may_reorder()) old = try_span<N>(update, at, pending);
    }
    return update_lanes(access, update, at, false, pending, old);
  } else {
    using Index = typename Cells::index_type;
    const lane_array<Index, N> index(cells.index);
    const address_list<Index, N, Cells::stride> at{cells.base, index.at};
    if constexpr (N > 1 && combines) old = try_patterns(update, cells, at, operand, order, pending);
    return update_lanes(access, update, at, cells.large, pending, old);
  }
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
    if constexpr (Scope == scope::device && Cells::known == layout::any && wave_op<Op> &&
                  picks_from_registers<T, N> && picks_from_registers<typename Cells::index_type, N>) {
      if (count_lanes(cells.on) < fewest_for_patterns<N>)
        return update_few_lanes(atomic_access(order), op, cells, operand);
    }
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
