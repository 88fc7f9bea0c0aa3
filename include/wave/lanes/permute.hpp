// Moves lanes by a rule known at compile time. A Rule has `static constexpr int at(int lane)`, which gives
// the lane to read. Where there is no such lane, the result comes from a Fill: `zeros` or a varying.
#if defined(WAVE_LANES_PERMUTE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_PERMUTE_HPP
#undef WAVE_LANES_PERMUTE_HPP
#else
#define WAVE_LANES_PERMUTE_HPP
#endif

#include <concepts>
#include <cstdint>
#include <utility>

#include "wave/core/operators.hpp"
#include "wave/lanes/permute_plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

struct zeros {};

template <class T, int N>
WAVE_INLINE register_t<T, N> fill_register(const varying<T, N>& fill, int r) {
  return fill.registers[r];
}

WAVE_INLINE zeros fill_register(zeros, int) { return {}; }

template <class D, class Fill>
WAVE_INLINE hn::Vec<D> as_register(D d, Fill fill) {
  if constexpr (std::same_as<Fill, zeros>) {
    return hn::Zero(d);
  } else {
    return fill;
  }
}

template <class M, class V, class Fill>
WAVE_INLINE V or_fill(M on, V v, Fill fill) {
  if constexpr (std::same_as<Fill, zeros>) {
    return hn::IfThenElseZero(on, v);
  } else {
    return hn::IfThenElse(on, v, fill);
  }
}

template <lane_moves Moves, class V, int... Lane>
WAVE_INLINE V shuffle_registers(V first, V second, std::integer_sequence<int, Lane...>) {
  using T = hn::TFromV<V>;
  return from_builtin<V>(__builtin_shufflevector(to_builtin<T>(first), to_builtin<T>(second),
                                                 (Moves.from[Lane] < 0 ? Lane : Moves.from[Lane])...));
}

template <class V>
using physical_lanes = std::make_integer_sequence<int, sizeof(V) / sizeof(hn::TFromV<V>)>;

/// `yes` in a constant set of lanes and `no` elsewhere.
template <std::uint64_t Lanes, class D, class Fill>
WAVE_INLINE hn::Vec<D> blend_register(D d, hn::Vec<D> yes, Fill no) {
  using physical = physical_lanes<hn::Vec<D>>;
  if constexpr (Lanes == all_bits<hn::MaxLanes(D{})>) {
    return yes;
  } else if constexpr (Lanes == 0) {
    return as_register(d, no);
  } else if constexpr (arch::masks_are_bits) {
    return or_fill(mask_of(d, Lanes), yes, no);  // folds into the instruction that made `yes`
  } else {
    return shuffle_registers<blend_moves(Lanes, physical::size())>(yes, as_register(d, no), physical{});
  }
}

/// Half Low and half High, counted through the halves of `first` and then `second`.
template <int Low, int High, class D>
WAVE_INLINE hn::Vec<D> join_halves(D d, hn::Vec<D> first, hn::Vec<D> second) {
  const auto low = Low < 2 ? first : second;
  const auto high = High < 2 ? first : second;
  if constexpr (Low % 2 == 0 && High % 2 == 0) return ConcatLowerLower(d, high, low);
  if constexpr (Low % 2 == 0 && High % 2 == 1) return ConcatUpperLower(d, high, low);
  if constexpr (Low % 2 == 1 && High % 2 == 0) return ConcatLowerUpper(d, high, low);
  if constexpr (Low % 2 == 1 && High % 2 == 1) return ConcatUpperUpper(d, high, low);
}

/// The same move as a byte lookup, where a set top bit gives 0.
template <lane_moves Moves, int Size>
struct byte_rule {
  static constexpr int at(int byte) {
    return Moves.from[byte / Size] < 0 ? 0x80 : (Moves.from[byte / Size] * Size + byte % Size) % 16;
  }
};

/// The permute instructions ignore an index's high bits. With these set, GCC loads the indices in one
/// instruction, where it would take two to build equal ones.
template <int Source, int Lanes>
struct same_source_rule {
  static constexpr int at(int lane) { return Source + lane * Lanes; }
};

/// Whether a move and its fill are one instruction that is as quick as the move alone: on AVX-512 any move
/// across blocks, and everywhere a move within blocks that fills the low half of each.
template <class D>
constexpr bool fills_as_it_moves(const move_traits& traits) {
  constexpr std::size_t size = sizeof(hn::TFromD<D>);
  constexpr int lanes = hn::MaxLanes(D{});
  constexpr std::uint64_t high_halves = size == 4 ? cluster_starts<4> * 0xC : cluster_starts<2> * 2;
  if (traits.in_block)
    return size >= 4 && size * lanes >= 16 && traits.filled == (high_halves & all_bits<lanes>);
  return size >= 4 && size * lanes == 64 && traits.in_first;
}

/// One register of a permute. Each special case is one where GCC, left alone, picks slower code.
template <lane_moves Moves, class D, class Fill>
WAVE_INLINE hn::Vec<D> move_lanes(D d, hn::Vec<D> first, hn::Vec<D> second, Fill fill) {
  using V = hn::Vec<D>;
  constexpr int size = sizeof(hn::TFromD<D>);
  constexpr int lanes = hn::MaxLanes(D{});
  constexpr move_traits traits = traits_of(Moves, lanes, 16 / size);
  constexpr bool zeroing = std::same_as<Fill, zeros> && traits.filled != all_bits<lanes>;
  if constexpr (traits.in_place) {
    return blend_register<traits.filled>(d, first, fill);
  } else if constexpr (size >= 4 && lanes >= 8 && traits.one_source && Moves.from[0] > 0) {
    using U = unsigned_of<hn::TFromD<D>>;
    const auto index = constant<U, lanes, same_source_rule<Moves.from[0], lanes>>();
    return hn::BitCast(d, arch::permute(hn::BitCast(tag<U, lanes>{}, first), index.registers[0]));
  } else if constexpr (!std::same_as<Fill, zeros> && fills_as_it_moves<D>(traits)) {
    return shuffle_registers<filled_from(Moves, lanes, 1)>(first, fill, physical_lanes<V>{});
  } else if constexpr (sizeof(V) == 32 && goes_by_block(Moves, lanes, size)) {
    constexpr int low = source_block(Moves, 0, lanes / 2);
    constexpr int high = source_block(Moves, 1, lanes / 2);
    constexpr lane_moves within = within_blocks(Moves, lanes / 2);
    if constexpr ((low < 0 || high < 0) && count_lanes(traits.filled) == lanes / 2) {
      const V blocks =
          join_halves<(low < 0 ? 2 : low), (high < 0 ? 3 : high)>(d, first, as_register(d, fill));
      return move_lanes<filled_from(within, lanes, 0)>(d, blocks, blocks, fill);
    } else {
      const V blocks = join_halves<HWY_MAX(low, 0), HWY_MAX(high, 0)>(d, first, second);
      return move_lanes<within>(d, blocks, blocks, fill);
    }
  } else if constexpr (arch::has_byte_lookup && traits.in_block && zeroing) {
    constexpr tag<std::uint8_t, lanes * size> d8;
    const auto index = constant<std::uint8_t, lanes * size, byte_rule<Moves, size>>();
    return hn::BitCast(d, hn::TableLookupBytesOr0(hn::BitCast(d8, first), index.registers[0]));
  } else if constexpr (sizeof(V) == 32 && size == 8 && traits.in_block) {
    using word = std::conditional_t<float_lane<hn::TFromD<D>>, float, std::uint32_t>;
    const hn::Repartition<word, D> d32;
    const auto words = hn::BitCast(d32, first);
    const auto moved =
        shuffle_registers<in_halves(Moves)>(words, words, std::make_integer_sequence<int, 8>{});
    return blend_register<traits.filled>(d, hn::BitCast(d, moved), fill);
  } else {
    return blend_register<traits.filled>(d, shuffle_registers<Moves>(first, second, physical_lanes<V>{}),
                                         fill);
  }
}

template <class Rule, class T, int N, int R>
inline constexpr register_plan plan_of = plan_register(Rule::at, N, register_lanes<T, N>, R);

template <class Rule, class T, int N, class Fill, int... R>
WAVE_INLINE varying<T, N> permute_registers(const varying<T, N>& v, const Fill& fill,
                                            std::integer_sequence<int, R...>) {
  return varying<T, N>(from_registers{},
                       move_lanes<plan_of<Rule, T, N, R>.moves>(
                           tag<T, N>{}, v.registers[plan_of<Rule, T, N, R>.first],
                           v.registers[plan_of<Rule, T, N, R>.second], fill_register(fill, R))...);
}

/// Lane i gets v[Rule::at(i)]. The rule must fill each register from at most two.
template <class Rule, class T, int N, class Fill = zeros>
WAVE_INLINE varying<T, N> permute(const varying<T, N>& v, const Fill& fill = {}) {
  if constexpr (one_lane_target) {
    return build<varying<T, N>>([&](int lane) WAVE_LAMBDA {
      const int source = Rule::at(lane);
      return is_lane<N>(source) ? v.registers[source] : as_register(tag<T, N>{}, fill_register(fill, lane));
    });
  } else {
    return permute_registers<Rule>(v, fill, std::make_integer_sequence<int, register_count<T, N>>{});
  }
}

/// Applies f to each run of C lanes, or each register if that is more. Finishing one part before starting the
/// next keeps a wave that fills the register file from spilling.
template <int C, class T, int N, class F>
WAVE_INLINE varying<T, N> in_parts(const varying<T, N>& v, const F& f) {
  if constexpr (one_lane_target || N <= C || register_count<T, N> == 1) {
    return f(v);
  } else {
    const auto low = in_parts<C>(lower_half(v), f);
    return concat(low, in_parts<C>(upper_half(v), f));
  }
}

/// The body of every public constant shuffle: inactive lanes read as 0 and get 0.
template <class Rule, class V, class M>
WAVE_INLINE auto permute_active(const V& v, const M& active) {
  using call = call<V, M>;
  const auto on = call::active(active);
  return call::answer(keep(on, permute<Rule>(keep(on, call::values(v)))));
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
