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

#include "wave/atomic/address_list.hpp"
#include "wave/atomic/cell_access.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// A division of the lanes that are on into blocks. U is the unsigned type of a cell.
template <class U>
struct blocks {
  static constexpr int sizes = std::bit_width(arch::widest_atomic / sizeof(U));

  std::uint64_t starts[sizes];  // starts[k]: the first lanes of the blocks of 2^k cells

  /// The first lanes of the blocks that hold any of `lanes`.
  WAVE_INLINE std::uint64_t holding(std::uint64_t lanes) const {
    std::uint64_t found = 0;
    for_each_register<sizes>([&](int k) WAVE_LAMBDA {
      found |= starts[k] & lanes;
      lanes |= lanes >> (1 << k);
    });
    return found;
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

/// Whether the lanes come in such short stretches that branching on each block's size would cost what it
/// saves.
WAVE_INLINE bool is_ragged(std::uint64_t on) {
  return 4 * count_lanes(on & ~(on << 1)) > count_lanes(on) + 2;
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

/// `next` is from steps_of, or `known_span`.
template <class U, class Addresses>
WAVE_INLINE blocks<U> find_blocks(Addresses at, std::uint64_t on, std::uint64_t next) {
  if (is_ragged(on)) return {{on}};
  if (next == known_span) {
    const std::uintptr_t start = span_start<U>(at, on);
    return divide_into_blocks<U>(on, on, [&](int cells) WAVE_LAMBDA {
      return ~std::uint64_t{0} / first_bits(cells) << (0 - start / sizeof(U)) % static_cast<unsigned>(cells);
    });
  }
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

/// Replaces `seen` by `updated` in the blocks that hold `lanes`, in lane order. It stops at a block that has
/// changed since, through another thread or an earlier lane, and returns the lanes that are then left.
template <class U, class Addresses>
WAVE_OUTLINE std::uint64_t replace_blocks(atomic_access access, Addresses at, std::uint64_t on,
                                          std::uint64_t next, std::uint64_t lanes, const U* seen,
                                          const U* updated) {
  const blocks<U> found = find_blocks<U>(at, on, next);
  for (const int lane : lanes_in{found.holding(lanes)}) {
    const bool replaced = found.at(lane, [&](auto word) WAVE_LAMBDA {
      using Word = decltype(word);
      word = read<Word>(reinterpret_cast<std::uintptr_t>(seen + lane));
      return access.compare_exchange(at[lane], word,
                                     read<Word>(reinterpret_cast<std::uintptr_t>(updated + lane)));
    });
    if (HWY_UNLIKELY(!replaced)) return lanes >> lane << lane;
  }
  return 0;
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
