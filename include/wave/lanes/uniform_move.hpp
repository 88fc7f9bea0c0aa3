// Moves lanes by a run-time pattern that is the same for the whole wave. Each is a move within registers and
// a move of whole registers, so unlike a lookup it takes time in proportion to N.
#if defined(WAVE_LANES_UNIFORM_MOVE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_UNIFORM_MOVE_HPP
#undef WAVE_LANES_UNIFORM_MOVE_HPP
#else
#define WAVE_LANES_UNIFORM_MOVE_HPP
#endif

#include "wave/lanes/lookup.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// How many of C lanes one lookup should cover.
template <class U, int N, int C>
inline constexpr int piece_lanes = HWY_MIN(
    C, (table_lanes<U, N> * (C == 2 * table_lanes<U, N> && has_two_table_permute<register_t<U, N>> ? 2 : 1)));

/// The Size lanes from lane i come from lane source(i). Each load lies within one store, so none stalls.
template <int Size, class U, int N, class F>
WAVE_INLINE varying<U, N> pick_pieces(const varying<U, N>& v, const F& source) {
  const lane_array<U, N> spilled(v);
  if constexpr (Size == register_lanes<U, N>) {
    return build<varying<U, N>>(
        [&](int r) WAVE_LAMBDA { return load_register(tag<U, N>{}, spilled.at + source(r * Size)); });
  } else {
    return join<U, N, Size>([&](int first)
                                WAVE_LAMBDA { return varying<U, Size>::load(spilled.at + source(first)); });
  }
}

/// Within each run of C, lane i reads (i & kept) ^ flipped.
template <int C, class T, int N>
WAVE_INLINE varying<T, N> swizzled(const varying<T, N>& v, int kept, int flipped) {
  using U = unsigned_of<T>;
  constexpr int size = piece_lanes<U, N, C>;
  const auto within = lookup<size>(reinterpret<U>(v), (iota<U, N, size>() & kept) ^ flipped);
  if constexpr (size == C) {
    return reinterpret<T>(within);
  } else {
    return reinterpret<T>(pick_pieces<size>(within, [&](int first) WAVE_LAMBDA {
      return first / C * C + (((first & kept) ^ flipped) & (C - size));
    }));
  }
}

template <int C, int By>
struct rotate_rule {
  static constexpr int at(int lane) { return lane / C * C + (lane + By) % C; }
};

/// Within each run of C, lane i reads (i + by) % C.
template <int C, class T, int N>
WAVE_INLINE varying<T, N> rotated(const varying<T, N>& v, int by) {
  using U = unsigned_of<T>;
  using S = signed_of<T>;
  constexpr int size = piece_lanes<U, N, C>;
  const auto source = iota<S, N, size>() + (by & (size - 1));
  const auto within = lookup<size>(reinterpret<U>(v), source);
  if constexpr (size == C) {
    return reinterpret<T>(within);
  } else {
    const auto picked = pick_pieces<size>(
        within, [&](int first) WAVE_LAMBDA { return first / C * C + ((first + by) & (C - size)); });
    return reinterpret<T>(
        where_less(source, varying<S, N>(size), picked, permute<rotate_rule<C, size>>(picked)));
  }
}

/// The register of v, from Count that start at `first`, that holds lane `lane`.
template <int Count, class U, int N>
WAVE_INLINE register_t<U, N> register_with(const varying<U, N>& v, int first, register_t<U, N> lane) {
  if constexpr (Count == 1) {
    return v.registers[first];
  } else {
    return choose<Count / 2 * register_lanes<U, N>>(tag<U, N>{}, lane,
                                                    register_with<Count / 2>(v, first + Count / 2, lane),
                                                    register_with<Count / 2>(v, first, lane));
  }
}

/// v[lane] in every lane, or 0 if there is no such lane. Blends find the register, as storing them all would
/// take longer, unless the lookup within it takes several instructions.
template <class T, int N, class I>
WAVE_INLINE varying<T, N> lane_everywhere(const varying<T, N>& v, I lane) {
  using U = unsigned_of<T>;
  using one_register = varying<U, register_lanes<U, N>>;
  if constexpr (arch::has_byte_lookup && table_lanes<U, N> == register_lanes<U, N>) {
    if (!__builtin_constant_p(lane)) {
      if (HWY_UNLIKELY(!is_lane<N>(lane))) return varying<T, N>(0);
      const one_register number(static_cast<U>(lane));
      const one_register holder(
          from_registers{}, register_with<register_count<U, N>>(reinterpret<U>(v), 0, number.registers[0]));
      const auto found = reinterpret<T>(lookup<one_register::lanes>(holder, number));
      return build<varying<T, N>>([&](int) WAVE_LAMBDA { return found.registers[0]; });
    }
  }
  return v[lane];
}

/// v, or 0 in every lane.
template <class T, int N>
WAVE_INLINE varying<T, N> keep_if(bool condition, const varying<T, N>& v) {
  return reinterpret<T>(reinterpret<unsigned_of<T>>(v) & -int{condition});
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
