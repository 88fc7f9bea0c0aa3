// Aligned blocks of neighbouring cells, which one instruction can replace. Nothing here depends on the
// op, so all ops share the code.
#if defined(WAVE_ATOMIC_BLOCKS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_BLOCKS_HPP
#undef WAVE_ATOMIC_BLOCKS_HPP
#else
#define WAVE_ATOMIC_BLOCKS_HPP
#endif

#include <bit>
#include <cstddef>
#include <cstdint>

#include "wave/atomic/cell_access.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// A division of the lanes that are on into blocks. U is the unsigned type of a cell.
template <class U>
struct blocks {
  static constexpr int sizes = std::bit_width(arch::widest_atomic / sizeof(U));

  std::uint64_t starts[sizes];  // starts[k]: the first lanes of the blocks of 2^k cells

  /// Calls use(word, first lanes) for each size, with the blocks that hold any of `lanes` and a word as wide.
  template <int K = 0, class F>
  WAVE_INLINE void for_each_size(std::uint64_t lanes, const F& use) const {
    if constexpr (K + 1 < sizes) for_each_size<K + 1>(lanes | lanes >> (1 << K), use);
    use(word<sizeof(U) << K>{}, starts[K] & lanes);
  }

  /// Returns use(word), where the word is as wide as the block that starts at `lane`.
  template <int K = sizes - 1, class F>
  WAVE_INLINE auto at(int lane, const F& use) const {
    if constexpr (K > 0) {
      if ((starts[K] >> lane & 1) == 0) return at<K - 1>(lane, use);
    }
    return use(word<sizeof(U) << K>{});
  }
};

template <class Word, class U>
WAVE_INLINE Word word_at(const U* lanes) {
  return read<Word>(reinterpret_cast<std::uintptr_t>(lanes));
}

/// 0 only if the word is.
template <class Word>
WAVE_INLINE std::uint64_t fold_word(Word bits) {
  if constexpr (sizeof(Word) == 16) {
    return bits[0] | bits[1];
  } else {
    return bits;
  }
}

/// `follows` holds the lanes whose cell comes right after that of the lane before. aligned(cells) gives the
/// lanes at which a block of so many cells could start.
template <class U, class F>
WAVE_INLINE blocks<U> divide_into_blocks(std::uint64_t on, std::uint64_t follows, const F& aligned) {
  blocks<U> found{{on}};
  constexpr int largest = blocks<U>::sizes - 1;
  for_each_register<largest>([&](int k) WAVE_LAMBDA {
    const int half = 1 << k;
    found.starts[k + 1] = found.starts[k] & (found.starts[k] & follows) >> half & aligned(2 * half);
    found.starts[k] &= ~(found.starts[k + 1] | found.starts[k + 1] << half);
  });
  return found;
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
