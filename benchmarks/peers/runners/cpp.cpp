// Plain C++: scalar loops over std::atomic_ref, and arrays left to the autovectorizer.
#include <atomic>
#include <bit>

#include "plain_rounds.hpp"
#include "runner.hpp"

namespace peers {
namespace {

using std::size_t;
constexpr auto relaxed = std::memory_order_relaxed;

u32 fetch_add(u32& cell, u32 value) { return std::atomic_ref{cell}.fetch_add(value, relaxed); }

// Replaces the float in `cell` by combine(float, operand), as atomic_ref<float> does.
void update_float(u32& cell, u32 operand, auto combine) {
  const std::atomic_ref shared{cell};
  const auto next = [&](u32 old) {
    return std::bit_cast<u32>(combine(std::bit_cast<float>(old), std::bit_cast<float>(operand)));
  };
  u32 old = shared.load(relaxed);
  while (!shared.compare_exchange_weak(old, next(old), relaxed)) {
  }
}

void append(buffers memory, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    if ((memory.value[i] & 1) != 0) memory.out[fetch_add(memory.target[0], 1)] = memory.value[i];
  }
}

void histogram(buffers memory, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) fetch_add(memory.target[memory.index[i]], 1);
}

// One thread owns a workgroup, so its bins need no atomics.
void hist_shared(buffers memory, size_t begin, size_t end) {
  for (size_t group = begin; group < end; group += items_per_histogram_group) {
    std::array<u32, bins> counts{};
    for (const u32 bin : memory.index.subspan(group, items_per_histogram_group)) ++counts[bin];
    for (u32 bin = 0; bin < bins; ++bin) fetch_add(memory.target[bin], counts[bin]);
  }
}

void scatter(buffers memory, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i)
    memory.out[i] = fetch_add(memory.target[memory.index[i]], memory.value[i]);
}

void depth_min(buffers memory, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    update_float(memory.target[i % frame_pixels], memory.value[i],
                 [](float a, float b) { return std::min(a, b); });
  }
}

void depth_min_hand(buffers memory, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    const std::atomic_ref pixel{memory.target[i % frame_pixels]};
    const u32 depth = memory.value[i];
    u32 old = pixel.load(relaxed);
    while (std::bit_cast<float>(depth) < std::bit_cast<float>(old) &&
           !pixel.compare_exchange_weak(old, depth, relaxed)) {
    }
  }
}

void splat_fadd(buffers memory, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    update_float(memory.target[memory.index[i / splat_width] + i % splat_width], memory.value[i],
                 std::plus{});
  }
}

}  // namespace
}  // namespace peers

int main(int argc, char** argv) {
  using namespace peers;
  run_ranges(argc, argv,
             {{"append", append},
              {"hist_global", histogram},
              {"hist_runs", histogram},
              {"hist_shared", hist_shared},
              {"scatter_l2", scatter},
              {"scatter_big", scatter},
              {"depth_min", depth_min},
              {"depth_min_hand", depth_min_hand},
              {"splat_fadd", splat_fadd},
              {"scan", plain_rounds<cross_lane::scan, subgroup_size>},
              {"shuffle", plain_rounds<cross_lane::shuffle, subgroup_size>},
              {"quad", plain_rounds<cross_lane::quad, subgroup_size>},
              {"ballot_rank", plain_rounds<cross_lane::ballot_rank, subgroup_size>}});
}
