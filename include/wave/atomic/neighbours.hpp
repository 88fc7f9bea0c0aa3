// The engine's path for quads and other short stretches of neighbours, and for ops that often change nothing:
// read every cell, compute the whole wave at once, and write back, in lane order, each block that needs it.
#if defined(WAVE_ATOMIC_NEIGHBOURS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_NEIGHBOURS_HPP
#undef WAVE_ATOMIC_NEIGHBOURS_HPP
#else
#define WAVE_ATOMIC_NEIGHBOURS_HPP
#endif

#include <atomic>
#include <cstdint>

#include "wave/atomic/address_list.hpp"
#include "wave/atomic/blocks.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Whether the lanes come in such short stretches that branching on each block's size would cost what it
/// saves.
WAVE_INLINE bool is_ragged(std::uint64_t on) {
  return 4 * count_lanes(on & ~(on << 1)) > count_lanes(on) + 2;
}

/// `next` is from steps_of.
template <class U, class Addresses>
WAVE_INLINE blocks<U> find_blocks(Addresses at, std::uint64_t on, std::uint64_t next) {
  if (is_ragged(on)) return {{on}};
  using Index = typename Addresses::index_type;
  const auto index = at.indices();
  const std::uint64_t wrapped = (index < Index{sizeof(U) / Addresses::stride}).bits();
  return divide_into_blocks<U>(on, next & ~wrapped, [&](int cells) WAVE_LAMBDA {
    // Lanes follow each other only if the stride divides a cell, and then it divides their base too.
    const auto below =
        static_cast<Index>(static_cast<std::size_t>(cells) * sizeof(U) / Addresses::stride - 1);
    return ((index & below) == static_cast<Index>((0 - at.base / Addresses::stride) & below)).bits();
  });
}

/// Puts the value of each lane's cell in `seen`.
template <class U, class Addresses>
WAVE_OUTLINE void read_cells(Addresses at, std::uint64_t on, typename aliased<U>::type* seen) {
  for_each_lane<Addresses::lanes>(
      on, [&](int lane) WAVE_LAMBDA { seen[lane] = atomic_access::load<U>(at[lane]); });
}

/// Replaces `seen` by `updated` in the blocks that hold `lanes`, in lane order. It stops at a block that has
/// changed since, through another thread or an earlier lane, and returns the lanes that are then left.
template <class U, class Addresses>
WAVE_OUTLINE std::uint64_t replace_blocks(atomic_access access, Addresses at, std::uint64_t on,
                                          std::uint64_t next, std::uint64_t lanes, const U* seen,
                                          const U* updated) {
  const blocks<U> found = find_blocks<U>(at, on, next);
  std::uint64_t starts = 0;
  found.for_each_size(lanes, [&](auto, std::uint64_t of_size) WAVE_LAMBDA { starts |= of_size; });
  for (const int lane : lanes_in{starts}) {
    const bool replaced = found.at(lane, [&](auto word) WAVE_LAMBDA {
      using Word = decltype(word);
      word = word_at<Word>(seen + lane);
      return access.compare_exchange(at[lane], word, word_at<Word>(updated + lane));
    });
    if (HWY_UNLIKELY(!replaced)) return lanes >> lane << lane;
  }
  return 0;
}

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

  read_cells<U>(at, on, reinterpret_cast<U*>(old));
  const V seen = V::load(old);

  std::uint64_t writing = on;
  if constexpr (often_changes_nothing<Op>) {
    if (may_drop) {
      const mask<N> changing = may_change(update.op, seen, V::load(update.operand));
      if (!any_lane(changing)) return 0;  // known sooner than the bits
      writing &= changing.bits();
      if (writing == 0) return 0;
      // A lane that shares its cell with one that writes must see that write: min of {3, 5} on 4 gives {4,
      // 3}.
      writing = lanes_sharing(at, writing, on);
    }
  }
  const lane_array<U, N> updated(reinterpret<U>(update.step(seen, on)));
  return replace_blocks(atomic_access(order), at, on, next, writing, reinterpret_cast<const U*>(old),
                        updated.at);
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
