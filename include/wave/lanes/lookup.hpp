// Moves lanes by indices known only at run time.
#if defined(WAVE_LANES_LOOKUP_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_LOOKUP_HPP
#undef WAVE_LANES_LOOKUP_HPP
#else
#define WAVE_LANES_LOOKUP_HPP
#endif

#include <cstdint>
#include <utility>

#include "wave/core/float_order.hpp"
#include "wave/lanes/permute.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <class V>
inline constexpr bool has_permute = requires(V v) {
  arch::permute(v, v);
};

template <class V>
inline constexpr bool has_permute_in_block = requires(V v) {
  arch::permute_in_block(v, v);
};

template <class V>
inline constexpr bool has_two_table_permute = requires(V v) {
  arch::permute(v, v, v);
};

/// The lanes in 16 bytes of a register.
template <class T, int N>
inline constexpr int block_lanes = HWY_MIN((register_lanes<T, N>), static_cast<int>(16 / sizeof(T)));

/// The lanes that one instruction can look up in.
template <class U, int N>
inline constexpr int table_lanes = has_permute<register_t<U, N>> ? register_lanes<U, N> : block_lanes<U, N>;

/// Work in registers grows with the square of their number. Past about one cycle per lane, memory is quicker.
template <class U, int N, int C>
inline constexpr bool looks_up_in_registers = [] {
  const bool slow_permute = has_permute<register_t<U, N>> && !has_two_table_permute<register_t<U, N>>;
  return arch::has_byte_lookup && C / table_lanes<U, N> <= register_lanes<U, N> / (slow_permute ? 2 : 1);
}();

/// The lanes of `numbers` that lie from 0 to Limit - 1.
template <int Limit, class I, int N>
WAVE_INLINE mask<N> below(const varying<I, N>& numbers) {
  if constexpr (arch::masks_are_bits) {  // only there is an unsigned comparison one instruction
    return reinterpret<unsigned_of<I>>(numbers) < Limit;
  } else {
    return (numbers & ~(Limit - 1)) == 0;
  }
}

/// `v` where a < b, and `fill` elsewhere. Unlike a mask<N>, the comparison stays at the lanes' own size.
template <class S, class T, int N, class Fill>
WAVE_INLINE varying<T, N> where_less(const varying<S, N>& a, const varying<S, N>& b, const varying<T, N>& v,
                                     const Fill& fill) {
  return build<varying<T, N>>([&](int r) WAVE_LAMBDA {
    return or_fill(hn::RebindMask(tag<T, N>{}, hn::Lt(a.registers[r], b.registers[r])), v.registers[r],
                   fill_register(fill, r));
  });
}

/// The wave whose lane i is lane(i), put together in registers: loading a vector from scalars that were just
/// stored would stall.
template <class T, int N, class F>
WAVE_INLINE varying<T, N> from_lanes(const F& lane) {
  using V = register_t<T, N>;
  constexpr int lanes = register_lanes<T, N>;
  using builtin = typename compiler_vector<T, sizeof(V)>::type;
  const auto each = [&]<int... Lane>(int first, std::integer_sequence<int, Lane...>) WAVE_LAMBDA {
    return from_builtin<V>(builtin{lane(first + Lane)...});
  };
  return build<varying<T, N>>(
      [&](int r) WAVE_LAMBDA { return each(r * lanes, std::make_integer_sequence<int, lanes>{}); });
}

/// Lane i gets table[index[i]].
template <class U, class I, int N>
WAVE_INLINE varying<U, N> read_table(const U* table, const varying<I, N>& index) {
  lane_array<unsigned_of<I>, N> source(reinterpret<unsigned_of<I>>(index));
  arch::pin(source.at);  // loads are cheaper than extracting each lane
  return from_lanes<U, N>([&](int lane) WAVE_LAMBDA { return table[source.at[lane]]; });
}

/// Looks up in the tables of Size lanes that make up one register, with the index taken modulo Size.
template <int Size, class D>
WAVE_INLINE hn::Vec<D> lookup_in_table(D d, hn::Vec<D> table, hn::Vec<D> index) {
  using U = hn::TFromD<D>;
  if constexpr (Size * sizeof(U) > 16) {
    return arch::permute(table, index);
  } else if constexpr (has_permute_in_block<hn::Vec<D>>) {
    return arch::permute_in_block(table, index);
  } else {
    index = hn::And(index, hn::Set(d, U{Size - 1}));
    if constexpr (sizeof(U) > 1) {
      // Each lane's first byte number in all of its bytes, plus 0, 1, 2, ...
      constexpr int bytes = hn::MaxLanes(D{}) * sizeof(U);
      constexpr tag<std::uint8_t, bytes> d8;
      const varying<std::uint8_t, bytes> first(from_registers{},
                                               hn::BitCast(d8, hn::ShiftLeft<lowest_lane(sizeof(U))>(index)));
      const auto all = permute<broadcast_rule<sizeof(U), 0>>(first) + iota<std::uint8_t, bytes, sizeof(U)>();
      index = hn::BitCast(d, all.registers[0]);
    }
    return hn::TableLookupBytes(table, index);
  }
}

/// `upper` where the index has Bit set, and `lower` elsewhere.
template <int Bit, class D>
WAVE_INLINE hn::Vec<D> choose(D d, hn::Vec<D> index, hn::Vec<D> upper, hn::Vec<D> lower) {
  using U = hn::TFromD<D>;
  if constexpr (sizeof(index) == 32 && sizeof(U) >= 4) {
    // These blends read only the sign.
    const hn::RebindToFloat<D> df;
    const auto sign = hn::ShiftLeft<bit_width<U> - 1 - lowest_lane(Bit)>(index);
    return hn::BitCast(
        d, hn::IfNegativeThenElse(hn::BitCast(df, sign), hn::BitCast(df, upper), hn::BitCast(df, lower)));
  } else {
    return hn::IfThenElse(hn::TestBit(index, hn::Set(d, U{Bit})), upper, lower);
  }
}

/// Looks up in Count neighbouring tables, by choosing between the results of each half.
template <int Count, int Size, class D, class Tables>
WAVE_INLINE hn::Vec<D> lookup_in_tables(D d, const Tables& table, int first, hn::Vec<D> index) {
  if constexpr (Count == 1) {
    return lookup_in_table<Size>(d, table(first), index);
  } else if constexpr (Count == 2 && has_two_table_permute<hn::Vec<D>>) {
    return arch::permute(table(first), table(first + 1), index);
  } else {
    return choose<Count / 2 * Size>(d, index,
                                    lookup_in_tables<Count / 2, Size>(d, table, first + Count / 2, index),
                                    lookup_in_tables<Count / 2, Size>(d, table, first, index));
  }
}

/// Makes indices within runs of C count from the start of each run of Size.
template <int C, int Size, class I, int N>
WAVE_INLINE varying<I, N> rebased(const varying<I, N>& index) {
  if constexpr (C < Size) {
    return (index & (C - 1)) | (iota<I, N, Size>() & (Size - C));
  } else {
    return index;
  }
}

template <int C, class U, int N>
WAVE_INLINE varying<U, N> lookup_in_registers(const varying<U, N>& v, const varying<U, N>& index) {
  constexpr tag<U, N> d;
  constexpr int lanes = register_lanes<U, N>;
  constexpr int size = C <= block_lanes<U, N> ? block_lanes<U, N> : table_lanes<U, N>;
  if constexpr (C <= size) {
    const auto source = rebased<C, size>(index);
    return build<varying<U, N>>(
        [&](int r) WAVE_LAMBDA { return lookup_in_table<size>(d, v.registers[r], source.registers[r]); });
  } else {
    const auto source = rebased<C, lanes>(index);
    const lane_array<U, N> spilled(v);
    const auto table = [&](int t) WAVE_LAMBDA {
      if constexpr (size == lanes) {
        return v.registers[t];
      } else {
        return hn::LoadDup128(d, spilled.at + t * size);
      }
    };
    constexpr int count = HWY_MAX(C, lanes) / size;
    return build<varying<U, N>>([&](int r) WAVE_LAMBDA {
      return lookup_in_tables<count, size>(d, table, r * lanes / size / count * count, source.registers[r]);
    });
  }
}

/// AVX2 has no run-time permute of 64-bit lanes. Their low and high words, taken apart, fill half as many
/// registers each, and need no wider index.
template <class U, int N, int C>
inline constexpr bool looks_up_words = sizeof(U) == 8 && sizeof(register_t<U, N>) == 32 &&
                                       !arch::masks_are_bits && (C == 8 || C == 16);

template <int C, int N>
WAVE_INLINE varying<std::uint64_t, N> lookup_words(const varying<std::uint64_t, N>& v,
                                                   const varying<std::uint32_t, N>& index) {
  using words = varying<std::uint32_t, N>;
  constexpr tag<std::uint32_t, N> d;
  const auto word = [&](int r) WAVE_LAMBDA { return hn::BitCast(d, v.registers[r]); };
  const auto source = for_interleaving(index);
  const auto low = lookup_in_registers<C>(
      build<words>([&](int r) WAVE_LAMBDA { return ConcatEven(d, word(2 * r + 1), word(2 * r)); }), source);
  const auto high = lookup_in_registers<C>(
      build<words>([&](int r) WAVE_LAMBDA { return ConcatOdd(d, word(2 * r + 1), word(2 * r)); }), source);
  return interleaved<std::uint64_t>(low, high);
}

/// Lane i gets lane index[i] % C of its own aligned run of C lanes.
template <int C, class T, class I, int N>
WAVE_INLINE varying<T, N> lookup(const varying<T, N>& v, const varying<I, N>& index) {
  using U = unsigned_of<T>;
  if constexpr (C == 1) {
    return v;
  } else if constexpr (looks_up_words<U, N, C>) {
    return reinterpret<T>(lookup_words<C>(reinterpret<U>(v), resize<std::uint32_t>(index)));
  } else if constexpr (looks_up_in_registers<U, N, C>) {
    return reinterpret<T>(lookup_in_registers<C>(reinterpret<U>(v), resize_loosely<U>(index)));
  } else {
    const lane_array<U, N> table(reinterpret<U>(v));
    return reinterpret<T>(read_table(table.at, rebased<C, N>(index & (C - 1))));
  }
}

/// Lane i gets v[index[i]], or 0 if there is no such lane.
template <class T, class I, int N>
WAVE_INLINE varying<T, N> lookup_or_zero(const varying<T, N>& v, const varying<I, N>& index) {
  using U = unsigned_of<T>;
  if constexpr (looks_up_words<U, N, N> || looks_up_in_registers<U, N, N>) {
    return keep(below<N>(index), lookup<N>(v, index));
  } else {
    alignas(sizeof(register_t<U, N>)) U table[static_cast<std::size_t>(N) + 1];
    reinterpret<U>(v).store(table);
    table[N] = 0;
    using numbers = varying<unsigned_of<I>, N>;
    return reinterpret<T>(read_table(table, extreme<false>(reinterpret<unsigned_of<I>>(index), numbers(N))));
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
