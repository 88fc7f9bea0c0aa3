// The engine's path for relaxed lanes on consecutive cells. It guesses the cells with one plain vector read
// and computes the whole wave at once. Each guess is then confirmed, by the compare-exchange that replaces
// its block or, where the lanes change nothing, by an atomic read.
#if defined(WAVE_ATOMIC_SPANS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_SPANS_HPP
#undef WAVE_ATOMIC_SPANS_HPP
#else
#define WAVE_ATOMIC_SPANS_HPP
#endif

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "wave/atomic/address_list.hpp"
#include "wave/atomic/blocks.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Replaces `seen` by `updated` in the blocks that hold a lane of `writing`, and checks that the other lanes'
/// cells hold `seen`. Returns the lanes for which `seen` was wrong; their cells are left alone.
template <class U>
WAVE_INLINE std::uint64_t confirm_span(address_run<sizeof(U)> at, std::uint64_t on, std::uint64_t writing,
                                       const U* seen, const U* updated) {
  constexpr int largest = blocks<U>::sizes - 1;
  const blocks<U> found = divide_into_blocks<U>(on, on, [&](int cells) WAVE_LAMBDA {
    return ~std::uint64_t{0} / first_bits(cells) << (0 - at.base / sizeof(U)) % static_cast<unsigned>(cells);
  });
  atomic_access access(std::memory_order_relaxed);
  std::uint64_t wrong = 0;
  std::uint64_t unwritten = on;

  // No two lanes share a cell, so blocks can go by size, which spares each a branch on its own.
  found.for_each_size(writing, [&](auto word, std::uint64_t starts) WAVE_LAMBDA {
    using Word = decltype(word);
    constexpr std::uint64_t block = all_bits<bit_width<Word> / bit_width<U>>;
    unwritten &= ~(starts * block);
    for (const int lane : lanes_in{starts}) {
      word = word_at<Word>(seen + lane);
      if (HWY_UNLIKELY(!access.compare_exchange(at[lane], word, word_at<Word>(updated + lane))))
        wrong |= block << lane;
    }
  });
  if (unwritten == 0) return wrong;

  // A compare-exchange has served as the fence, if there was one.
  if (unwritten == on) access.fence();
  using Word = word<sizeof(U) << largest>;
  const std::uint64_t whole = found.starts[largest] & unwritten;
  Word whole_difference{};
  for (const int lane : lanes_in{whole})
    whole_difference |= access.load<Word>(at[lane]) ^ word_at<Word>(seen + lane);
  std::uint64_t difference = fold_word(whole_difference);
  for (const int lane : lanes_in{unwritten & ~(whole * all_bits<1 << largest>)})
    difference |= static_cast<U>(access.load<U>(at[lane]) ^ word_at<U>(seen + lane));
  return difference == 0 ? wrong : wrong | unwritten;
}

/// Puts the lanes' old values in `old`, and returns those that must run again, one at a time.
template <int N, class Op, class T>
WAVE_OUTLINE std::uint64_t update_span(const update<Op, T> update, address_run<sizeof(T)> at,
                                       std::uint64_t on, T* old) {
  using U = unsigned_of<T>;
  using V = varying<T, N>;
  V seen;
  if constexpr (wave_op<Op> || std::same_as<Op, exchange_if<T>>) {
    prefetch_span<N * sizeof(T)>(at[lowest_lane(on)], at[highest_lane(on)]);  // masked loads miss slowly
    seen = on == all_bits<N> ? V::load(reinterpret_cast<const T*>(at.base)) : load_masked<V>(at.base, on);
    // Otherwise the compiler may read again, and get other values.
    std::atomic_signal_fence(std::memory_order_seq_cst);
    seen.store(old);
  } else {
    // A user's callable must not see a torn value.
    seen.store(old);
    for (const int lane : lanes_in{on}) old[lane] = load_cell<T>(at[lane], std::memory_order_relaxed);
    seen = V::load(old);
  }
  std::uint64_t writing = on;
  lane_array<U, N> updated;
  if constexpr (often_changes_nothing<Op>) {
    const V operand = V::load(update.operand);
    const mask<N> changing = may_change(update.op, seen, operand);
    writing &= changing.bits();
    if (writing != 0) reinterpret<U>(combine_changing(update.op, seen, operand, changing)).store(updated.at);
  } else {
    reinterpret<U>(update.step(seen, on)).store(updated.at);
  }
  return confirm_span(at, on, writing, reinterpret_cast<const U*>(old), updated.at);
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
