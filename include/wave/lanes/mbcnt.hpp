// mbcnt: how many set bits lie below each lane. The mask is data, so every lane gets a count.
#if defined(WAVE_LANES_MBCNT_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_MBCNT_HPP
#undef WAVE_LANES_MBCNT_HPP
#else
#define WAVE_LANES_MBCNT_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/core/math.hpp"
#include "wave/lanes/byte_tables.hpp"
#include "wave/lanes/scan.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

/// Bit j is set if lane j is below this one, counting from the start of its word and only in its run of C.
template <int C, int Word>
struct below_rule {
  static constexpr std::uint64_t at(int lane) {
    return first_bits(lane % Word) & ~first_bits(lane % Word / C * C);
  }
};

/// The row for a mask of up to eight lanes.
template <class U, int N>
WAVE_INLINE varying<U, N> table_row(const byte_table& table, std::uint64_t bits) {
  const auto bytes = varying<std::uint8_t, N>::load(table.at[bits]);
  if constexpr (sizeof(U) >= 4 && register_count<std::uint32_t, N> == 1) {
    return resize<U>(varying<std::uint32_t, N>(from_registers{},
                                               hn::PromoteTo(tag<std::uint32_t, N>{}, bytes.registers[0])));
  } else {
    return resize<U>(bytes);
  }
}

/// Count bits from lane `first`, which is a multiple of Count. Only the registers that hold them are read.
template <int Count, int N>
WAVE_INLINE std::uint64_t bits_from(const mask<N>& m, int first) {
  constexpr int lanes = register_lanes<std::uint32_t, N>;
  return build<mask<Count>>([&](int r) WAVE_LAMBDA { return m.registers[first / lanes + r]; }).bits();
}

template <int Count, int N>
WAVE_INLINE std::uint64_t bits_from(lane_bits<N> m, int first) {
  return m.bits() >> first & all_bits<Count>;
}

/// Counts within runs of C lanes. M is a mask<N> or lane_bits<N>.
template <int C, int N, class M>
WAVE_INLINE varying<std::uint32_t, N> ranks(const M& m) {
  using U = std::uint32_t;
  constexpr tag<U, N> d;
  constexpr int lanes = register_lanes<U, N>;
  if constexpr (has_popcount<register_t<U, N>>) {
    constexpr int word = HWY_MAX(lanes, HWY_MIN(C, 32));
    const auto below = constant<U, N, below_rule<C, word>>();
    return build<varying<U, N>>([&](int r) WAVE_LAMBDA {
      const int first = r * lanes / word * word;
      const auto bits = hn::Set(d, static_cast<U>(bits_from<word>(m, first)));
      const int earlier = first % C == 0 ? 0 : count_lanes(bits_from<word>(m, 0));
      return hn::Add(count_bits(hn::And(bits, below.registers[r])), hn::Set(d, static_cast<U>(earlier)));
    });
  } else if constexpr (lanes <= 8 && C >= lanes && !one_lane_target) {
    varying<U, N> counts;
    auto earlier = hn::Zero(d);
    for_each_register<N / lanes>([&](int r) WAVE_LAMBDA {
      const std::uint64_t bits = bits_from<lanes>(m, r * lanes);
      if (r * lanes % C == 0) earlier = hn::Zero(d);
      counts.registers[r] = hn::Add(earlier, table_row<U, lanes>(byte_ranks, bits).registers[0]);
      earlier = hn::Add(earlier, hn::Set(d, byte_counts.at[bits]));
    });
    return counts;
  } else {
    const auto ones = keep(mask<N>(m), varying<U, N>(1));
    return scan<C>(op::add, ones) - ones;
  }
}

template <int C, class M, class A>
WAVE_INLINE auto ranks_plus(const M& m, const A& addend) {
  using call = call<M, A>;
  constexpr int wave_size = call::lanes;
  require_cluster<C, wave_size>();
  const auto start = call::template values_as<std::uint32_t>(addend);
  if constexpr (std::same_as<M, lane_bits<wave_size>>) {
    return call::answer(ranks<cluster_size<C, wave_size>, wave_size>(m) + start);
  } else {
    return call::answer(ranks<cluster_size<C, wave_size>, wave_size>(call::flags(m)) + start);
  }
}

}  // namespace detail

/// Lane i gets `addend` plus the number of m's lanes below i: its slot, if the lanes of m were packed.
///
///     mbcnt({1, 0, 1, 1}, 10) returns {10, 11, 11, 12}
template <mask_argument M, integer_argument A = std::uint32_t>
WAVE_INLINE auto mbcnt(const M& m, const A& addend = 0) {
  return detail::ranks_plus<detail::call<M, A>::lanes>(m, addend);
}

/// The same for a ballot.
template <int N, integer_argument A = std::uint32_t>
WAVE_INLINE auto mbcnt(std::uint64_t bits, const A& addend = 0) {
  return mbcnt(lane_bits<N>(bits), addend);
}

/// The same where each lane has its own 64-bit mask, as match gives.
template <lanes_argument V, integer_argument A = std::uint32_t>
WAVE_INLINE auto mbcnt(const V& masks, const A& addend = 0) {
  using call = detail::call<V, A>;
  using word = std::conditional_t<(call::lanes > 32), std::uint64_t, std::uint32_t>;
  const auto below = detail::constant<word, call::lanes, detail::below_rule<64, 64>>();
  const auto counts = popcount(detail::resize<word>(call::template values_as<std::uint64_t>(masks)) & below);
  return call::answer(detail::resize<std::uint32_t>(counts) +
                      call::template values_as<std::uint32_t>(addend));
}

/// mbcnt within each aligned run of C lanes.
template <int C, mask_argument M, integer_argument A = std::uint32_t>
WAVE_INLINE auto clustered_mbcnt(const M& m, const A& addend = 0) {
  return detail::ranks_plus<C>(m, addend);
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
