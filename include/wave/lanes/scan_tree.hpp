// Scans and totals of runs of C lanes, with every lane taking part.
//
// Floats combine in one order on every ISA. A run of lanes is split in halves; each half is scanned; then the
// lower half's total is combined into every lane of the upper half. So four lanes sum as (a + b) + (c + d).
// Ops that regroup exactly go in whatever order is quickest.
#if defined(WAVE_LANES_SCAN_TREE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_SCAN_TREE_HPP
#undef WAVE_LANES_SCAN_TREE_HPP
#else
#define WAVE_LANES_SCAN_TREE_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/core/combine.hpp"
#include "wave/lanes/lookup.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <class Op, class T>
inline constexpr bool zero_is_neutral = neutral_bits<Op, T> == 0;

template <class Op>
inline constexpr bool is_idempotent = extreme_op<Op> || one_of<Op, op::bit_and_t, op::bit_or_t>;

/// What a step of the tree combines into the lanes that it must not change.
template <class Op, class T>
inline constexpr auto filler_bits = neutral_bits<Op, T>;

/// Only AVX-512 multiplies 64-bit lanes, or finds their min and max, in one instruction.
template <class Op, class T>
inline constexpr bool is_emulated = integer_lane<T> && sizeof(T) == 8 && !arch::masks_are_bits &&
                                    (extreme_op<Op> || std::same_as<Op, op::mul_t>);

/// A tree does several times the work of a loop, which only wide or cheap instructions make up for.
template <class Op, class T, int N>
inline constexpr bool scans_serially = integer_lane<T> &&
                                       (one_lane_target || (is_emulated<Op, T> &&
                                                            (register_lanes<T, N> <= 2 || !extreme_op<Op>)));

/// The Fill that holds these bits in every lane.
template <class V, auto Bits>
WAVE_INLINE auto fill_of() {
  if constexpr (Bits == 0) {
    return zeros{};
  } else {
    return filled_with<V>(Bits);
  }
}

/// Runs f on signed keys where min or max is slow on the lanes themselves, so that only the ends pay.
template <class Op, class T, int N, class F>
WAVE_INLINE auto on_keys(Op, const varying<T, N>& v, const F& f) {
  constexpr bool max = std::same_as<Op, op::max_t>;
  if constexpr (extreme_op<Op> && float_lane<T>) {
    return from_order_key<max, T>(f(order_key<max>(v)));
  } else if constexpr (extreme_op<Op> && is_emulated<Op, T> && std::is_unsigned_v<T> &&
                       !scans_serially<Op, T, N>) {
    return reinterpret<T>(f(reinterpret<signed_of<T>>(v ^ sign_bit<T>))) ^ sign_bit<T>;
  } else {
    return f(v);
  }
}

/// In each run of 2 * Half lanes, the upper half reads the lower half's last Size lanes, over and over. The
/// lower half reads itself if `Self`, and nothing otherwise.
template <int Half, int Size, bool Self>
struct carry_rule {
  static constexpr int at(int lane) {
    return (lane & Half) != 0 ? (lane & -Half) - Size + lane % Size : Self ? lane : -1;
  }
};

/// The last lane of each 16 bytes, in all of its lanes.
template <class T, int N>
WAVE_INLINE varying<T, N> block_totals(const varying<T, N>& scanned) {
  return permute<broadcast_rule<block_lanes<T, N>, block_lanes<T, N> - 1>>(scanned);
}

/// Whether moving a lane across registers is better done as a move within blocks and a move of blocks.
template <class T, int N>
inline constexpr bool carries_by_block = sizeof(register_t<T, N>) == 32 ||
                                         (sizeof(T) == 1 && N == 64 && arch::masks_are_bits);

/// Joins the scans of neighbouring runs of Half lanes that lie in one register.
template <int Half, class Op, class T, int N>
WAVE_INLINE varying<T, N> carry_within(Op op, const varying<T, N>& halves) {
  constexpr bool by_block = carries_by_block<T, N> && Half >= block_lanes<T, N>;
  using rule = carry_rule<Half, by_block ? block_lanes<T, N> : 1, is_idempotent<Op> && !by_block>;
  const auto nothing = fill_of<varying<T, N>, filler_bits<Op, T>>();
  return combine(op, permute<rule>(by_block ? block_totals(halves) : halves, nothing), halves);
}

template <int C, class Op, class T, int N>
WAVE_INLINE varying<T, N> scan_tree(Op op, const varying<T, N>& v) {
  if constexpr (C == 1) {
    return v;
  } else if constexpr (C <= register_lanes<T, N>) {
    return carry_within<C / 2>(op, scan_tree<C / 2>(op, v));
  } else if constexpr (C < N) {
    return concat(scan_tree<C>(op, lower_half(v)), scan_tree<C>(op, upper_half(v)));
  } else {
    const auto low = scan_tree<C / 2>(op, lower_half(v));
    const auto total = permute<broadcast_rule<C / 2, C / 2 - 1>>(low);
    return concat(low, combine(op, total, scan_tree<C / 2>(op, upper_half(v))));
  }
}

/// For registers of two blocks. What comes before a block is what comes before the same block of the
/// previous register, and the two blocks in between. No lane has to cross to another block alone.
template <class Op, class T, int N>
WAVE_INLINE varying<T, N> scan_block_pairs(Op op, const varying<T, N>& v) {
  constexpr int lanes = register_lanes<T, N>;
  using one_register = varying<T, lanes>;
  varying<T, N> scanned = v;
  auto earlier_totals = neutral<Op, one_register>();
  auto before = earlier_totals;
  for_each_register<N / lanes>([&](int r) WAVE_LAMBDA {
    const auto blocks = scan_tree<lanes / 2>(op, one_register(from_registers{}, v.registers[r]));
    const auto totals = block_totals(blocks);
    const one_register between(
        from_registers{}, join_halves<1, 2>(tag<T, N>{}, earlier_totals.registers[0], totals.registers[0]));
    before = r == 0 ? between : combine(op, before, combine(op, earlier_totals, between));
    scanned.registers[r] = combine(op, before, blocks).registers[0];
    earlier_totals = totals;
  });
  return scanned;
}

template <int C, class Op, class T, int N>
WAVE_INLINE varying<T, N> scan_serially(Op op, const varying<T, N>& v) {
  lane_array<T, N> lanes(v);
  T through[static_cast<std::size_t>(N)];
  for_each_register<N>([&](int lane) WAVE_LAMBDA {
    through[lane] = lane % C == 0 ? lanes.at[lane] : combine(op, through[lane - 1], lanes.at[lane]);
  });
  return from_lanes<T, N>([&](int lane) WAVE_LAMBDA { return through[lane]; });
}

/// Whether a wave takes half of the 16 registers that there are before AVX-512.
template <class T, int N>
inline constexpr bool is_crowded =
    arch::has_byte_lookup && !arch::masks_are_bits && 8 <= register_count<T, N>;

/// GCC puts off the last steps of each register until its value is used, and spills their operands meanwhile.
/// This makes it finish them here.
template <bool Crowded, class T, int N>
WAVE_INLINE varying<T, N> finished(varying<T, N> v) {
  if constexpr (Crowded)
    for_each_register<register_count<T, N>>([&](int r) WAVE_LAMBDA { arch::pin(v.registers[r].raw); });
  return v;
}

/// The inclusive scan of every run of C lanes.
template <int C, class Op, class T, int N>
WAVE_INLINE varying<T, N> scan(Op op, const varying<T, N>& v) {
  const auto scan_keys = []<class K, int Lanes>(const varying<K, Lanes>& keys) WAVE_LAMBDA {
    if constexpr (scans_serially<Op, K, Lanes>) {
      return scan_serially<C>(Op{}, keys);
    } else if constexpr (integer_lane<K> && sizeof(register_t<K, Lanes>) == 32 &&
                         C >= register_lanes<K, Lanes> && !is_emulated<Op, K>) {
      return scan_block_pairs(Op{}, keys);
    } else {
      return scan_tree<C>(Op{}, keys);
    }
  };
  return in_parts<C>(v, [&](const auto& part)
                            WAVE_LAMBDA { return finished<is_crowded<T, N>>(on_keys(op, part, scan_keys)); });
}

/// The exclusive scan, from v and its inclusive scan. Each run starts with the identity.
template <int C, class Op, class T, int N>
WAVE_INLINE varying<T, N> exclusive(Op, const varying<T, N>& v, const varying<T, N>& inclusive) {
  if constexpr (integer_lane<T> && std::same_as<Op, op::add_t>) {
    return inclusive - v;
  } else if constexpr (std::same_as<Op, op::bit_xor_t> && integer_lane<T>) {
    return inclusive ^ v;
  } else {
    return permute<previous_rule<C>>(inclusive, fill_of<varying<T, N>, identity_bits<Op, T>>());
  }
}

/// Every lane gets the total of its run of C.
template <int C, class Op, class T, int N>
WAVE_INLINE varying<T, N> total_tree(Op op, const varying<T, N>& v) {
  if constexpr (C == 1) {
    return v;
  } else if constexpr (C <= register_lanes<T, N>) {
    const auto halves = total_tree<C / 2>(op, v);
    return combine(op, halves, permute<xor_rule<C / 2>>(halves));
  } else if constexpr (C < N) {
    return concat(total_tree<C>(op, lower_half(v)), total_tree<C>(op, upper_half(v)));
  } else if constexpr (regroups_exactly<Op, T>) {
    const auto total = total_tree<C / 2>(op, combine(op, lower_half(v), upper_half(v)));
    return concat(total, total);
  } else {
    const auto total =
        combine(op, total_tree<C / 2>(op, lower_half(v)), total_tree<C / 2>(op, upper_half(v)));
    return concat(total, total);
  }
}

template <int C, class Op, class T, int N>
WAVE_INLINE varying<T, N> totals(Op op, const varying<T, N>& v) {
  return in_parts<C>(v, [&](const auto& part) WAVE_LAMBDA {
    return on_keys(op, part, [](const auto& keys) WAVE_LAMBDA { return total_tree<C>(Op{}, keys); });
  });
}

template <class V>
inline constexpr bool has_least = requires(V v) {
  arch::least(v);
};

/// The total of all lanes. Floats must start with neighbours; other lanes halve their work at each step.
template <class Op, class T, int N>
WAVE_INLINE T total_of(Op op, const varying<T, N>& v) {
  if constexpr (regroups_exactly<Op, T> && N > block_lanes<T, N>) {
    return total_of(op, combine(op, lower_half(v), upper_half(v)));
  } else if constexpr (sizeof(T) == 1 && N == 16 && std::same_as<Op, op::add_t> && arch::has_byte_lookup) {
    const auto bytes = reinterpret<std::uint8_t>(combine(op, v, permute<xor_rule<8>>(v)));
    return static_cast<T>(hn::GetLane(hn::SumsOf8(bytes.registers[0])));
  } else if constexpr (extreme_op<Op> && integer_lane<T> && has_least<register_t<unsigned_of<T>, N>>) {
    // Turns the order that is wanted into ascending unsigned order.
    constexpr auto flip = static_cast<std::uint16_t>(~identity_bits<Op, T>);
    return static_cast<T>(arch::least((reinterpret<std::uint16_t>(v) ^ flip).registers[0]) ^ flip);
  } else if constexpr (is_emulated<Op, T> && N == 2) {
    return combine(op, v[0], v[1]);
  } else {
    return total_tree<N>(op, v)[0];
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
