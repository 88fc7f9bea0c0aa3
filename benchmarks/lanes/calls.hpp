// Each cross-lane call beside a loop over plain arrays that gives the same result. Calls that are another's
// code under a second name, such as quad_swap_horizontal, are timed once.
#pragma once

#include <cmath>

#include "cases.hpp"
#include "loops.hpp"

namespace bench::lanes {

/// What a call's lanes hold, what it writes, and the shapes that it is timed on.
struct on_values {
  template <class T>
  using lane = T;
  template <class T>
  using result = T;
  template <class T, bool Masked>
  static constexpr bool applies = true;
};

struct always_masked : on_values {
  template <class T, bool Masked>
  static constexpr bool applies = !Masked;
};

struct on_floats : on_values {
  template <class T>
  using lane = std::conditional_t<sizeof(T) == 4, float, double>;
  template <class T, bool Masked>
  static constexpr bool applies = sizeof(T) >= 4;
};

struct derivative : on_floats {
  template <class T, bool Masked>
  static constexpr bool applies = sizeof(T) >= 4 && !Masked;
};

template <class Result>
struct giving : on_values {
  template <class T>
  using result = Result;
};

template <class Result>
struct on_masks : giving<Result> {
  template <class T, bool Masked>
  static constexpr bool applies = sizeof(T) == 4;
};

struct on_one_mask : giving<u32> {
  template <class T, bool Masked>
  static constexpr bool applies = sizeof(T) == 4 && !Masked;
};

struct broadcast : on_values {
  static constexpr const char* name = "broadcast";
  WAVE_INLINE static auto run(const auto& x) { return wave::broadcast(x.values(), x.scalar, x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [&](u32) { return x.scalar; });
  }
};

struct broadcast_first : on_values {
  static constexpr const char* name = "broadcast_first";
  WAVE_INLINE static auto run(const auto& x) { return wave::broadcast_first(x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [first = first_active(x)](u32) { return first; });
  }
};

struct shuffle : on_values {
  static constexpr const char* name = "shuffle";
  WAVE_INLINE static auto run(const auto& x) { return wave::shuffle(x.values(), x.lanes(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [&](u32 i) { return x.index[i]; });
  }
};

struct clustered_shuffle : on_values {
  static constexpr const char* name = "clustered_shuffle<8>";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::clustered_shuffle<8>(x.values(), x.lanes(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [&](u32 i) { return i / 8 * 8 + x.index[i] % 8; });
  }
};

struct up_1 : on_values {
  static constexpr const char* name = "shuffle_up<1>";
  WAVE_INLINE static auto run(const auto& x) { return wave::shuffle_up<1>(x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    out[0] = 0;
    for (u32 i = 1; i < x.n; ++i) out[i] = only(x.on(i) & x.on(i - 1), x.v[i - 1]);
  }
};

struct down_1_or_own : on_values {
  static constexpr const char* name = "shuffle_down<1>_segment";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::shuffle_down<1>(x.values(), wave::segment<8>(x.values()), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; ++i) out[i] = only(x.on(i), x.v[i % 8 < 7 && x.on(i + 1) ? i + 1 : i]);
  }
};

struct xor_5 : on_values {
  static constexpr const char* name = "shuffle_xor<5>";
  WAVE_INLINE static auto run(const auto& x) { return wave::shuffle_xor<5>(x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [](u32 i) { return i ^ 5; });
  }
};

struct rotate_3 : on_values {
  static constexpr const char* name = "rotate<3>";
  WAVE_INLINE static auto run(const auto& x) { return wave::rotate<3>(x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [&](u32 i) { return (i + 3) % x.n; });
  }
};

struct shuffle_up : on_values {
  static constexpr const char* name = "shuffle_up";
  WAVE_INLINE static auto run(const auto& x) { return wave::shuffle_up(x.values(), x.scalar, x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [&](u32 i) { return i - x.scalar; });
  }
};

struct shuffle_down : on_values {
  static constexpr const char* name = "shuffle_down";
  WAVE_INLINE static auto run(const auto& x) { return wave::shuffle_down(x.values(), x.scalar, x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [&](u32 i) { return i + x.scalar; });
  }
};

struct shuffle_xor : on_values {
  static constexpr const char* name = "shuffle_xor";
  WAVE_INLINE static auto run(const auto& x) { return wave::shuffle_xor(x.values(), x.scalar, x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [&](u32 i) { return i ^ x.scalar; });
  }
};

struct rotate : on_values {
  static constexpr const char* name = "rotate";
  WAVE_INLINE static auto run(const auto& x) { return wave::rotate(x.values(), x.scalar, x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [&](u32 i) { return (i + x.scalar) % x.n; });
  }
};

struct write_invocation : on_values {
  static constexpr const char* name = "write_invocation";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::write_invocation(x.values(), 7, x.scalar, x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; ++i) out[i] = only(x.on(i), x.v[i]);
    if (x.scalar < x.n && x.on(x.scalar)) out[x.scalar] = 7;
  }
};

struct quad_constant : on_values {
  static constexpr const char* name = "quad_swizzle<1032>";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::quad_swizzle<1, 0, 3, 2>(x.values(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) { read_quads(x, out, 1, 0, 3, 2); }
};

struct quad_swizzle : on_values {
  static constexpr const char* name = "quad_swizzle";
  WAVE_INLINE static auto run(const auto& x) { return wave::quad_swizzle(x.values(), x.pattern, x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read_quads(x, out, x.pattern & 3, x.pattern >> 2 & 3, x.pattern >> 4 & 3, x.pattern >> 6 & 3);
  }
};

struct quad_broadcast : on_values {
  static constexpr const char* name = "quad_broadcast";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::quad_broadcast(x.values(), x.scalar % 4, x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read_quads(x, out, x.scalar % 4, x.scalar % 4, x.scalar % 4, x.scalar % 4);
  }
};

struct masked_constant : on_values {
  static constexpr const char* name = "masked_swizzle<27,1,6>";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::masked_swizzle<27, 1, 6>(x.values(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [](u32 i) { return ((i & (32 | 27)) | 1) ^ 6; });
  }
};

struct masked_swizzle : on_values {
  static constexpr const char* name = "masked_swizzle";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::masked_swizzle(x.values(), x.pattern, x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    read(x, out, [&](u32 i) { return ((i & (32 | x.pattern)) | (x.pattern >> 5 & 31)) ^ (x.pattern >> 10); });
  }
};

struct compress : always_masked {
  static constexpr const char* name = "compress";
  WAVE_INLINE static auto run(const auto& x) { return wave::compress(x.values(), x.enabled()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    u32 count = 0;
    for (u32 i = 0; i < x.n; ++i) {
      out[count] = x.v[i];
      count += x.enable[i];
    }
    for (; count < x.n; ++count) out[count] = 0;
  }
};

struct expand : always_masked {
  static constexpr const char* name = "expand";
  WAVE_INLINE static auto run(const auto& x) { return wave::expand(x.values(), x.enabled()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0, next = 0; i < x.n; next += x.enable[i++]) out[i] = only(x.enable[i] != 0, x.v[next]);
  }
};

struct ddx_fine : derivative {
  static constexpr const char* name = "ddx_fine";
  WAVE_INLINE static auto run(const auto& x) { return wave::ddx_fine(x.values()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; i += 4) {
      out[i] = out[i + 1] = x.v[i + 1] - x.v[i];
      out[i + 2] = out[i + 3] = x.v[i + 3] - x.v[i + 2];
    }
  }
};

struct ddy_coarse : derivative {
  static constexpr const char* name = "ddy_coarse";
  WAVE_INLINE static auto run(const auto& x) { return wave::ddy_coarse(x.values()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; i += 4) out[i] = out[i + 1] = out[i + 2] = out[i + 3] = x.v[i + 2] - x.v[i];
  }
};

struct fwidth : derivative {
  static constexpr const char* name = "fwidth";
  WAVE_INLINE static auto run(const auto& x) { return wave::fwidth(x.values()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; i += 4) {
      const auto* quad = x.v + i;
      for (u32 k = 0; k < 4; ++k)
        out[i + k] = std::abs(quad[k | 1] - quad[k & 2]) + std::abs(quad[k | 2] - quad[k & 1]);
    }
  }
};

struct reduce_add : on_values {
  static constexpr const char* name = "reduce_add";
  WAVE_INLINE static auto run(const auto& x) { return wave::reduce(wave::op::add, x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) { *out = total(wave::op::add, x, 0, x.n); }
};

struct reduce_min : on_values {
  static constexpr const char* name = "reduce_min";
  WAVE_INLINE static auto run(const auto& x) { return wave::reduce(wave::op::min, x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) { *out = total(wave::op::min, x, 0, x.n); }
};

struct reduce_float_add : on_floats {
  static constexpr const char* name = "reduce_add";
  WAVE_INLINE static auto run(const auto& x) { return wave::reduce(wave::op::add, x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) { *out = total(wave::op::add, x, 0, x.n); }
};

struct reduce_float_max : on_floats {
  static constexpr const char* name = "reduce_max";
  WAVE_INLINE static auto run(const auto& x) { return wave::reduce(wave::op::max, x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) { *out = total(wave::op::max, x, 0, x.n); }
};

struct inclusive_add : on_values {
  static constexpr const char* name = "inclusive_scan_add";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::inclusive_scan(wave::op::add, x.values(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) { scan<true>(wave::op::add, x, out, x.n); }
};

struct exclusive_max : on_values {
  static constexpr const char* name = "exclusive_scan_max";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::exclusive_scan(wave::op::max, x.values(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) { scan<false>(wave::op::max, x, out, x.n); }
};

struct inclusive_mul : on_values {
  static constexpr const char* name = "inclusive_scan_mul";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::inclusive_scan(wave::op::mul, x.values(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) { scan<true>(wave::op::mul, x, out, x.n); }
};

struct exclusive_float_add : on_floats {
  static constexpr const char* name = "exclusive_scan_add";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::exclusive_scan(wave::op::add, x.values(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) { scan<false>(wave::op::add, x, out, x.n); }
};

struct inclusive_float_min : on_floats {
  static constexpr const char* name = "inclusive_scan_min";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::inclusive_scan(wave::op::min, x.values(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) { scan<true>(wave::op::min, x, out, x.n); }
};

struct clustered_reduce : on_values {
  static constexpr const char* name = "clustered_reduce<4>";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::clustered_reduce<4>(wave::op::add, x.values(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; i += 4) {
      const auto sum = total(wave::op::add, x, i, 4);
      for (u32 k = i; k < i + 4; ++k) out[k] = only(x.on(k), sum);
    }
  }
};

struct clustered_scan : on_values {
  static constexpr const char* name = "clustered_inclusive_scan<8>";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::clustered_inclusive_scan<8>(wave::op::add, x.values(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) { scan<true>(wave::op::add, x, out, 8); }
};

struct partitioned_reduce : on_values {
  static constexpr const char* name = "partitioned_reduce";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::partitioned_reduce(wave::op::add, x.values(), x.partition(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    sum_groups(x, out, [](u32) { return ~u64{0}; });
  }
};

struct partitioned_scan : on_values {
  static constexpr const char* name = "partitioned_exclusive_scan";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::partitioned_exclusive_scan(wave::op::add, x.values(), x.partition(), x.active());
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    sum_groups(x, out, [](u32 i) { return (u64{1} << i) - 1; });
  }
};

struct match : giving<u64> {
  static constexpr const char* name = "match";
  WAVE_INLINE static auto run(const auto& x) { return wave::match(x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; ++i) out[i] = only(x.on(i), lanes_holding(x, x.v[i]));
  }
};

struct for_each_unique : giving<u64> {
  static constexpr const char* name = "for_each_unique";
  WAVE_INLINE static u64 run(const auto& x) {
    u64 sum = 0;
    wave::for_each_unique(x.values(), x.active(),
                          [&](u64 value, const auto& lanes) { sum += value * wave::ballot(lanes); });
    return sum;
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    u64 sum = 0;
    for (u64 pending = active_lanes(x); pending != 0;) {
      const auto value = x.v[std::countr_zero(pending)];
      const u64 lanes = lanes_holding(x, value);
      sum += value * lanes;
      pending ^= lanes;
    }
    *out = sum;
  }
};

struct vote_equal : giving<u32> {
  static constexpr const char* name = "vote_equal";
  WAVE_INLINE static auto run(const auto& x) { return wave::vote_equal(x.values(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    const auto first = x.v[first_active(x) % x.n];
    u32 differ = 0;
    for (u32 i = 0; i < x.n; ++i) differ |= x.on(i) & (x.v[i] != first);
    *out = differ == 0;
  }
};

struct vote_any : on_masks<u32> {
  static constexpr const char* name = "vote_any";
  WAVE_INLINE static auto run(const auto& x) { return wave::vote_any(x.votes(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    u32 any = 0;
    for (u32 i = 0; i < x.n; ++i) any |= x.on(i) & (x.vote[i] == 1);
    *out = any;
  }
};

struct vote_all : on_masks<u32> {
  static constexpr const char* name = "vote_all";
  WAVE_INLINE static auto run(const auto& x) { return wave::vote_all(x.votes(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    u32 against = 0;
    for (u32 i = 0; i < x.n; ++i) against |= x.on(i) & (x.vote[i] != 1);
    *out = against == 0;
  }
};

struct ballot : on_masks<u64> {
  static constexpr const char* name = "ballot";
  WAVE_INLINE static auto run(const auto& x) { return wave::ballot(x.votes(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    *out = lanes_where(x, [&](u32 i) { return x.on(i) & (x.vote[i] == 1); });
  }
};

struct elect : on_one_mask {
  static constexpr const char* name = "elect";
  WAVE_INLINE static auto run(const auto& x) { return wave::elect(x.votes()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    u32 first = 0;
    while (first < x.n && x.vote[first] != 1) ++first;
    for (u32 i = 0; i < x.n; ++i) out[i] = i == first;
  }
};

struct whole_quads : on_one_mask {
  static constexpr const char* name = "whole_quads";
  WAVE_INLINE static auto run(const auto& x) { return wave::whole_quads(x.votes()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) { any_in_quads(x, out); }
};

struct quad_any : on_masks<u32> {
  static constexpr const char* name = "quad_any";
  WAVE_INLINE static auto run(const auto& x) { return wave::quad_any(x.votes(), x.active()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) { any_in_quads(x, out); }
};

struct mbcnt : on_one_mask {
  static constexpr const char* name = "mbcnt";
  WAVE_INLINE static auto run(const auto& x) { return wave::mbcnt(x.votes(), x.scalar); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0, count = x.scalar; i < x.n; count += x.vote[i++]) out[i] = count;
  }
};

struct mbcnt_of_bits : on_one_mask {
  static constexpr const char* name = "mbcnt_of_bits";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::mbcnt<std::decay_t<decltype(x)>::n>(x.groups[0]);
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0, count = 0; i < x.n; count += static_cast<u32>(x.groups[0] >> i++ & 1)) out[i] = count;
  }
};

struct mbcnt_of_lanes : on_one_mask {
  static constexpr const char* name = "mbcnt_of_lanes";
  WAVE_INLINE static auto run(const auto& x) { return wave::mbcnt(x.partition()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; ++i) out[i] = static_cast<u32>(std::popcount(x.groups[i] & ((u64{1} << i) - 1)));
  }
};

struct inverse_ballot : on_one_mask {
  static constexpr const char* name = "inverse_ballot";
  WAVE_INLINE static auto run(const auto& x) {
    return wave::inverse_ballot<std::decay_t<decltype(x)>::n>(x.groups[0]);
  }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; ++i) out[i] = x.groups[0] >> i & 1;
  }
};

struct bit_extract : on_one_mask {
  static constexpr const char* name = "ballot_bit_extract";
  WAVE_INLINE static auto run(const auto& x) { return wave::ballot_bit_extract(x.groups[0], x.lanes()); }
  WAVE_INLINE static void loop(const auto& x, auto* out) {
    for (u32 i = 0; i < x.n; ++i)
      out[i] = static_cast<u32>(x.groups[0] >> x.index[i] % 64 & (x.index[i] < x.n));
  }
};

using every_call =
    list<broadcast, broadcast_first, shuffle, clustered_shuffle, up_1, down_1_or_own, xor_5, rotate_3,
         shuffle_up, shuffle_down, shuffle_xor, rotate, write_invocation, quad_constant, quad_swizzle,
         quad_broadcast, masked_constant, masked_swizzle, compress, expand, ddx_fine, ddy_coarse, fwidth,
         reduce_add, reduce_min, reduce_float_add, reduce_float_max, inclusive_add, exclusive_max,
         inclusive_mul, exclusive_float_add, inclusive_float_min, clustered_reduce, clustered_scan,
         partitioned_reduce, partitioned_scan, match, for_each_unique, vote_equal, vote_any, vote_all, ballot,
         elect, whole_quads, quad_any, mbcnt, mbcnt_of_bits, mbcnt_of_lanes, inverse_ballot, bit_extract>;

}  // namespace bench::lanes
