// The engine's path for spans, quads, and ops that often change nothing: read every cell, compute the whole
// wave at once, and write back with one compare-exchange per block that needs it.
#if defined(WAVE_ATOMIC_NEIGHBOURS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_NEIGHBOURS_HPP
#undef WAVE_ATOMIC_NEIGHBOURS_HPP
#else
#define WAVE_ATOMIC_NEIGHBOURS_HPP
#endif

#include <atomic>
#include <cstdint>

#include "wave/atomic/blocks.hpp"
#include "wave/atomic/snapshot.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// The lanes of `on` that share a cell with any of `lanes`, or more where that is cheaper.
template <class Addresses>
WAVE_OUTLINE std::uint64_t lanes_sharing(Addresses at, std::uint64_t lanes, std::uint64_t on) {
  if (4 * count_lanes(lanes) > 3 * count_lanes(on)) return on;
  const auto index = at.indices();
  if (((index > permute<previous_rule<Addresses::lanes>>(index)).bits() | 1) == all_bits<Addresses::lanes>)
    return lanes;
  mask<Addresses::lanes> shared;
  for (const int lane : lanes_in{lanes}) shared = shared | (index == at.index[lane]);
  return shared.bits() & on;
}

/// Puts the lanes' old values in `old`, and returns those that must run again, one at a time.
template <class Op, class T, class Addresses, int N = Addresses::lanes>
WAVE_INLINE std::uint64_t update_blocks(std::memory_order order, const update<Op, T>& update, Addresses at,
                                        std::uint64_t on, std::uint64_t next, T* old) {
  using U = unsigned_of<T>;
  using V = varying<T, N>;
  const bool may_drop = often_changes_nothing<Op> && atomic_access(order).may_reorder();
  if (may_drop) atomic_access::fence();

  V seen;
  if (wave_op<Op> && next == known_span && !may_drop) {
    // This read may tear, since it only guesses what each compare-exchange will find. It must not be
    // repeated.
    seen = V::load(reinterpret_cast<const T*>(span_start<T>(at, on)), lane_bits<N>(on));
    std::atomic_signal_fence(std::memory_order_seq_cst);
    seen.store(old);
  } else if (constexpr bool by_block = often_changes_nothing<Op> && can_read_span<U, N>;
             by_block && next == known_span && on == all_bits<N>) {
    if constexpr (by_block) seen = reinterpret<T>(read_span<U, N>(at[0]));
    seen.store(old);
  } else {
    read_cells<U>(at, on, reinterpret_cast<U*>(old));
    seen = V::load(old);
  }

  std::uint64_t writing = on;
  if constexpr (often_changes_nothing<Op>) {
    if (may_drop) {
      const mask<N> changing = may_change(update.op, seen, V::load(update.operand));
      if (!any_lane(changing)) return 0;  // known sooner than the bits
      writing &= changing.bits();
      if (writing == 0) return 0;
      // A lane that shares its cell with one that writes must see that write: min of {3, 5} on 4 gives {4,
      // 3}.
      if (next != known_span) writing = lanes_sharing(at, writing, on);
    }
  }
  const lane_array<U, N> updated(reinterpret<U>(update.step(seen, on)));
  return replace_blocks(atomic_access(order), at, on, next, writing, reinterpret_cast<const U*>(old),
                        updated.at);
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
