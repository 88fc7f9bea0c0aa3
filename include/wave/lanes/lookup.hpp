// Moves lanes by indices known only at run time.
#if defined(WAVE_LANES_LOOKUP_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_LOOKUP_HPP
#undef WAVE_LANES_LOOKUP_HPP
#else
#define WAVE_LANES_LOOKUP_HPP
#endif

#include <cstdint>

#include "wave/core/operators.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <class V>
inline constexpr bool has_permute = requires(V v) {
  arch::permute(v, v);
};

template <class V>
inline constexpr bool has_two_table_permute = requires(V v) {
  arch::permute(v, v, v);
};

/// The lanes that one instruction can look up in: a register, or 16 bytes of it for narrow lanes.
template <class U, int N>
inline constexpr int table_lanes = sizeof(U) >= 4 || has_permute<register_t<U, N>>
                                       ? register_lanes<U, N>
                                       : register_lanes<U, HWY_MIN(N, static_cast<int>(16 / sizeof(U)))>;

/// Looks up in one table, with the index taken modulo its size.
template <class U, int N>
WAVE_INLINE register_t<U, N> lookup_in_table(register_t<U, N> table, register_t<U, N> index) {
  constexpr tag<U, N> d;
  if constexpr (has_permute<register_t<U, N>>) {
    return arch::permute(table, index);
  } else {
    index = hn::And(index, hn::Set(d, static_cast<U>(table_lanes<U, N> - 1)));
    if constexpr (sizeof(U) >= 4) {
      return hn::TableLookupLanes(table, hn::IndicesFromVec(d, index));
    } else if constexpr (sizeof(U) == 2) {
      return hn::TableLookupBytes(table,
                                  hn::Add(hn::Mul(index, hn::Set(d, U{0x0202})), hn::Set(d, U{0x0100})));
    } else {
      return hn::TableLookupBytes(table, index);
    }
  }
}

/// Looks up in Count neighbouring tables, by choosing between the results of each half.
template <int Count, class U, int N, class Tables>
WAVE_INLINE register_t<U, N> lookup_in_tables(const Tables& table, int first, register_t<U, N> index) {
  if constexpr (Count == 1) {
    return lookup_in_table<U, N>(table(first), index);
  } else if constexpr (Count == 2 && has_two_table_permute<register_t<U, N>>) {
    return arch::permute(table(first), table(first + 1), index);
  } else {
    const auto upper =
        hn::TestBit(index, hn::Set(tag<U, N>{}, static_cast<U>(Count / 2 * table_lanes<U, N>)));
    return hn::IfThenElse(upper, lookup_in_tables<Count / 2, U, N>(table, first + Count / 2, index),
                          lookup_in_tables<Count / 2, U, N>(table, first, index));
  }
}

template <int C, class U, int N>
WAVE_INLINE varying<U, N> lookup_bits(const varying<U, N>& v, const varying<U, N>& index) {
  constexpr int lanes = register_lanes<U, N>;
  constexpr int size = table_lanes<U, N>;
  // Work in registers grows with the square of their number; past this, memory is quicker.
  constexpr int most_tables = 8;
  if constexpr (C == 1) {
    return v;
  } else if constexpr (one_lane_target || C / size > most_tables) {
    const lane_array<U, N> table(v);
    const auto source = (index & (C - 1)) | (iota<U, N>() & (N - C));
    return per_lane<U>([&](U lane) WAVE_LAMBDA { return table.at[lane]; }, source);
  } else {
    // Where a register holds several clusters, each lane's index must say which is its own.
    const auto source = C < lanes && C != size ? (index & (C - 1)) | (iota<U, N>() & (N - C)) : index;
    if constexpr (C <= size) {
      return build<varying<U, N>>(
          [&](int r) WAVE_LAMBDA { return lookup_in_table<U, N>(v.registers[r], source.registers[r]); });
    } else {
      const lane_array<U, N> spilled(v);
      const auto table = [&](int t) WAVE_LAMBDA {
        if constexpr (size == lanes) {
          return v.registers[t];
        } else {
          return hn::LoadDup128(tag<U, N>{}, spilled.at + t * size);
        }
      };
      constexpr int count = HWY_MAX(C, lanes) / size;
      return build<varying<U, N>>([&](int r) WAVE_LAMBDA {
        return lookup_in_tables<count, U, N>(table, r * lanes / size / count * count, source.registers[r]);
      });
    }
  }
}

/// Lane i gets lane index[i] % C of its own aligned run of C lanes.
template <int C, class T, class I, int N>
WAVE_INLINE varying<T, N> lookup(const varying<T, N>& v, const varying<I, N>& index) {
  using U = unsigned_of<T>;
  return reinterpret<T>(lookup_bits<C>(reinterpret<U>(v), resize<U>(index)));
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
