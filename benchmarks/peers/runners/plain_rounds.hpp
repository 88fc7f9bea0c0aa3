// The cross-lane workloads as plain loops: the reference result, and the plain C++ contender.
#pragma once

#include <algorithm>
#include <array>

#include "workload.hpp"

namespace peers {

enum class cross_lane { scan, shuffle, quad, ballot_rank };

template <cross_lane Kind, u32 Lanes>
void plain_rounds(buffers memory, std::size_t begin, std::size_t end) {
  for (std::size_t first = begin; first < end; first += Lanes) {
    std::array<u32, Lanes> x;
    std::array<u32, Lanes> next;
    std::copy_n(&memory.value[first], Lanes, x.begin());
    for (u32 round = 0; round < rounds; ++round) {
      u32 sum = 0;
      for (u32 lane = 0; lane < Lanes; ++lane) {
        if constexpr (Kind == cross_lane::scan) {
          sum += x[lane];
          next[lane] = sum ^ round;
        } else if constexpr (Kind == cross_lane::shuffle) {
          next[lane] = x[lane] + x[x[lane] % Lanes];
        } else if constexpr (Kind == cross_lane::quad) {
          next[lane] = x[lane] * 2 + x[lane ^ 3];
        } else {
          next[lane] = x[lane] + sum + 1;
          sum += x[lane] & 1;
        }
      }
      x = next;
    }
    std::copy_n(x.begin(), Lanes, &memory.out[first]);
  }
}

}  // namespace peers
