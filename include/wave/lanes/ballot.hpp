// Questions about the bits of a ballot, and the masks of the lanes around each lane. Bits from N up are
// ignored.
#if defined(WAVE_LANES_BALLOT_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_BALLOT_HPP
#undef WAVE_LANES_BALLOT_HPP
#else
#define WAVE_LANES_BALLOT_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/lanes/mbcnt.hpp"
#include "wave/lanes/shuffle.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

/// The mask whose ballot is `bits`.
template <int N>
WAVE_INLINE mask<N> inverse_ballot(std::uint64_t bits) {
  return mask<N>::from_bits(bits);
}

/// Bit `lane`, or false if there is no such lane.
template <int N, std::integral I>
WAVE_INLINE bool ballot_bit_extract(std::uint64_t bits, I lane) {
  return lane_bits<N>(bits)[lane];
}

/// The same where each lane asks for its own bit.
template <detail::integer_lanes I>
WAVE_INLINE auto ballot_bit_extract(std::uint64_t bits, const I& lanes) {
  constexpr int wave_size = detail::call<I>::lanes;
  const auto lane = detail::resize<std::uint32_t>(from(lanes));
  constexpr detail::tag<std::uint32_t, wave_size> d;
  const auto found = detail::gather_masks<std::uint32_t, wave_size>([&](int r) WAVE_LAMBDA {
    auto word = hn::Set(d, static_cast<std::uint32_t>(bits));
    if constexpr (wave_size > 32) {
      word =
          detail::choose<32>(d, lane.registers[r], hn::Set(d, static_cast<std::uint32_t>(bits >> 32)), word);
    }
    return hn::TestBit(hn::Shr(word, hn::And(lane.registers[r], hn::Set(d, 31))), hn::Set(d, 1));
  });
  return detail::call<I>::answer(detail::below<wave_size>(from(lanes)) & found);
}

template <int N>
WAVE_INLINE std::uint32_t ballot_bit_count(std::uint64_t bits) {
  return static_cast<std::uint32_t>(detail::count_lanes(bits & detail::all_bits<N>));
}

/// Lane i counts the bits below i.
template <int N>
WAVE_INLINE varying<std::uint32_t, N> ballot_exclusive_bit_count(std::uint64_t bits) {
  return mbcnt<N>(bits);
}

/// Lane i counts the bits up to and including i.
template <int N>
WAVE_INLINE varying<std::uint32_t, N> ballot_inclusive_bit_count(std::uint64_t bits) {
  return mbcnt<N>(bits >> 1, static_cast<std::uint32_t>(bits & 1));
}

/// The lowest set lane, or ~0u, which is out of range everywhere, if there is none.
template <int N>
WAVE_INLINE std::uint32_t ballot_find_lsb(std::uint64_t bits) {
  bits &= detail::all_bits<N>;
  return static_cast<std::uint32_t>(bits == 0 ? -1 : detail::lowest_lane(bits));
}

/// The highest set lane, or ~0u.
template <int N>
WAVE_INLINE std::uint32_t ballot_find_msb(std::uint64_t bits) {
  bits &= detail::all_bits<N>;
  return static_cast<std::uint32_t>(bits == 0 ? -1 : detail::highest_lane(bits));
}

namespace detail {

template <int N, bool Below, bool Own, bool Above>
struct lanemask_rule {
  static constexpr std::uint64_t at(int lane) {
    return (Below ? first_bits(lane) : 0) | (Own ? std::uint64_t{1} << lane : 0) |
           (Above ? all_bits<N> & ~first_bits(lane + 1) : 0);
  }
};

template <int N, bool Below, bool Own, bool Above>
WAVE_INLINE varying<std::uint64_t, N> lanemask() {
  return constant<std::uint64_t, N, lanemask_rule<N, Below, Own, Above>>();
}

}  // namespace detail

/// In lane i, the bits of the lanes that are equal to, less than, ... i.
template <int N = native_lanes>
WAVE_INLINE varying<std::uint64_t, N> lanemask_eq() {
  return detail::lanemask<N, false, true, false>();
}

template <int N = native_lanes>
WAVE_INLINE varying<std::uint64_t, N> lanemask_lt() {
  return detail::lanemask<N, true, false, false>();
}

template <int N = native_lanes>
WAVE_INLINE varying<std::uint64_t, N> lanemask_le() {
  return detail::lanemask<N, true, true, false>();
}

template <int N = native_lanes>
WAVE_INLINE varying<std::uint64_t, N> lanemask_gt() {
  return detail::lanemask<N, false, false, true>();
}

template <int N = native_lanes>
WAVE_INLINE varying<std::uint64_t, N> lanemask_ge() {
  return detail::lanemask<N, false, true, true>();
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
