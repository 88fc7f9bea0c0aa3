// The engine's first step for min, max, and, or: read every cell, and drop the lanes that would change
// nothing.
#if defined(WAVE_ATOMIC_UNCHANGED_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_UNCHANGED_HPP
#undef WAVE_ATOMIC_UNCHANGED_HPP
#else
#define WAVE_ATOMIC_UNCHANGED_HPP
#endif

#include <cstdint>

#include "wave/atomic/cell_access.hpp"
#include "wave/lanes/partition.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <class Op>
inline constexpr bool often_changes_nothing = arch::locked_is_full_fence &&
                                              (extreme_op<Op> || one_of<Op, op::bit_and_t, op::bit_or_t>);

/// With fewer lanes than this, the fence and the reads cost more than they save.
inline constexpr int fewest_to_read_first = 6;

/// Reads each cell without tearing it. Lanes that are off get 0.
template <class T, class Cells>
WAVE_INLINE varying<T, Cells::lanes> read_cells(const Cells& cells) {
  constexpr int N = Cells::lanes;
  constexpr int block = 16 / sizeof(T);
  if constexpr (arch::widest_atomic == 16 && N >= block) {
    using word = typename compiler_vector<std::uint64_t, 16>::type;
    if (std::uintptr_t start = 0; cells.on == all_bits<N> && find_span<T>(cells, start) && start % 16 == 0) {
      return join<T, N, block>([&](int first) WAVE_LAMBDA {
        const word bits = atomic_access::load<word>(start + static_cast<std::uintptr_t>(first) * sizeof(T));
        return varying<T, block>(from_registers{}, from_builtin<register_t<T, block>>(bits));
      });
    }
  }
  return load_lanes<T>(cells, [](std::uintptr_t address)
                                  WAVE_LAMBDA { return load_cell<T>(address, std::memory_order_relaxed); });
}

/// Puts each cell's value in `old`, and returns the lanes that still have to run. `distinct` promises that no
/// two lanes share a cell.
template <class Op, class T, class Cells, int N>
WAVE_INLINE std::uint64_t drop_unchanged(atomic_access& access, const update<Op, T>& update,
                                         const Cells& cells, const typename Cells::index_type* index,
                                         bool distinct, lane_array<T, N>& old) {
  using U = unsigned_of<T>;
  const auto changes = [&](int lane) WAVE_LAMBDA {
    const T seen = load_cell<T>(cells.address(index[lane]), std::memory_order_relaxed);
    return reinterpret<U>(update.step(seen, lane)) != reinterpret<U>(seen);
  };
  // Where every lane writes there is nothing to gain, and the two ends are a fair sample.
  if (!distinct && changes(lowest_lane(cells.on)) && changes(highest_lane(cells.on))) return cells.on;

  access.fence();
  const auto seen = read_cells<T>(cells);
  seen.store(old.at);
  const auto next = combine(update.op, seen, varying<T, N>::load(update.operand));
  const std::uint64_t changing = cells.on & ~lanes_equal(reinterpret<U>(next) ^ reinterpret<U>(seen), U{0});
  if (distinct) return changing;

  // A lane that shares its cell with one that writes must see that write: min of {3, 5} on 4 returns {4, 3}.
  mask<N> shared;
  for (const int lane : lanes_in{changing}) shared = shared | (cells.index == index[lane]);
  return shared.bits() & cells.on;
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
