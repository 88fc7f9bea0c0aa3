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

#include "wave/atomic/patterns.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// One read-modify-write for each lane of `pending`, whose old value replaces that lane of `old`.
template <class Op, class T, class Cells, int N>
WAVE_INLINE varying<T, N> update_lanes(atomic_access& access, const update<Op, T>& update, const Cells& cells,
                                       const typename Cells::index_type* index, std::uint64_t pending,
                                       varying<T, N> old) {
  // On some CPUs a locked instruction waits out its cache miss alone.
  if (cells.large) {
    for (const int lane : lanes_in{pending})
      __builtin_prefetch(reinterpret_cast<const void*>(cells.address(index[lane])), 1);
  }
  const auto run = [&](int lane)
                       WAVE_LAMBDA { return access.apply(update, cells.address(index[lane]), lane); };
  if constexpr (register_count<T, N> <= 4 && !one_lane_target) {
    // Blending hides behind the locked instruction, while a vector load would wait for the last scalar store.
    using S = signed_of<T>;
    for (const int lane : lanes_in{pending}) old = blend(iota<S, N>() == lane, varying<T, N>(run(lane)), old);
    return old;
  } else {
    lane_array<T, N> spilled(old);
    for (const int lane : lanes_in{pending}) spilled.at[lane] = run(lane);
    return spilled.load();
  }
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

/// The lanes that are on and share the cell of the lane before, or name the next one.
template <class T, class Cells>
WAVE_INLINE std::uint64_t lanes_near_previous(const Cells& cells) {
  constexpr typename Cells::index_type step = sizeof(T) / Cells::stride;
  const auto gap = cells.index - permute<previous_rule<Cells::lanes>>(cells.index);
  return lanes_equal(gap & ~step, decltype(step){0}) & cells.on & cells.on << 1;
}

template <class Op, class T, class Cells, int N>
WAVE_INLINE varying<T, N> update_shared(const update<Op, T>& update, const Cells& cells,
                                        const varying<T, N>& operand, std::memory_order order) {
  const lane_array<typename Cells::index_type, N> index(cells.index);
  atomic_access access(order);
  std::uint64_t pending = cells.on;
  varying<T, N> old;
  // ThreadSanitizer must see each lane's own access to judge the user's synchronisation.
  if constexpr (Cells::known == layout::uniform && !thread_sanitizer) {
    return pending == 0 ? old : update_one_address(access, update, cells, cells.base, operand);
  } else if constexpr (N > 1 && !thread_sanitizer) {
    const int count = count_lanes(pending);
    bool pattern = count > 1;
    if constexpr (Cells::known == layout::any) {
      if (count > 2) {
        const auto first = index.at[lowest_lane(pending)];
        const std::uint64_t like_first = lanes_equal(cells.index, first) & pending;
        if (like_first == pending)
          return update_one_address(access, update, cells, cells.address(first), operand);
        // A few chance matches among many lanes are not worth a closer look.
        const int saved = count_lanes(like_first | lanes_near_previous<T>(cells)) - 1;
        pattern = 4 * saved > count / 2 + 3 || (often_changes_nothing<Op> && count >= fewest_to_read_first);
      } else {
        pattern = false;
      }
    }
    if (pattern) {
      // Copies, so that the other paths keep the originals in registers.
      atomic_access shared = access;
      lane_array<T, N> found(old);
      pending = update_patterns(shared, update, Cells(cells), found);
      access = shared;
      old = found.load();
    }
  }
  return update_lanes(access, update, cells, index.at, pending, old);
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
