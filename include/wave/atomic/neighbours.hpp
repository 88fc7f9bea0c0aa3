// The engine's path for neighbouring cells, as in spans and the rows of quads: one compare-exchange per
// aligned block. Blocks go in lane order, so an address that comes up twice needs no special care.
#if defined(WAVE_ATOMIC_NEIGHBOURS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_NEIGHBOURS_HPP
#undef WAVE_ATOMIC_NEIGHBOURS_HPP
#else
#define WAVE_ATOMIC_NEIGHBOURS_HPP
#endif

#include <cstddef>
#include <cstdint>

#include "wave/atomic/cell_access.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <class T>
inline constexpr int most_lanes_in_block = arch::widest_atomic / sizeof(T);

/// Updates the K cells from `address` at once. Gives up if other threads keep writing to the block.
template <int K, class Op, class T>
WAVE_INLINE bool update_block(atomic_access& access, const update<Op, T>& update, std::uintptr_t address,
                              int lane, T* old) {
  constexpr int most_attempts = 3;
  constexpr std::size_t bytes = K * sizeof(T);
  using word = std::conditional_t<bytes == 16, typename compiler_vector<std::uint64_t, 16>::type,
                                  unsigned_sized<bytes>>;
  const auto step = [&](word value) WAVE_LAMBDA { return update.template step_block<K>(value, lane); };
  word seen = atomic_access::load<word>(address);
  HWY_UNROLL(1)
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    if (HWY_LIKELY(access.try_replace(address, seen, step))) {
      __builtin_memcpy(static_cast<void*>(old + lane), &seen, bytes);
      return true;
    }
  }
  return false;
}

/// Updates the largest aligned block of at most K lanes around `lane`, and returns the lanes that it held.
template <int K, class Op, class T>
WAVE_INLINE std::uint64_t update_largest_block(atomic_access& access, const update<Op, T>& update,
                                               std::uintptr_t address, int lane, std::uint64_t follows,
                                               T* old) {
  if constexpr (K == 1) {
    old[lane] = access.apply(update, address, lane);
    return std::uint64_t{1} << lane;
  } else {
    const std::uintptr_t offset = address % (K * sizeof(T));
    // A block that would start before lane 0 wraps to the top, where too few lanes follow to pass the test.
    const int first = (lane - static_cast<int>(offset / sizeof(T))) & 63;
    const bool whole = (~(follows >> 1 >> first) & all_bits<K - 1>) == 0;
    if (whole && update_block<K>(access, update, address - offset, first, old)) return all_bits<K> << first;
    return update_largest_block<K / 2>(access, update, address, lane, follows, old);
  }
}

/// Updates the lanes of `pending`. `follows` holds the lanes whose cell comes right after that of the lane
/// before, where both may be updated. Lanes that are not pending can be, if that completes a block.
template <std::size_t Stride, class Op, class T, class Index>
WAVE_OUTLINE void update_neighbours(atomic_access access, const update<Op, T> update, std::uintptr_t base,
                                    const Index* index, std::uint64_t pending, std::uint64_t follows,
                                    T* old) {
  while (pending != 0) {
    const int lane = lowest_lane(pending);
    const std::uint64_t done = update_largest_block<most_lanes_in_block<T>>(
        access, update, base + index[lane] * Stride, lane, follows, old);
    pending &= ~done;
    // After a block gave up, its other lanes must not form it again around those that are done.
    follows &= ~(done << 1);
  }
}

/// Within each 16 lanes of 2x2 quads, the top row's lanes and then the bottom row's; or the way back.
template <int N, bool Back>
struct rows_rule {
  static constexpr int size = HWY_MIN(N, 16);
  static constexpr int at(int lane) {
    const int i = lane % size;
    constexpr int row = size / 2;
    return lane - i + (Back ? i / 4 * 2 + i % 2 + i / 2 % 2 * row : i % row / 2 * 4 + i % 2 + i / row * 2);
  }
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
