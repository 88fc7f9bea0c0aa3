// Particle-to-grid splatting: each particle shares its mass among the four texels around it.
#include <wave/dispatch.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "common/png.hpp"
#include "kernels/job.hpp"

namespace {

using u32 = std::uint32_t;
using i32 = std::int32_t;
constexpr int n = 32;
constexpr int side = 512;

// Weights in sixteenths of a texel add up exactly, so the picture is the same on any number of threads.
constexpr int fraction_bits = 4;
constexpr i32 one = 1 << fraction_bits;

/// Positions in texels. Some lie outside the grid.
struct particles {
  std::vector<float> x;
  std::vector<float> y;
};

void splat(const particles& cloud, std::vector<u32>& masses, int threads) {
  const wave::buffer xs{cloud.x};
  const wave::buffer ys{cloud.y};
  const wave::image<wave::format::r32ui, wave::dim::d2> grid{masses, {.width = side, .height = side}};
  wave::dispatch<n>(wave::grid_for(xs.size(), 1024, threads), [=](wave::workgroup<n>& group) {
    auto& sums = group.per_thread([&] { return wave::accumulator{wave::op::add, grid}; });
    group.for_each_wave_below(xs.size(), [&](const wave::invocations<n>& w) {
      const auto x = wave::convert<i32>(wave::load(w.own(xs)) * one);
      const auto y = wave::convert<i32>(wave::load(w.own(ys)) * one);
      for (int corner = 0; corner < 4; ++corner) {
        const auto column = (x >> fraction_bits) + corner % 2;
        const auto row = (y >> fraction_bits) + corner / 2;
        const auto weight = (one - wave::abs(x - column * one)) * (one - wave::abs(y - row * one));
        sums.apply(grid.texel(column, row), wave::bit_cast<u32>(weight), w.active);
      }
    });
  });
}

void splat_serially(const particles& cloud, std::vector<u32>& masses) {
  const auto add = [&](i32 column, i32 row, i32 weight) {
    if (column >= 0 && column < side && row >= 0 && row < side) {
      masses[static_cast<u32>(row * side + column)] += static_cast<u32>(weight);
    }
  };
  for (std::size_t i = 0; i < cloud.x.size(); ++i) {
    const auto x = static_cast<i32>(cloud.x[i] * one);
    const auto y = static_cast<i32>(cloud.y[i] * one);
    const i32 column = x >> fraction_bits;
    const i32 row = y >> fraction_bits;
    const i32 right = x & (one - 1);
    const i32 down = y & (one - 1);
    add(column, row, (one - right) * (one - down));
    add(column + 1, row, right * (one - down));
    add(column, row + 1, (one - right) * down);
    add(column + 1, row + 1, right * down);
  }
}

/// The orbit of a Clifford attractor.
particles make_particles(u32 count) {
  particles cloud{std::vector<float>(count), std::vector<float>(count)};
  float x = 0.1F;
  float y = 0.1F;
  for (u32 i = 0; i < count; ++i) {
    const float next_x = std::sin(-1.4F * y) + std::cos(-1.4F * x);
    y = std::sin(1.6F * x) + 0.7F * std::cos(1.6F * y);
    x = next_x;
    cloud.x[i] = (x + 1.5F) * side / 3.45F;
    cloud.y[i] = (y + 1.6F) * side / 3.45F;
  }
  return cloud;
}

/// Black through red and yellow to white.
std::vector<std::uint8_t> to_rgb(const std::vector<u32>& masses, u32 particle_count) {
  const float mean = std::max(static_cast<float>(particle_count), 1.0F) * one * one / (side * side);
  std::vector<std::uint8_t> rgb;
  for (const u32 mass : masses) {
    const float heat = std::log1p(static_cast<float>(mass) / mean);
    for (const float threshold : {0.0F, 0.7F, 1.7F})
      rgb.push_back(static_cast<std::uint8_t>(255 * std::clamp((heat - threshold) / 1.2F, 0.0F, 1.0F)));
  }
  return rgb;
}

void run(const example::options& chosen) {
  const particles cloud = make_particles(chosen.items);
  std::vector<u32> masses;
  std::vector<u32> expected;
  const auto with_wave = [&] {
    masses.assign(std::size_t{side} * side, 0);
    splat(cloud, masses, chosen.threads);
  };
  const auto serially = [&] {
    expected.assign(std::size_t{side} * side, 0);
    splat_serially(cloud, expected);
  };
  example::race(chosen, chosen.items, with_wave, "a serial loop", serially,
                [&] { return masses == expected; });
  example::write_png(chosen.output, side, side, 3, to_rgb(masses, chosen.items));
  std::printf("Wrote %s\n", chosen.output.c_str());
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_job({.name = "splat",
                           .description = "Draws the density of a cloud of particles as a PNG.",
                           .usual_items = 4'000'000,
                           .usual_output = "splat.png",
                           .run = run},
                          argc, argv);
}
