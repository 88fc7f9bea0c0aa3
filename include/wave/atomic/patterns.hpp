// Picks among the engine's paths for a wave whose addresses show a pattern. All call sites share this code.
#if defined(WAVE_ATOMIC_PATTERNS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_PATTERNS_HPP
#undef WAVE_ATOMIC_PATTERNS_HPP
#else
#define WAVE_ATOMIC_PATTERNS_HPP
#endif

#include <cstdint>

#include "wave/atomic/neighbours.hpp"
#include "wave/atomic/same_address.hpp"
#include "wave/atomic/unchanged.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// How each lane's index compares with that of the lane before, whether or not the two are on.
struct index_steps {
  std::uint64_t same;
  std::uint64_t next;    // it names the cell right after
  std::uint64_t rising;  // any later cell
};

template <class T, class Cells>
WAVE_INLINE index_steps steps_of(const Cells& cells) {
  using Index = typename Cells::index_type;
  constexpr std::uint64_t later_lanes = all_bits<Cells::lanes> - 1;
  const auto previous = permute<previous_rule<Cells::lanes>>(cells.index);
  const auto gap = cells.index - previous;
  const std::uint64_t rising = (cells.index > previous).bits() & later_lanes;
  // `rising` keeps an index that wrapped around from passing for the next one.
  const std::uint64_t next =
      sizeof(T) % Cells::stride == 0 ? lanes_equal(gap, Index{sizeof(T) / Cells::stride}) & rising : 0;
  return {lanes_equal(gap, Index{0}) & later_lanes, next, rising};
}

template <class Op, class T, class Cells, int N>
std::uint64_t update_patterns(atomic_access& access, update<Op, T> update, const Cells& cells,
                              lane_array<T, N>& old);

/// Quads hold two neighbours at a time, but each row of several quads is a span with room for wider blocks.
/// Returns false if the lanes are not such rows.
template <class Op, class T, class Cells, int N>
WAVE_INLINE bool update_rows(atomic_access& access, const update<Op, T>& update, const Cells& cells,
                             lane_array<T, N>& old) {
  using rule = rows_rule<N, false>;
  Cells rows = cells;
  rows.index = permute<rule>(cells.index);
  // Lanes may pass each other only if their cells differ.
  const std::uint64_t rising = (rows.index > permute<previous_rule<N>>(rows.index)).bits();
  if ((rising | (cluster_starts<rule::size> & all_bits<N>)) != all_bits<N>) return false;

  rows.on_mask = permute<rule>(ones_in(mask<N>::from_bits(cells.on))) < 0;
  rows.on = rows.on_mask.bits();
  const lane_array<T, N> operand(permute<rule>(varying<T, N>::load(update.operand)));
  const detail::update<Op, T> by_rows{update.op, operand.at};
  const lane_array<typename Cells::index_type, N> index(rows.index);
  for (const int lane : lanes_in{update_patterns(access, by_rows, rows, old)}) {
    old.at[lane] = access.apply(by_rows, rows.address(index.at[lane]), lane);
  }
  permute<rows_rule<N, true>>(old.load()).store(old.at);
  return true;
}

/// Runs the lanes that some path can speed up, and puts their old values in `old`, which starts as zeros.
/// Returns the lanes that are left for one read-modify-write each.
template <class Op, class T, class Cells, int N>
WAVE_OUTLINE std::uint64_t update_patterns(atomic_access& access, const update<Op, T> update,
                                           const Cells& cells, lane_array<T, N>& old) {
  const lane_array<typename Cells::index_type, N> index(cells.index);
  const index_steps steps = steps_of<T>(cells);

  if constexpr (N >= 8 && most_lanes_in_block < T >> 2 && wave_op<Op> && Cells::known == layout::any) {
    constexpr std::uint64_t right_lanes = cluster_starts<2> << 1 & all_bits<N>;
    if (steps.next == right_lanes && steps.rising == (right_lanes | (cluster_starts<4> << 2 & all_bits<N>)) &&
        access.may_reorder() && update_rows(access, update, cells, old)) {
      return 0;
    }
  }

  std::uint64_t pending = cells.on;
  std::uint64_t usable = cells.on;
  if constexpr (often_changes_nothing<Op>) {
    if (count_lanes(pending) >= fewest_to_read_first && access.may_reorder()) {
      const bool distinct = steps.rising == all_bits<N> - 1;
      pending = drop_unchanged(access, update, cells, index.at, distinct, old);
      if (pending == 0) return 0;
      if (!distinct) usable = pending;
    }
  }

  const std::uint64_t after_usable = usable & usable << 1;
  const std::uint64_t like_first = lanes_equal(cells.index, index.at[lowest_lane(pending)]) & pending;
  const int repeats = count_lanes((steps.same & after_usable) | like_first) - 1;
  if constexpr (most_lanes_in_block < T >> 1) {
    const std::uint64_t follows = steps.next & after_usable;
    if (count_lanes(follows) > 2 * repeats) {
      update_neighbours<Cells::stride>(access, update, cells.base, index.at, pending, follows, old.at);
      return 0;
    }
  }
  if constexpr (Cells::known == layout::any) {
    if constexpr (std::same_as<Op, op::add_t> && integer_lane<T>) {
      if (2 * count_lanes(steps.same & pending) >= count_lanes(pending) - 1) {
        add_runs(access, update, cells, index.at, ~steps.same & all_bits<N>).store(old.at);
        return 0;
      }
    }
    if (repeats > 0) return update_groups(access, update, cells, index.at, pending, repeats, old);
  }
  return pending;
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
