// Times a case beside its baseline.
#pragma once

#include <benchmark/benchmark.h>

#include "suite.hpp"

namespace bench {

/// Turns that each side gets. They alternate, so that a noisy moment slows both.
inline constexpr int rounds = 9;

struct measurement {
  double wave_ns = 0;      ///< Per lane; the median over the rounds.
  double baseline_ns = 0;  ///< Likewise.
  double ratio = 0;        ///< The median of each round's baseline time over wave's.
  bool correct = false;    ///< Whether wave's result equals the baseline's. If not, nothing was timed.
};

/// Spends about `seconds` on `job`, one round per iteration of `state`.
measurement measure(benchmark::State& state, const trial& job, double seconds);

}  // namespace bench
