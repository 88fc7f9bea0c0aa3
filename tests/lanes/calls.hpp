// Every cross-lane call, beside the model's answer for it.
#pragma once

#include <tuple>
#include <type_traits>

#include "lanes/shapes.hpp"

namespace test::calls {

using model::answer;
using model::fold;
using model::inputs;
using model::move;
using model::op;
using model::otherwise;
using model::uniform;
using model::vote;

template <class Shape>
inline constexpr int lanes_of = std::remove_cvref_t<Shape>::n;

// Shuffles

struct broadcast {
  static auto run(const auto& x) { return wave::broadcast(x.v, x.in.scalar, x.active); }
  static answer expected(const inputs& in) { return model::shuffle(in, uniform(in.scalar)); }
};

struct broadcast_first {
  static auto run(const auto& x) { return wave::broadcast_first(x.v, x.active); }
  static answer expected(const inputs& in) { return model::broadcast_first(in); }
};

struct shuffle {
  static auto run(const auto& x) { return wave::shuffle(x.v, x.index, x.active); }
  static answer expected(const inputs& in) { return model::shuffle(in, in.index); }
};

struct shuffle_by_scalar {
  static auto run(const auto& x) { return wave::shuffle(x.v, x.in.scalar, x.active); }
  static answer expected(const inputs& in) { return model::shuffle(in, uniform(in.scalar)); }
};

template <int C>
struct clustered_shuffle {
  static auto run(const auto& x) { return wave::clustered_shuffle<C>(x.v, x.index, x.active); }
  static answer expected(const inputs& in) { return model::segmented(in, move::to, in.index, C); }
};

struct write_invocation {
  static auto run(const auto& x) { return wave::write_invocation(x.v, x.other, x.in.scalar, x.active); }
  static answer expected(const inputs& in) { return model::write_invocation(in); }
};

struct compress {
  static auto run(const auto& x) { return wave::compress(x.v, x.active); }
  static answer expected(const inputs& in) { return model::compress(in); }
};

struct expand {
  static auto run(const auto& x) { return wave::expand(x.v, x.active); }
  static answer expected(const inputs& in) { return model::expand(in); }
};

/// Where a shuffle's distance comes from, unless it is a constant.
inline constexpr int scalar = 1000;
inline constexpr int per_lane = 1001;

template <move How, int Distance>
auto moved_by_constant(const auto&... arguments) {
  if constexpr (How == move::up) return wave::shuffle_up<Distance>(arguments...);
  if constexpr (How == move::down) return wave::shuffle_down<Distance>(arguments...);
  if constexpr (How == move::flip) return wave::shuffle_xor<Distance>(arguments...);
  if constexpr (How == move::rotate) return wave::rotate<Distance>(arguments...);
}

template <move How>
auto moved_by(const auto& v, const auto& n, const auto&... options) {
  if constexpr (How == move::up) return wave::shuffle_up(v, n, options...);
  if constexpr (How == move::down) return wave::shuffle_down(v, n, options...);
  if constexpr (How == move::flip) return wave::shuffle_xor(v, n, options...);
  if constexpr (How == move::rotate) return wave::rotate(v, n, options...);
  if constexpr (How == move::to && std::is_integral_v<std::decay_t<decltype(n)>>) {
    return wave::broadcast(v, n, options...);
  } else if constexpr (How == move::to) {
    return wave::shuffle(v, n, options...);
  }
}

/// A Width of 0 leaves out the segment.
template <move How, int Distance, int Width, otherwise Fallback>
struct moved {
  static auto with(const auto& x, const auto&... options) {
    if constexpr (Distance == scalar) {
      return moved_by<How>(x.v, x.in.scalar, options...);
    } else if constexpr (Distance == per_lane) {
      return moved_by<How>(x.v, x.index, options...);
    } else {
      return moved_by_constant<How, Distance>(x.v, options...);
    }
  }

  static auto run(const auto& x) {
    if constexpr (Width == 0) {
      return with(x, x.active);
    } else if constexpr (Fallback == otherwise::zero) {
      return with(x, wave::segment<Width>(), x.active);
    } else {
      return with(x, wave::segment<Width>(x.other), x.active);
    }
  }

  static answer expected(const inputs& in) {
    const auto distance =
        Distance == per_lane ? in.index : uniform(Distance == scalar ? in.scalar : Distance);
    return model::segmented(in, How, distance, Width == 0 ? in.n : Width, Fallback);
  }
};

inline constexpr otherwise or_other = otherwise::other;

template <int Distance, int Width = 0, otherwise Fallback = otherwise::zero>
using up = moved<move::up, Distance, Width, Fallback>;
template <int Distance, int Width = 0, otherwise Fallback = otherwise::zero>
using down = moved<move::down, Distance, Width, Fallback>;
template <int Distance, int Width = 0, otherwise Fallback = otherwise::zero>
using flip = moved<move::flip, Distance, Width, Fallback>;
template <int Distance, int Width = 0, otherwise Fallback = otherwise::zero>
using rotate = moved<move::rotate, Distance, Width, Fallback>;
template <int Distance, int Width = 0, otherwise Fallback = otherwise::zero>
using in_segment = moved<move::to, Distance, Width, Fallback>;

// Swizzles and quads

template <int A, int B, int C, int D>
struct quad_swizzle {
  static auto run(const auto& x) { return wave::quad_swizzle<A, B, C, D>(x.v, x.active); }
  static answer expected(const inputs& in) { return model::quad_swizzle(in, A | B << 2 | C << 4 | D << 6); }
};

struct packed_quad_swizzle {
  static auto run(const auto& x) { return wave::quad_swizzle(x.v, x.in.words[0], x.active); }
  static answer expected(const inputs& in) { return model::quad_swizzle(in, static_cast<i64>(in.words[0])); }
};

template <int And, int Or, int Xor>
struct masked_swizzle {
  static auto run(const auto& x) { return wave::masked_swizzle<And, Or, Xor>(x.v, x.active); }
  static answer expected(const inputs& in) { return model::masked_swizzle(in, And | Or << 5 | Xor << 10); }
};

struct packed_masked_swizzle {
  // Half of the patterns keep to lanes that exist.
  static i64 packed(const inputs& in) {
    const int inside = (in.n - 1) % 32;
    const auto bits = static_cast<i64>(in.words[0]);
    return in.words[1] % 2 == 0 ? bits : bits & (31 | inside << 5 | inside << 10);
  }
  static auto run(const auto& x) { return wave::masked_swizzle(x.v, packed(x.in), x.active); }
  static answer expected(const inputs& in) { return model::masked_swizzle(in, packed(in)); }
};

template <int Corner>
struct quad_broadcast {
  static auto run(const auto& x) { return wave::quad_broadcast<Corner>(x.v, x.active); }
  static answer expected(const inputs& in) { return model::quad_broadcast(in, uniform(Corner)); }
};

struct quad_broadcast_by_scalar {
  static auto run(const auto& x) { return wave::quad_broadcast(x.v, x.in.scalar, x.active); }
  static answer expected(const inputs& in) { return model::quad_broadcast(in, uniform(in.scalar)); }
};

struct quad_broadcast_per_lane {
  static auto run(const auto& x) { return wave::quad_broadcast(x.v, x.index, x.active); }
  static answer expected(const inputs& in) { return model::quad_broadcast(in, in.index); }
};

struct swap_horizontal {
  static auto run(const auto& x) { return wave::quad_swap_horizontal(x.v, x.active); }
  static answer expected(const inputs& in) { return model::segmented(in, move::flip, uniform(1), 4); }
};

struct swap_vertical {
  static auto run(const auto& x) { return wave::quad_swap_vertical(x.v, x.active); }
  static answer expected(const inputs& in) { return model::segmented(in, move::flip, uniform(2), 4); }
};

struct swap_diagonal {
  static auto run(const auto& x) { return wave::quad_swap_diagonal(x.v, x.active); }
  static answer expected(const inputs& in) { return model::segmented(in, move::flip, uniform(3), 4); }
};

struct ddx_fine {
  static auto run(const auto& x) { return wave::ddx_fine(x.v); }
  static answer expected(const inputs& in) { return model::derivative(in, model::slope::x, true); }
};

struct ddy_fine {
  static auto run(const auto& x) { return wave::ddy_fine(x.v); }
  static answer expected(const inputs& in) { return model::derivative(in, model::slope::y, true); }
};

struct ddx_coarse {
  static auto run(const auto& x) { return wave::ddx_coarse(x.v); }
  static answer expected(const inputs& in) { return model::derivative(in, model::slope::x, false); }
};

struct ddy_coarse {
  static auto run(const auto& x) { return wave::ddy_coarse(x.v); }
  static answer expected(const inputs& in) { return model::derivative(in, model::slope::y, false); }
};

struct fwidth {
  static auto run(const auto& x) { return wave::fwidth(x.v); }
  static answer expected(const inputs& in) { return model::derivative(in, model::slope::both, true); }
};

struct fwidth_coarse {
  static auto run(const auto& x) { return wave::fwidth_coarse(x.v); }
  static answer expected(const inputs& in) { return model::derivative(in, model::slope::both, false); }
};

// Votes and ballots

struct elect {
  static auto run(const auto& x) { return wave::elect(x.active); }
  static answer expected(const inputs& in) { return model::elect(in); }
};

struct ballot {
  static auto run(const auto& x) { return wave::ballot(x.flags, x.active); }
  static answer expected(const inputs& in) { return model::ballot(in); }
};

struct vote_any {
  static auto run(const auto& x) { return wave::vote_any(x.flags, x.active); }
  static answer expected(const inputs& in) { return model::voted(in, vote::any); }
};

struct quad_any {
  static auto run(const auto& x) { return wave::quad_any(x.flags, x.active); }
  static answer expected(const inputs& in) { return model::quad_voted(in, vote::any, in.active); }
};

struct vote_all {
  static auto run(const auto& x) { return wave::vote_all(x.flags, x.active); }
  static answer expected(const inputs& in) { return model::voted(in, vote::all); }
};

struct quad_all {
  static auto run(const auto& x) { return wave::quad_all(x.flags, x.active); }
  static answer expected(const inputs& in) { return model::quad_voted(in, vote::all, in.active); }
};

struct whole_quads {
  static auto run(const auto& x) { return wave::whole_quads(x.flags); }
  static answer expected(const inputs& in) { return model::quad_voted(in, vote::any, ~u64{0}); }
};

struct vote_equal {
  static auto run(const auto& x) { return wave::vote_equal(x.v, x.active); }
  static answer expected(const inputs& in) { return model::vote_equal(in); }
};

struct mbcnt {
  static auto run(const auto& x) { return wave::mbcnt(x.flags, static_cast<u32>(x.in.scalar)); }
  static answer expected(const inputs& in) { return model::ranks(in, in.n, static_cast<u32>(in.scalar)); }
};

template <int C>
struct clustered_mbcnt {
  static auto run(const auto& x) { return wave::clustered_mbcnt<C>(x.flags); }
  static answer expected(const inputs& in) { return model::ranks(in, C, 0); }
};

struct mbcnt_of_bits {
  static auto run(const auto& x) { return wave::mbcnt<lanes_of<decltype(x)>>(x.in.word, 5); }
  static answer expected(const inputs& in) { return model::ranks(in, in.n, 5); }
};

struct mbcnt_of_lanes {
  static auto run(const auto& x) { return wave::mbcnt(x.words(), 7); }
  static answer expected(const inputs& in) { return model::ranks(in, in.words, in.n, 7); }
};

struct inclusive_bit_count {
  static auto run(const auto& x) {
    return wave::ballot_inclusive_bit_count<lanes_of<decltype(x)>>(x.in.word);
  }
  static answer expected(const inputs& in) { return model::ranks(in, in.n, 0, true); }
};

struct exclusive_bit_count {
  static auto run(const auto& x) {
    return wave::ballot_exclusive_bit_count<lanes_of<decltype(x)>>(x.in.word);
  }
  static answer expected(const inputs& in) { return model::ranks(in, in.n, 0); }
};

struct inverse_ballot {
  static auto run(const auto& x) { return wave::inverse_ballot<lanes_of<decltype(x)>>(x.in.word); }
  static answer expected(const inputs& in) { return model::answer{{in.flags}}; }
};

struct bit_extract_per_lane {
  static auto run(const auto& x) { return wave::ballot_bit_extract(x.in.word, x.index); }
  static answer expected(const inputs& in) { return model::ballot_bits(in); }
};

struct ballot_queries {
  template <class Shape>
  static model::lanes run(const Shape& x) {
    return {wave::ballot_bit_extract<Shape::n>(x.in.word, x.in.scalar),
            wave::ballot_bit_count<Shape::n>(x.in.word), wave::ballot_find_lsb<Shape::n>(x.in.word),
            wave::ballot_find_msb<Shape::n>(x.in.word)};
  }
  static answer expected(const inputs& in) { return model::ballot_queries(in); }
};

struct lanemask_eq {
  static auto run(const auto& x) { return wave::lanemask_eq<lanes_of<decltype(x)>>(); }
  static answer expected(const inputs& in) { return model::lanemask(in, false, true, false); }
};

struct lanemask_lt {
  static auto run(const auto& x) { return wave::lanemask_lt<lanes_of<decltype(x)>>(); }
  static answer expected(const inputs& in) { return model::lanemask(in, true, false, false); }
};

struct lanemask_le {
  static auto run(const auto& x) { return wave::lanemask_le<lanes_of<decltype(x)>>(); }
  static answer expected(const inputs& in) { return model::lanemask(in, true, true, false); }
};

struct lanemask_gt {
  static auto run(const auto& x) { return wave::lanemask_gt<lanes_of<decltype(x)>>(); }
  static answer expected(const inputs& in) { return model::lanemask(in, false, false, true); }
};

struct lanemask_ge {
  static auto run(const auto& x) { return wave::lanemask_ge<lanes_of<decltype(x)>>(); }
  static answer expected(const inputs& in) { return model::lanemask(in, false, true, true); }
};

// Reductions, scans and partitions

template <op Op>
inline constexpr auto wave_op = std::get<static_cast<std::size_t>(Op)>(std::tuple{
    wave::op::add, wave::op::sub, wave::op::mul, wave::op::min, wave::op::max, wave::op::bit_and,
    wave::op::bit_or, wave::op::bit_xor});

template <op Op>
struct reduce {
  static auto run(const auto& x) { return wave::reduce(wave_op<Op>, x.v, x.active); }
  static answer expected(const inputs& in) { return model::reduce(in, Op); }
};

template <op Op>
struct inclusive {
  static auto run(const auto& x) { return wave::inclusive_scan(wave_op<Op>, x.v, x.active); }
  static answer expected(const inputs& in) { return model::clustered(in, Op, fold::inclusive, in.n); }
};

template <op Op>
struct exclusive {
  static auto run(const auto& x) { return wave::exclusive_scan(wave_op<Op>, x.v, x.active); }
  static answer expected(const inputs& in) { return model::clustered(in, Op, fold::exclusive, in.n); }
};

template <int C, op Op>
struct clustered_reduce {
  static auto run(const auto& x) { return wave::clustered_reduce<C>(wave_op<Op>, x.v, x.active); }
  static answer expected(const inputs& in) { return model::clustered(in, Op, fold::reduce, C); }
};

template <op Op>
struct partitioned_reduce {
  static auto run(const auto& x) { return wave::partitioned_reduce(wave_op<Op>, x.v, x.groups(), x.active); }
  static answer expected(const inputs& in) { return model::partitioned(in, Op, fold::reduce); }
};

template <int C, op Op>
struct clustered_inclusive {
  static auto run(const auto& x) { return wave::clustered_inclusive_scan<C>(wave_op<Op>, x.v, x.active); }
  static answer expected(const inputs& in) { return model::clustered(in, Op, fold::inclusive, C); }
};

template <op Op>
struct partitioned_inclusive {
  static auto run(const auto& x) {
    return wave::partitioned_inclusive_scan(wave_op<Op>, x.v, x.groups(), x.active);
  }
  static answer expected(const inputs& in) { return model::partitioned(in, Op, fold::inclusive); }
};

template <int C, op Op>
struct clustered_exclusive {
  static auto run(const auto& x) { return wave::clustered_exclusive_scan<C>(wave_op<Op>, x.v, x.active); }
  static answer expected(const inputs& in) { return model::clustered(in, Op, fold::exclusive, C); }
};

template <op Op>
struct partitioned_exclusive {
  static auto run(const auto& x) {
    return wave::partitioned_exclusive_scan(wave_op<Op>, x.v, x.groups(), x.active);
  }
  static answer expected(const inputs& in) { return model::partitioned(in, Op, fold::exclusive); }
};

struct match {
  static auto run(const auto& x) { return wave::match(x.v, x.active); }
  static answer expected(const inputs& in) { return model::match(in); }
};

struct for_each_unique {
  static model::lanes run(const auto& x) {
    model::lanes visits{};
    wave::for_each_unique(x.v, x.active, [&, next = std::size_t{0}](auto value, const auto& lanes) mutable {
      visits.at(next++) = x.record(value)[0] + x.record(lanes)[0];
    });
    return visits;
  }
  static answer expected(const inputs& in) { return model::unique_values(in); }
};

}  // namespace test::calls
