// The code of the votes, and of the instructions that make or read a ballot. A ballot is a vector of four
// 32-bit words, and may differ from lane to lane.
#if defined(WAVE_SPIRV_BALLOTS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_SPIRV_BALLOTS_HPP
#undef WAVE_SPIRV_BALLOTS_HPP
#else
#define WAVE_SPIRV_BALLOTS_HPP
#endif

#include <cstdint>

#include "wave/core/math.hpp"
#include "wave/lanes/ballot.hpp"
#include "wave/lanes/partition.hpp"
#include "wave/lanes/quad.hpp"
#include "wave/lanes/vote.hpp"
#include "wave/spirv/lane_arrays.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::spirv_detail {

using spirv::subgroup_function;
using spirv::detail::grouping;

/// The words of a ballot that can have a lane in them.
template <int N>
inline constexpr int ballot_words = N > 32 ? 2 : 1;

/// Pinned, or GCC would make this a `rep stos`, which takes 10 ns to start.
template <int N>
WAVE_INLINE void clear_spare_words(void* ballot) {
  const auto zero = detail::pinned(varying<float, N>{});
  for (int word = ballot_words<N>; word < 4; ++word) write(ballot, bit_cast<u32>(zero), word);
}

/// Each lane's ballot as one number.
template <int N>
WAVE_OUTLINE void join_words(u64* out, const void* ballot) {
  auto bits = convert<u64>(read<u32, N>(ballot));
  if constexpr (N > 32) bits |= convert<u64>(read<u32, N>(ballot, 1)) << 32;
  bits.store(out);
}

template <operation Does, int N>
void vote(void* result, const void* predicate, const void*, const void*, u64 active) {
  const lane_bits<N> on(active);
  u64 lanes = detail::lowest_bit(on.bits());
  if constexpr (Does != operation::elect) {
    const lane_bits<N> yes(read_booleans<N>(predicate));
    if constexpr (Does == operation::all) lanes = (on & ~yes).bits() == 0 ? active : 0;
    if constexpr (Does == operation::any) lanes = (on & yes).bits() != 0 ? active : 0;
    if constexpr (Does == operation::quad_all) lanes = ballot(quad_all(yes, on));
    if constexpr (Does == operation::quad_any) lanes = ballot(quad_any(yes, on));
  }
  fill<u32, N>(result, 1, lanes);
}

template <class T, int N>
WAVE_OUTLINE void all_equal(void* result, const void* value, const void*, const void*, u64 active) {
  fill<u32, N>(result, 1, vote_equal(read<T, N>(value), lane_bits<N>(active)) ? active : 0);
}

template <int N>
void make_ballot(void* result, const void* predicate, const void*, const void*, u64 active) {
  const u64 bits = read_booleans<N>(predicate) & active;
  for (int word = 0; word < ballot_words<N>; ++word)
    fill<u32, N>(static_cast<u32*>(result) + word * N, static_cast<u32>(bits >> 32 * word), active);
  clear_spare_words<N>(result);
}

/// Floats that compare equal share a subset, so -0 joins +0.
template <class U, int N, bool Float>
WAVE_OUTLINE void make_partition(void* result, const void* value, const void*, const void*, u64 active) {
  if constexpr (Float) {
    const auto bits = read<U, N>(value);
    const lane_array<U, N> keys(detail::keep(bits != detail::sign_bit<U>, bits));
    make_partition<U, N, false>(result, keys.at, nullptr, nullptr, active);
  } else {
    const auto peers = match(read<U, N>(value), lane_bits<N>(active));
    write(result, convert<u32>(peers));
    if constexpr (N > 32) write(result, convert<u32>(peers >> 32), 1);
    clear_spare_words<N>(result);
  }
}

template <int N>
WAVE_OUTLINE void extract_bit(void* result, const void* ballot, const void* index, const void*, u64 active) {
  const auto lane = read<u32, N>(index);
  auto word = read<u32, N>(ballot);
  if constexpr (N > 32) word = select(lane < 32, word, read<u32, N>(ballot, 1));
  write_active(result, detail::keep(lane < N, word >> lane & 1), active);
}

template <int N>
void extract_own_bit(void* result, const void* ballot, const void*, const void*, u64 active) {
  extract_bit<N>(result, ballot, detail::lane_table<u32, N, detail::lane_number<N>>.at, nullptr, active);
}

/// Word by word, the bits of a ballot that each lane counts.
template <int N, grouping Group>
struct counted_bits {
  static constexpr u32 at(int place) {
    const int end = Group == grouping::reduce ? N : place % N + (Group == grouping::inclusive ? 1 : 0);
    return static_cast<u32>(detail::first_bits(end) >> place / N * 32);
  }
};

template <int N, int Words>
WAVE_OUTLINE void count_within(void* result, const void* ballot, const u32* counted, u64 active) {
  auto count = popcount(read<u32, N>(ballot) & read<u32, N>(counted));
  if constexpr (Words == 2) count += popcount(read<u32, N>(ballot, 1) & read<u32, N>(counted, 1));
  write_active(result, count, active);
}

template <int N, grouping Group, int Words = ballot_words<N>>
void count_bits(void* result, const void* ballot, const void*, const void*, u64 active) {
  count_within<N, Words>(result, ballot, detail::lane_table<u32, Words * N, counted_bits<N, Group>>.at,
                         active);
}

template <int N>
WAVE_OUTLINE void count_below(void* result, const void* masks, const void*, const void*, u64 active) {
  const auto bits = read<u64, N>(masks);
  lane_array<u32, N> words[ballot_words<N>];
  write(words, convert<u32>(bits));
  if constexpr (N > 32) write(words + 1, convert<u32>(bits >> 32));
  count_bits<N, grouping::exclusive>(result, words, nullptr, nullptr, active);
}

/// A ballot with no lane gives ~0u.
template <int N, bool Highest>
WAVE_OUTLINE void find_bit(void* result, const void* ballot, const void*, const void*, u64 active) {
  varying<u32, N> found = ~0U;
  for (int step = 0; step < ballot_words<N>; ++step) {
    const int word = Highest ? step : ballot_words<N> - 1 - step;
    const auto bits = read<u32, N>(ballot, word) & static_cast<u32>(detail::all_bits<N>);
    if constexpr (Highest) {
      where(bits != 0, found) = 32 * word + 31 - countl_zero(bits);
    } else {
      where(bits != 0, found) = 32 * word + countr_zero(bits);
    }
  }
  write_active(result, found, active);
}

/// The instructions whose types are fixed.
template <int N>
WAVE_INLINE subgroup_function choose_ballot(const decoded& asked) {
  switch (asked.does) {
    case operation::elect: return vote<operation::elect, N>;
    case operation::all: return vote<operation::all, N>;
    case operation::any: return vote<operation::any, N>;
    case operation::quad_all: return vote<operation::quad_all, N>;
    case operation::quad_any: return vote<operation::quad_any, N>;
    case operation::ballot: return make_ballot<N>;
    case operation::inverse_ballot: return extract_own_bit<N>;
    case operation::bit_extract: return extract_bit<N>;
    case operation::find_lsb: return find_bit<N, false>;
    case operation::find_msb: return find_bit<N, true>;
    case operation::mbcnt: return count_below<N>;
    case operation::mbcnt32: return count_bits<N, grouping::exclusive, 1>;
    default:
      if (asked.group == grouping::inclusive) return count_bits<N, grouping::inclusive>;
      if (asked.group == grouping::exclusive) return count_bits<N, grouping::exclusive>;
      return count_bits<N, grouping::reduce>;
  }
}

/// The instructions that compare lanes of U's width, or null for any other.
template <class U, int N>
WAVE_INLINE subgroup_function choose_comparison(const decoded& asked) {
  if constexpr (sizeof(U) > 1) {
    if (asked.is_float && asked.does == operation::all_equal) return all_equal<float_like<U>, N>;
    if (asked.is_float && asked.does == operation::partition) return make_partition<U, N, true>;
  }
  if (asked.does == operation::all_equal) return all_equal<U, N>;
  if (asked.does == operation::partition) return make_partition<U, N, false>;
  return nullptr;
}

}  // namespace wave::HWY_NAMESPACE::spirv_detail
HWY_AFTER_NAMESPACE();

#endif
