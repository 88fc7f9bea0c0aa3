#include "rasterizer/render.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "support/harness.hpp"

namespace {

using namespace rasterizer;

constexpr int side = 46;  // in samples: the last blocks are partly outside

// The point (x z, y z, z) lands on (x, y).
constexpr camera head_on{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1, 0, 0};

struct point {
  float x, y;
};

vertex place(point screen, float z) { return {{screen.x * z, screen.y * z, z}, {}, {1, 1, 1}}; }

// On a grid of half samples, where many edges run exactly through sample centres.
point random_point(test::random& rng) {
  return {static_cast<float>(2 + rng.below(2 * side - 4)) / 2,
          static_cast<float>(2 + rng.below(2 * side - 4)) / 2};
}

std::size_t index_of(const render_target& target, int x, int y) {
  constexpr std::array<std::size_t, 8> along_x{0, 1, 4, 5, 16, 17, 20, 21};
  constexpr std::array<std::size_t, 4> along_y{0, 2, 8, 10};
  return target.block_start(x / 8, y / 4) + along_x[static_cast<std::size_t>(x % 8)] +
         along_y[static_cast<std::size_t>(y % 4)];
}

// The top-left rule: a sample on an edge counts as lying a little to the right, and less still below.
bool covers(const std::array<point, 3>& corners, int x, int y) {
  int turns = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const point from = corners[i];
    const point to = corners[(i + 1) % 3];
    const double side_of_edge =
        (to.x - from.x) * (y + 0.5 + 1e-8 - from.y) - (to.y - from.y) * (x + 0.5 + 1e-4 - from.x);
    turns += side_of_edge > 0 ? 1 : side_of_edge < 0 ? -1 : 0;
  }
  return turns == 3 || turns == -3;
}

frame draw_head_on(const mesh& triangles) {
  frame result(side / 2, side / 2);
  render({triangles, head_on, head_on, view::triangles, 3}, atomics::wave, result);
  return result;
}

}  // namespace

TEST_CASE("depth, triangle id and overdraw match a sample-by-sample model") {
  test::random rng;
  render_target expected(side, side, render_target::planes::all);
  std::fill(expected.depth.begin(), expected.depth.end(), 1.0f);
  std::fill(expected.visibility.begin(), expected.visibility.end(), ~std::uint64_t{0});

  mesh triangles;
  for (std::uint64_t id = 0; id < 200; ++id) {
    const std::array corners{random_point(rng), random_point(rng), random_point(rng)};
    const auto z = static_cast<float>(2 << rng.below(8));
    triangles.push_back({place(corners[0], z), place(corners[1], z), place(corners[2], z)});
    const float depth = 1 - 1 / z;
    for (int sample = 0; sample < side * side; ++sample) {
      if (!covers(corners, sample % side, sample / side)) continue;
      const std::size_t index = index_of(expected, sample % side, sample / side);
      ++expected.overdraw[index];
      if (depth >= expected.depth[index]) continue;
      expected.depth[index] = depth;
      expected.visibility[index] = std::uint64_t{std::bit_cast<std::uint32_t>(depth)} << 32 | id;
    }
  }

  for (const std::string& target : available_targets()) {
    CAPTURE(target);
    use_target(target);
    const frame actual = draw_head_on(triangles);
    test::check_same_bits(actual.samples.overdraw, expected.overdraw);
    test::check_same_bits(actual.samples.depth, expected.depth);
    test::check_same_bits(actual.samples.visibility, expected.visibility);
    test::check_same_bits(actual.shadow_map.depth, expected.depth);
  }
}

TEST_CASE("depth is linear across a slanted triangle") {
  // The corners' depths are 0.5, 0.75 and 0.875.
  const frame drawn = draw_head_on({{place({4, 4}, 2), place({36, 4}, 4), place({4, 36}, 8)}});
  for (const int x : {4, 9, 19}) {
    for (const int y : {4, 11, 18}) {
      CHECK(drawn.samples.depth[index_of(drawn.samples, x, y)] ==
            doctest::Approx(0.5 + 0.25 * (x - 3.5) / 32 + 0.375 * (y - 3.5) / 32));
    }
  }
}

TEST_CASE("the frame is the same for any target, thread count and kind of atomics") {
  const std::vector<std::string> targets = available_targets();
  const mesh scene = generate_scene();
  const auto draw = [&](int threads, atomics method) {
    frame result(75, 41);
    render(set_stage(scene, result, {25, 20}, view::shaded, threads), method, result);
    return result;
  };
  const frame expected = draw(1, atomics::loop);
  CHECK(std::set(expected.rgb.begin(), expected.rgb.end()).size() > 150);
  CHECK((draw(5, atomics::skipping_loop) == expected));
  for (const std::string& target : targets) {
    CAPTURE(target);
    use_target(target);
    CHECK(chosen_target() == target);
    for (const int threads : {1, 2, 7}) CHECK((draw(threads, atomics::wave) == expected));
  }
}

TEST_CASE("every size and view shows the model") {
  const mesh model{
      {vertex{{-1, 0, 0}, {}, {1, 0, 0}}, {{1, 0, 0}, {}, {1, 0, 0}}, {{0, 2, 0}, {}, {1, 0, 0}}}};
  for (const view shown : {view::shaded, view::depth, view::overdraw, view::triangles}) {
    for (const auto& [width, height] : {std::pair{1, 1}, {3, 90}, {4096, 2}}) {
      frame result(width, height);
      render(set_stage(model, result, {0, 0}, shown, 2), atomics::wave, result);
      CHECK(*std::max_element(result.samples.overdraw.begin(), result.samples.overdraw.end()) == 1);
      CHECK(*std::max_element(result.rgb.begin(), result.rgb.end()) > 0);
    }
  }
}
