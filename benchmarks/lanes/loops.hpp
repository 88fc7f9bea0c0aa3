// The plain loops that several baselines share. They avoid branches on the mask, which would mispredict.
#pragma once

#include <algorithm>
#include <bit>
#include <type_traits>

#include "cases.hpp"

// The loops join conditions with &, since && would branch.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif

namespace bench::lanes {

template <class T>
WAVE_INLINE T either(bool on, T yes, T no) {
  using bits = std::conditional_t<sizeof(T) == 4, u32, std::conditional_t<sizeof(T) == 8, u64, T>>;
  const auto differ = static_cast<bits>(std::bit_cast<bits>(yes) ^ std::bit_cast<bits>(no));
  return std::bit_cast<T>(static_cast<bits>(std::bit_cast<bits>(no) ^ (differ & (0 - bits{on}))));
}

template <class T>
WAVE_INLINE T only(bool on, T value) {
  return either(on, value, T{});
}

WAVE_INLINE void read(const auto& x, auto* out, auto source) {
  for (u32 i = 0; i < x.n; ++i) {
    const u32 lane = source(i);
    out[i] = lane < x.n ? only(x.on(i) & x.on(lane), x.v[lane]) : 0;
  }
}

WAVE_INLINE void read_quads(const auto& x, auto* out, u32 a, u32 b, u32 c, u32 d) {
  for (std::size_t i = 0; i < x.n; i += 4) {
    const auto copy = [&](std::size_t to, std::size_t from) {
      out[to] = only(x.on(to) & x.on(from), x.v[from]);
    };
    copy(i, i + a);
    copy(i + 1, i + b);
    copy(i + 2, i + c);
    copy(i + 3, i + d);
  }
}

WAVE_INLINE u32 first_active(const auto& x) {
  u32 lane = 0;
  while (lane < x.n && !x.on(lane)) ++lane;
  return lane;
}

WAVE_INLINE u64 lanes_where(const auto& x, auto test) {
  u64 bits = 0;
  for (u32 i = 0; i < x.n; ++i) bits |= static_cast<u64>(test(i)) << i;
  return bits;
}

WAVE_INLINE u64 active_lanes(const auto& x) {
  return x.masked ? lanes_where(x, [&](u32 i) { return x.on(i); }) : ~u64{0} >> (64 - x.n);
}

WAVE_INLINE u64 lanes_holding(const auto& x, auto value) {
  return lanes_where(x, [&](u32 i) { return x.on(i) & (x.v[i] == value); });
}

/// Unlike wave's, this min and max need not care about NaN or -0.
template <class Op, class T>
WAVE_INLINE T apply(Op, T a, T b) {
  if constexpr (std::is_same_v<Op, wave::op::add_t>) return static_cast<T>(a + b);
  if constexpr (std::is_same_v<Op, wave::op::mul_t>) return static_cast<T>(1U * a * b);
  if constexpr (std::is_same_v<Op, wave::op::min_t>) return std::min(a, b);
  if constexpr (std::is_same_v<Op, wave::op::max_t>) return std::max(a, b);
}

template <class X>
WAVE_INLINE auto total(auto op, const X& x, u32 first, u32 count) {
  const auto none = wave::identity<typename X::lane>(op);
  auto sum = none;
  for (u32 i = first; i < first + count; ++i) sum = apply(op, sum, either(x.on(i), x.v[i], none));
  return sum;
}

template <bool Inclusive, class T>
WAVE_INLINE void scan(auto op, const auto& x, T* out, u32 cluster) {
  const T none = wave::identity<T>(op);
  for (u32 first = 0; first < x.n; first += cluster) {
    T sum = none;
    for (u32 i = first; i < first + cluster; ++i) {
      const T before = sum;
      sum = apply(op, sum, either(x.on(i), x.v[i], none));
      out[i] = only(x.on(i), Inclusive ? sum : before);
    }
  }
}

template <class T>
WAVE_INLINE void sum_groups(const auto& x, T* out, auto counted) {
  const u64 active = active_lanes(x);
  for (u32 i = 0; i < x.n; ++i) {
    T sum = 0;
    for (u64 peers = x.groups[i] & active & counted(i); peers != 0; peers &= peers - 1) {
      sum = static_cast<T>(sum + x.v[std::countr_zero(peers)]);
    }
    out[i] = only(x.on(i), sum);
  }
}

WAVE_INLINE void any_in_quads(const auto& x, u32* out) {
  for (u32 i = 0; i < x.n; i += 4) {
    u32 any = 0;
    for (u32 k = i; k < i + 4; ++k) any |= only(x.on(k), x.vote[k]);
    for (u32 k = i; k < i + 4; ++k) out[k] = only(x.on(k), any);
  }
}

}  // namespace bench::lanes
