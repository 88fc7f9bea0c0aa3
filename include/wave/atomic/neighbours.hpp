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
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    if (HWY_LIKELY(access.try_replace(address, seen, step))) {
      __builtin_memcpy(static_cast<void*>(old + lane), &seen, bytes);
      return true;
    }
  }
  return false;
}

/// Updates the largest aligned block of at most K lanes that starts at `lane`, and returns its size.
/// Bit i of `follows` says that lane + i + 1 is on and names the cell after that of lane + i.
template <int K, class Op, class T>
WAVE_INLINE int update_largest_block(atomic_access& access, const update<Op, T>& update,
                                     std::uintptr_t address, int lane, std::uint64_t follows, T* old) {
  if constexpr (K == 1) {
    old[lane] = access.apply(update, address, lane);
    return 1;
  } else {
    const bool whole = ((address % (K * sizeof(T))) | (~follows & all_bits<K - 1>)) == 0;
    if (whole && update_block<K>(access, update, address, lane, old)) return K;
    return update_largest_block<K / 2>(access, update, address, lane, follows, old);
  }
}

/// `follows` holds the lanes of `on` whose cell comes right after that of the lane before, which is on too.
template <std::size_t Stride, class Op, class T, class Index>
WAVE_OUTLINE void update_neighbours(std::memory_order order, const update<Op, T> update, std::uintptr_t base,
                                    const Index* index, std::uint64_t on, std::uint64_t follows, T* old) {
  atomic_access access(order);
  while (on != 0) {
    const int lane = lowest_lane(on);
    const int done = update_largest_block<most_lanes_in_block<T>>(access, update, base + index[lane] * Stride,
                                                                  lane, follows >> 1 >> lane, old);
    on ^= first_bits(done) << lane;
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
