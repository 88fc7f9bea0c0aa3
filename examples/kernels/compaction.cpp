// Stream compaction that keeps the order: count each group's survivors, then append them from its own start.
#include <wave/dispatch.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include "kernels/job.hpp"

namespace {

using u32 = std::uint32_t;
constexpr float threshold = 0.5F;

/// Copies the samples above the threshold to `out`, and returns how many there are.
u32 compact(wave::buffer<const float> samples, wave::buffer<float> out, int threads) {
  const wave::grid shape = wave::grid_for(samples.size(), 4096, threads);
  std::vector<u32> starts(shape.groups.x + 1);

  wave::dispatch<64>(shape, [&](wave::workgroup<64>& group) {
    u32 kept = 0;
    group.for_each_wave_below(samples.size(), [&](const wave::invocations<64>& w) {
      kept += wave::ballot_bit_count<64>(wave::ballot(wave::load(w.own(samples)) > threshold, w.active));
    });
    starts[group.index + 1] = kept;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());

  // One counter for all groups would need no first pass, but would mix their order.
  wave::dispatch<64>(shape, [&](wave::workgroup<64>& group) {
    u32 next = starts[group.index];
    const wave::counter count{next};
    group.for_each_wave_below(samples.size(), [&](const wave::invocations<64>& w) {
      const auto x = wave::load(w.own(samples));
      wave::append(count, out, x, (x > threshold) & w.active);
    });
  });
  return starts.back();
}

void run(const example::options& chosen) {
  std::vector<float> samples(chosen.items);
  std::ranges::generate(samples, [random = std::mt19937{}]() mutable {
    return std::uniform_real_distribution<float>{}(random);
  });
  std::vector<float> kept(samples.size());
  std::vector<float> expected(samples.size());
  u32 count = 0;
  auto end = expected.begin();
  example::race(
      chosen, samples.size(), [&] { count = compact(samples, kept, chosen.threads); }, "std::copy_if",
      [&] {
        end = std::copy_if(samples.begin(), samples.end(), expected.begin(),
                           [](float x) { return x > threshold; });
      },
      [&] { return count == end - expected.begin() && kept == expected; });
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_job({.name = "compaction",
                           .description = "Keeps the random samples that pass a threshold, in order.",
                           .usual_items = 4'000'000,
                           .run = run},
                          argc, argv);
}
