// A picture's histogram, through an accumulator.
#include <wave/dispatch.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "kernels/job.hpp"
#include "kernels/picture.hpp"

namespace {

using u32 = std::uint32_t;
constexpr u32 levels = 256;

/// Bin channel * 256 + level.
std::vector<u32> histogram(const example::picture& picture, int threads) {
  const auto channels = static_cast<u32>(picture.channels);
  std::vector<u32> counts(std::size_t{channels} * levels);
  const wave::buffer bins{counts};
  const wave::buffer samples{picture.samples};

  // With a row of invocations for each pixel, local_id.x is the channel.
  const auto shape = wave::grid_for({channels, samples.size() / channels}, {channels, 1024}, threads);
  wave::dispatch<32>(shape, [=](wave::workgroup<32>& group) {
    auto& held = group.per_thread([&] { return wave::accumulator{wave::op::add, bins}; });
    group.for_each_wave_below(samples.size(), [&](const wave::invocations<32>& w) {
      const auto level = wave::convert<u32>(wave::load(w.own(samples)));
      held.apply(bins[w.local_id.x * levels + level], 1, w.active);
    });
  });
  return counts;
}

std::vector<u32> serial_histogram(const example::picture& picture) {
  const auto channels = static_cast<std::size_t>(picture.channels);
  std::vector<u32> counts(channels * levels);
  for (std::size_t pixel = 0; pixel < picture.samples.size(); pixel += channels) {
    for (std::size_t c = 0; c < channels; ++c) ++counts[c * levels + picture.samples[pixel + c]];
  }
  return counts;
}

void print_table(const std::vector<u32>& counts) {
  constexpr const char* headings[]{"grey", "grey alpha", "red green blue", "red green blue alpha"};
  std::printf("level %s\n", headings[counts.size() / levels - 1]);
  for (u32 level = 0; level < levels; ++level) {
    std::printf("%u", level);
    for (std::size_t bin = level; bin < counts.size(); bin += levels) std::printf(" %u", counts[bin]);
    std::printf("\n");
  }
}

void run(const example::options& chosen) {
  const example::picture picture = example::read_picture(chosen.input);
  std::vector<u32> counts;
  std::vector<u32> expected;
  example::race(
      chosen, picture.samples.size(), [&] { counts = histogram(picture, chosen.threads); }, "a serial loop",
      [&] { expected = serial_histogram(picture); }, [&] { return counts == expected; });
  print_table(counts);
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_job(
      {.name = "histogram",
       .description = "Counts the levels of a PNG, JPEG, BMP, TGA, GIF, PSD, HDR or PNM file.",
       .run = run},
      argc, argv);
}
