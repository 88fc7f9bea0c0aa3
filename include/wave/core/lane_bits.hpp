// Sets of lanes as plain bits: lane i is bit i.
#pragma once

#include <concepts>
#include <cstdint>

#include "wave/arch/config.hpp"

namespace wave {
namespace common_detail {

/// Lanes 0 to count - 1, for a count from 0 to 64.
WAVE_ANY_TARGET constexpr std::uint64_t first_bits(int count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

template <int N>
inline constexpr std::uint64_t all_bits = first_bits(N);

/// The first lane of every aligned run of C.
template <int C>
inline constexpr std::uint64_t cluster_starts = ~std::uint64_t{0} / all_bits<C>;

inline constexpr auto single_bits = [] {
  struct {
    std::uint32_t at[32];
  } table{};
  for (int bit = 0; bit < 32; ++bit) table.at[bit] = std::uint32_t{1} << bit;
  return table;
}();

WAVE_ANY_TARGET constexpr int count_lanes(std::uint64_t bits) { return __builtin_popcountll(bits); }

/// These two need at least one lane.
WAVE_ANY_TARGET constexpr int lowest_lane(std::uint64_t bits) { return __builtin_ctzll(bits); }
WAVE_ANY_TARGET constexpr int highest_lane(std::uint64_t bits) { return 63 - __builtin_clzll(bits); }

WAVE_ANY_TARGET constexpr std::uint64_t lowest_bit(std::uint64_t bits) { return bits & (0 - bits); }

/// Whether `lane` is one of 0 to N - 1.
template <int N, std::integral I>
WAVE_ANY_TARGET constexpr bool is_lane(I lane) {
  return static_cast<std::uint64_t>(lane) < N;
}

/// for (int lane : lanes_in{bits}) visits the set bits, lowest first.
struct lanes_in {
  std::uint64_t bits;

  struct done {};
  WAVE_ANY_TARGET constexpr lanes_in begin() const { return *this; }
  WAVE_ANY_TARGET static constexpr done end() { return {}; }
  WAVE_ANY_TARGET constexpr bool operator!=(done) const { return bits != 0; }
  WAVE_ANY_TARGET constexpr int operator*() const { return lowest_lane(bits); }
  WAVE_ANY_TARGET constexpr void operator++() { bits &= bits - 1; }
};

}  // namespace common_detail

/// The default `active` argument. Pass it to reach a later argument: atomic_add(ref, v, all_lanes, order).
struct all_lanes_t {};
inline constexpr all_lanes_t all_lanes{};

/// A mask that belongs to no target, for calls that have no vector argument to take a target from.
/// It goes wherever a mask<N> does.
template <int N>
class lane_bits {
 public:
  WAVE_ANY_TARGET constexpr explicit lane_bits(std::uint64_t bits)
      : bits_(bits & common_detail::all_bits<N>) {}

  WAVE_ANY_TARGET constexpr std::uint64_t bits() const { return bits_; }

  template <std::integral I>
  WAVE_ANY_TARGET constexpr bool operator[](I lane) const {
    return common_detail::is_lane<N>(lane) && (bits_ >> lane & 1) != 0;
  }

  WAVE_ANY_TARGET constexpr lane_bits operator~() const { return lane_bits(~bits_); }
  WAVE_ANY_TARGET constexpr lane_bits operator&(lane_bits other) const {
    return lane_bits(bits_ & other.bits_);
  }
  WAVE_ANY_TARGET constexpr lane_bits operator|(lane_bits other) const {
    return lane_bits(bits_ | other.bits_);
  }
  WAVE_ANY_TARGET constexpr lane_bits operator^(lane_bits other) const {
    return lane_bits(bits_ ^ other.bits_);
  }

 private:
  std::uint64_t bits_;
};

}  // namespace wave
