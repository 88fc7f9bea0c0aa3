// Packing the active lanes together, and spreading them out again.
#if defined(WAVE_LANES_COMPRESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_COMPRESS_HPP
#undef WAVE_LANES_COMPRESS_HPP
#else
#define WAVE_LANES_COMPRESS_HPP
#endif

#include <cstdint>

#include "wave/lanes/mbcnt.hpp"
#include "wave/lanes/uniform_move.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

template <class U, int N>
inline constexpr bool has_compress = requires(register_t<U, N> v, register_mask_t<U, N> on) {
  arch::compress(v, on);
};

/// Packs Size lanes, of which those outside `bits` hold 0.
template <class U, int Size>
WAVE_INLINE varying<U, Size> packed_piece(const varying<U, Size>& v, std::uint64_t bits) {
  if constexpr (has_compress<U, Size>) {
    return varying<U, Size>(from_registers{}, arch::compress(v.registers[0], mask_of(tag<U, Size>{}, bits)));
  } else {
    return lookup<Size>(v, table_row<U, Size>(byte_orders, bits));
  }
}

template <class U, int N>
inline constexpr int packing_lanes = HWY_MIN((register_lanes<U, N>), (has_compress<U, N> ? 64 : 8));

/// Puts the active lanes at the start of `out`, and returns how many there are. Any later lane that it writes
/// gets 0 or the value of an inactive lane.
template <class U, int N>
WAVE_INLINE int pack_into(lane_array<U, N>& out, const varying<U, N>& v, const mask<N>& on) {
  constexpr int size = packing_lanes<U, N>;
  const lane_array<U, N> pieces(v);
  const std::uint64_t all = on.bits();
  int count = 0;
  for_each_register<N / size>([&](int piece) WAVE_LAMBDA {
    std::uint64_t bits = all >> (piece * size) & all_bits<size>;
    if constexpr (size == register_lanes<std::uint32_t, N>) bits = bits_from<size>(on, piece * size);
    packed_piece(varying<U, size>::load(pieces.at + piece * size), bits).store(out.at + count);
    count += count_lanes(bits);
  });
  return count;
}

/// The active lanes, then zeros. Loading pieces that were stored to overlap stalls, so two pieces are joined
/// in registers. For more, that costs as much as the stall.
template <class U, int N>
WAVE_INLINE varying<U, N> packed(const varying<U, N>& v, const mask<N>& on) {
  const auto kept = has_compress<U, N> ? v : keep(on, v);
  if constexpr (packing_lanes<U, N> == N) {
    return packed_piece(kept, on.bits());
  } else if constexpr (2 * packing_lanes<U, N> == N && arch::has_byte_lookup) {
    const std::uint64_t low_bits = on.bits() & all_bits<N / 2>;
    const varying<U, N / 2> none = 0;
    const auto low = concat(packed_piece(lower_half(kept), low_bits), none);
    const auto high = concat(packed_piece(upper_half(kept), on.bits() >> (N / 2)), none);
    return low | rotated<N>(high, -count_lanes(low_bits));
  } else {
    lane_array<U, N> out(varying<U, N>(0));
    pack_into(out, kept, on);
    return out.load();
  }
}

/// Each active lane gets the next of v's lanes, and the others 0.
template <class U, int N>
WAVE_INLINE varying<U, N> spread(const varying<U, N>& v, const mask<N>& on) {
  constexpr tag<U, N> d;
  constexpr int lanes = register_lanes<U, N>;
  if constexpr (!has_compress<U, N> &&
                (sizeof(U) < 4 || lanes == N || lanes <= 2 || looks_up_words<U, N, N>)) {
    return keep(on, lookup<N>(v, mbcnt(on)));
  } else {
    // A register's sources lie in two neighbouring registers. Loading across both would stall.
    using one_register = varying<U, lanes>;
    using numbers = varying<signed_of<U>, lanes>;
    const std::uint64_t all = on.bits();
    const auto masks = register_masks<U>(on);
    const lane_array<U, N> source(v);
    return build<varying<U, N>>([&](int r) WAVE_LAMBDA {
      const int used = count_lanes(all & first_bits(r * lanes));
      const numbers skipped = used % lanes;
      const auto lane = iota<signed_of<U>, lanes>();
      const auto low = one_register::load(source.at + (used & -lanes));
      const auto high = one_register::load(source.at + ((used + lanes - 1) & -lanes));
      if constexpr (has_compress<U, N>) {
        const auto index = hn::BitCast(d, (lane + skipped).registers[0]);
        return arch::expand(
            r == 0 ? v.registers[0] : arch::permute(low.registers[0], high.registers[0], index), masks(r));
      } else {
        const auto rank = table_row<signed_of<U>, lanes>(byte_ranks, all >> (r * lanes) & all_bits<lanes>);
        const auto next = lookup<lanes>(r == 0 ? low : where_less(lane, skipped, high, low), rank + skipped);
        return hn::IfThenElseZero(masks(r), next.registers[0]);
      }
    });
  }
}

}  // namespace detail

/// The active lanes' values in lanes 0, 1, ..., then zeros.
///
///     compress({3, 1, 4, 5}, {0, 1, 0, 1}) returns {1, 5, 0, 0}
template <value_argument V, mask_argument M>
WAVE_INLINE auto compress(const V& v, const M& active) {
  using call = detail::call<V, M>;
  using T = detail::value_of<V>;
  const auto bits = detail::reinterpret<detail::unsigned_of<T>>(call::values(v));
  return call::answer(detail::reinterpret<T>(detail::packed(bits, call::flags(active))));
}

/// The inverse: v's lanes 0, 1, ... go to the active lanes.
///
///     expand({3, 1, 4, 5}, {0, 1, 0, 1}) returns {0, 3, 0, 1}
template <value_argument V, mask_argument M>
WAVE_INLINE auto expand(const V& v, const M& active) {
  using call = detail::call<V, M>;
  using T = detail::value_of<V>;
  const auto bits = detail::reinterpret<detail::unsigned_of<T>>(call::values(v));
  return call::answer(detail::reinterpret<T>(detail::spread(bits, call::flags(active))));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
