// The engine's last resort: one read-modify-write for each lane.
#if defined(WAVE_ATOMIC_LANE_BY_LANE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_LANE_BY_LANE_HPP
#undef WAVE_ATOMIC_LANE_BY_LANE_HPP
#else
#define WAVE_ATOMIC_LANE_BY_LANE_HPP
#endif

#include <cstdint>

#include "wave/atomic/cell_access.hpp"
#include "wave/lanes/lookup.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// run(lane) replaces each of the lanes `pending` of `old`, lowest first.
template <class T, int N, class F>
WAVE_INLINE varying<T, N> collect_lanes(std::uint64_t pending, varying<T, N> old, const F& run) {
  if constexpr (register_count<T, N> <= 4 && !one_lane_target) {
    // Blending hides behind the locked instruction, while a vector load would wait for the last scalar store.
    using S = signed_of<T>;
    for (const int lane : lanes_in{pending}) old = blend(iota<S, N>() == lane, varying<T, N>(run(lane)), old);
    return old;
  } else {
    lane_array<T, N> spilled(old);
    for (const int lane : lanes_in{pending}) spilled.at[lane] = run(lane);
    return spilled.load();
  }
}

/// One read-modify-write for each lane of `pending`, whose old value replaces that lane of `old`.
template <class Op, class T, class Addresses, int N>
WAVE_INLINE varying<T, N> update_lanes(atomic_access access, const update<Op, T>& update, Addresses at,
                                       bool large, std::uint64_t pending, const varying<T, N>& old) {
  // On some CPUs a locked instruction waits out its cache miss alone.
  if (large) {
    for (const int lane : lanes_in{pending}) prefetch_line(at[lane]);
  }
  return collect_lanes(pending, old,
                       [&](int lane) WAVE_LAMBDA { return access.apply(update, at[lane], lane); });
}

/// Whether one instruction can bring any lane to the front.
template <class T, int N, class Register = register_t<unsigned_of<T>, N>>
inline constexpr bool picks_from_registers =
    register_count<T, N> == 1 ? has_permute<Register>
                              : register_count<T, N> == 2 && has_two_table_permute<Register>;

template <class T, int N>
WAVE_INLINE T pick_lane(const varying<T, N>& v, int lane) {
  using U = unsigned_of<T>;
  return reinterpret<T>(
      hn::GetLane(lookup<N>(reinterpret<U>(v), varying<U, N>(static_cast<U>(lane))).registers[0]));
}

/// The same for a few lanes, straight from their registers: the first locked instruction would wait for a
/// spill.
template <class Op, class T, class Cells, int N>
WAVE_INLINE varying<T, N> update_few_lanes(atomic_access access, Op op, const Cells& cells,
                                           const varying<T, N>& operand) {
  return collect_lanes(cells.on, varying<T, N>{}, [&](int lane) WAVE_LAMBDA {
    return access.apply(op, cells.address(pick_lane(cells.index, lane)), pick_lane(operand, lane));
  });
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
