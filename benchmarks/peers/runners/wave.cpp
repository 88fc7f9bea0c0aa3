// wave, as its manual teaches it: public names only, and every access checks its bounds.
#include <wave/dispatch.hpp>

#include "runner.hpp"

namespace peers {
namespace {

/// The same buffers, as wave views them.
struct views {
  wave::buffer<const u32> index;
  wave::buffer<const u32> value;
  wave::buffer<u32> target;
  wave::buffer<u32> out;
  int threads;

  wave::grid groups_of(u32 items) const { return wave::grid_for(value.size(), items, threads); }
};

template <int N>
using lanes = wave::varying<u32, N>;

/// A kernel with no barrier and no shared memory.
template <int N, class Body>
void for_each_wave(const views& memory, const Body& body) {
  wave::dispatch<N>(memory.groups_of(workgroup_size),
                    [&](wave::workgroup<N>& group) { group.for_each_wave(body); });
}

void append(const views& memory) {
  const wave::counter count{memory.target.data()[0]};
  for_each_wave<64>(memory, [=](const wave::invocations<64>& w) {
    const auto x = wave::load(w.own(memory.value));
    wave::append(count, memory.out, x, (x & 1) != 0);
  });
}

void hist_global(const views& memory) {
  wave::dispatch<64>(memory.groups_of(workgroup_size), [=](wave::workgroup<64>& group) {
    auto& counts = group.per_thread([&] { return wave::accumulator{wave::op::add, memory.target}; });
    group.for_each_wave([&](const wave::invocations<64>& w) {
      counts.apply(memory.target[wave::load(w.own(memory.index))], 1, w.active);
    });
  });
}

void hist_runs(const views& memory) {
  for_each_wave<64>(memory, [=](const wave::invocations<64>& w) {
    wave::atomic_add(memory.target[wave::load(w.own(memory.index))], 1, w.active);
  });
}

void hist_shared(const views& memory) {
  wave::dispatch<64>(memory.groups_of(items_per_histogram_group), [=](wave::workgroup<64>& group) {
    const auto counts = group.shared<u32>(bins);
    group.for_each_wave([&](const wave::invocations<64>& w) {
      wave::atomic_add(counts[wave::load(w.own(memory.index))], 1, w.active);
    });
    group.for_each_wave(bins, [&](const wave::invocations<64>& w) {
      wave::atomic_add(memory.target[w.local_index], wave::load(counts[w.local_index]));
    });
  });
}

template <bool OutOfCache>
void scatter(const views& memory) {
  for_each_wave<32>(memory, [=](const wave::invocations<32>& w) {
    if constexpr (OutOfCache)
      wave::prefetch(memory.target[wave::load(memory.index.run<32>(w.first_index + 32))]);
    const auto old = wave::atomic_add(memory.target[wave::load(w.own(memory.index))],
                                      wave::load(w.own(memory.value)), w.active);
    wave::store(w.own(memory.out), old);
  });
}

void depth_min(const views& memory) {
  for_each_wave<64>(memory, [=](const wave::invocations<64>& w) {
    const auto pixels = memory.target.run<64>(w.first_index % frame_pixels).as<float>();
    wave::atomic_min(pixels, wave::bit_cast<float>(wave::load(w.own(memory.value))), w.active);
  });
}

void splat_fadd(const views& memory) {
  constexpr int n = splat_width;
  wave::dispatch<n>(memory.groups_of(workgroup_size), [=](wave::workgroup<n>& group) {
    auto& sums = group.per_thread([&] { return wave::accumulator_of<float>(wave::op::add, memory.target); });
    group.for_each_wave([&](const wave::invocations<n>& w) {
      const u32 start = wave::load(memory.index[w.first_index / n], w.active)[0];
      sums.apply(memory.target.run<n>(start).as<float>(),
                 wave::bit_cast<float>(wave::load(w.own(memory.value))), w.active);
    });
  });
}

/// Several subgroups share a wave, so that their latencies overlap.
template <class Step>
void in_rounds(const views& memory, const Step& step) {
  for_each_wave<64>(memory, [=](const wave::invocations<64>& w) {
    auto x = wave::load(w.own(memory.value));
    for (u32 round = 0; round < rounds; ++round) x = step(x, round);
    wave::store(w.own(memory.out), x);
  });
}

void scan(const views& memory) {
  in_rounds(memory, [](const lanes<64>& x, u32 round) {
    return wave::clustered_inclusive_scan<subgroup_size>(wave::op::add, x) ^ round;
  });
}

void shuffle(const views& memory) {
  in_rounds(memory, [](const lanes<64>& x, u32) { return x + wave::clustered_shuffle<subgroup_size>(x, x); });
}

void quad(const views& memory) {
  in_rounds(memory, [](const lanes<64>& x, u32) { return x * 2 + wave::quad_swap_diagonal(x); });
}

void ballot_rank(const views& memory) {
  in_rounds(memory, [](const lanes<64>& x, u32) {
    return wave::clustered_mbcnt<subgroup_size>((x & 1) != 0, x + 1);
  });
}

}  // namespace
}  // namespace peers

int main(int argc, char** argv) {
  using namespace peers;
  const std::map<std::string, void (*)(const views&)> kernels{{"append", append},
                                                              {"hist_global", hist_global},
                                                              {"hist_runs", hist_runs},
                                                              {"hist_shared", hist_shared},
                                                              {"scatter_l2", scatter<false>},
                                                              {"scatter_big", scatter<true>},
                                                              {"depth_min", depth_min},
                                                              {"splat_fadd", splat_fadd},
                                                              {"scan", scan},
                                                              {"shuffle", shuffle},
                                                              {"quad", quad},
                                                              {"ballot_rank", ballot_rank}};
  run(argc, argv, [&](const request& asked) {
    if (!kernels.contains(asked.kernel)) throw not_applicable{};
    measure(workload{asked.kernel, subgroup_size}, allocate_pages, [&](const buffers& memory) {
      kernels.at(asked.kernel)(
          {memory.index, memory.value, memory.target, memory.out, static_cast<int>(asked.threads)});
    });
  });
}
