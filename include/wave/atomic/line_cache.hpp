// The directory of an accumulator's cache: which lines of shared memory have a private stand-in, and whether
// that is paying.
#if defined(WAVE_ATOMIC_LINE_CACHE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_LINE_CACHE_HPP
#undef WAVE_ATOMIC_LINE_CACHE_HPP
#else
#define WAVE_ATOMIC_LINE_CACHE_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <utility>

#include "wave/arch/target.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// A direct-mapped cache's tags. A line's number is its address / line_bytes, so 0 stands for none.
struct line_directory {
  static constexpr std::size_t bytes_per_slot = sizeof(std::uintptr_t) + sizeof(std::uint32_t);

  std::uintptr_t* resident = nullptr;
  std::uint32_t* last_missed = nullptr;
  int bits = 0;  // there are 2^bits slots, and at least two

  WAVE_INLINE std::size_t slots() const { return std::size_t{1} << bits; }

  /// Fibonacci hashing spreads rows that lie a power of two apart, here and in the CPU's own caches.
  WAVE_INLINE std::size_t slot_of(std::uintptr_t line) const {
    return std::uint64_t{line} * 0x9E3779B97F4A7C15 >> (64 - bits);
  }

  /// A line moves in when it misses twice running, which keeps out those that are used once.
  WAVE_INLINE bool admits(std::size_t slot, std::uintptr_t line) const {
    return std::exchange(last_missed[slot], static_cast<std::uint32_t>(line)) ==
           static_cast<std::uint32_t>(line);
  }

  WAVE_INLINE void clear() const { __builtin_memset(resident, 0, slots() * bytes_per_slot); }
};

/// Decides when a cache is worth its lookups. After a trial with few hits it rests, twice as long each time.
class cache_trials {
 public:
  static constexpr std::int64_t trial_lanes = 1 << 13;

  std::int64_t hits = 0;
  std::int64_t moves = 0;  // lines that moved in, and will have to be written out

  /// Ends a trial. Returns how many lanes to rest for.
  WAVE_INLINE std::int64_t verdict() {
    constexpr std::int64_t hits_per_move = 4;
    constexpr std::int64_t longest_rest = 64 * trial_lanes;
    constexpr std::int64_t lookups_per_hit = 3;  // a hit saves about what three lookups cost
    const bool paid = hits >= hits_per_move * moves + trial_lanes / lookups_per_hit;
    rest_ = paid ? 0 : HWY_MIN(2 * rest_ + 2 * trial_lanes, longest_rest);
    hits = moves = 0;
    return rest_;
  }

 private:
  std::int64_t rest_ = 0;
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
