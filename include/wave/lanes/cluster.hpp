// Checks on the sizes that cross-lane calls take as template arguments. Each gives one error, and a size that
// lets the rest of the call compile quietly.
#pragma once

#include "wave/core/lane_types.hpp"

namespace wave::common_detail {

template <int C, int N>
inline constexpr int cluster_size = is_wave_size<C>&& C <= N ? C : N;

template <int C, int N>
WAVE_ANY_TARGET void require_cluster() {
  static_assert(cluster_size<C, N> == C,
                "wave: a cluster or segment size must be a power of two from 1 to N");
}

template <int N>
WAVE_ANY_TARGET void require_quads() {
  static_assert(N >= 4, "wave: quad operations need at least 4 lanes; use N = 4 or more");
}

template <int... Selector>
WAVE_ANY_TARGET void require_quad_selectors() {
  static_assert(((Selector >= 0 && Selector <= 3) && ...), "wave: a quad selector must be 0, 1, 2 or 3");
}

}  // namespace wave::common_detail
