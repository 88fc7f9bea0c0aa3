// Picks among the engine's paths for a wave whose addresses show a pattern. All call sites share this code.
#if defined(WAVE_ATOMIC_PATTERNS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_PATTERNS_HPP
#undef WAVE_ATOMIC_PATTERNS_HPP
#else
#define WAVE_ATOMIC_PATTERNS_HPP
#endif

#include <atomic>
#include <concepts>
#include <cstdint>

#include "wave/atomic/neighbours.hpp"
#include "wave/atomic/same_address.hpp"
#include "wave/atomic/spans.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <class Op, class T>
inline constexpr bool is_integer_add = std::same_as<Op, op::add_t>&& integer_lane<T>;

/// On Zen 5, one 16-byte compare-exchange costs more than two locked adds or exchanges.
template <class Op, class T>
inline constexpr bool gains_from_blocks = sizeof(T) < arch::widest_atomic &&
                                          !(sizeof(T) == 8 &&
                                            (is_integer_add<Op, T> || std::same_as<Op, op::exchange_t>));

/// Each of these runs what lanes it can, puts their old values in `old`, which starts as zeros, and returns
/// the lanes that are left for one read-modify-write each.
template <class Op, class T, class Addresses>
WAVE_OUTLINE std::uint64_t update_repeats(std::memory_order order, const update<Op, T> update, Addresses at,
                                          std::uint64_t on, std::uint64_t same, int repeats, T* old) {
  const atomic_access access(order);
  if constexpr (is_integer_add<Op, T>) {
    if (2 * count_lanes(same & on) >= count_lanes(on)) {
      add_runs(access, update.operand, at, on, ~same).store(old);
      return 0;
    }
  }
  return update_groups(access, update, at, on, repeats, old);
}

template <class Op, class T, class Addresses>
WAVE_OUTLINE std::uint64_t update_neighbours(std::memory_order order, const update<Op, T> update,
                                             Addresses at, std::uint64_t on, std::uint64_t next, T* old) {
  if constexpr (often_changes_nothing<Op>) {
    const auto writes = [&](int lane) WAVE_LAMBDA {
      return may_change(update.op, load_cell<T>(at[lane], std::memory_order_relaxed), update.operand[lane]);
    };
    // Scattered lanes that all write have nothing to gain, and the two ends are a fair sample.
    if ((next & on) == 0 && writes(lowest_lane(on)) && writes(highest_lane(on))) return on;
  }
  return update_blocks(order, update, at, on, next, old);
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
