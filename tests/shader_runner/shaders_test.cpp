// The shaders that come with shader_runner, against plain loops.
#include <bit>
#include <limits>

#include "shader_runner/job.hpp"
#include "support/harness.hpp"

namespace test {
namespace {

constexpr word wave_sizes[] = {4, 8, 16, 32, 64};

TEST_CASE("histogram counts every value, on one thread and on several") {
  const words binary = compile("examples/shader_runner/shaders/histogram.comp");
  random draw;
  words values(3001);
  for (word& value : values) value = draw.below(3) == 0 ? 7 : draw.any<word>();

  for (const word bin_count : {256U, 300U}) {
    words expected(bin_count);
    for (const word value : values) ++expected[value % bin_count];
    for (const word wave_size : wave_sizes) {
      CAPTURE(wave_size);
      job histogram(binary, {{"bin_count", std::to_string(bin_count)}});
      histogram.set("values", {3001}, values);
      histogram.set("bins", {bin_count});
      histogram.run(wave_size, {.groups = {5, 1, 1}, .threads = bin_count == 256 ? 1U : 3U});
      check_same_bits(histogram.get("bins"), expected);
    }
  }
}

TEST_CASE("image_min_max finds each tile's extremes, skips NaN and puts -0 below +0") {
  const words binary = compile("examples/shader_runner/shaders/image_min_max.comp");
  constexpr word width = 37, height = 21, columns = 9, rows = 5;
  constexpr word infinity = std::bit_cast<word>(std::numeric_limits<float>::infinity());
  constexpr word sign = 0x80000000;
  random draw;
  words depth(std::size_t{width} * height);
  words nearest(std::size_t{columns} * rows, infinity);
  words farthest(nearest.size(), sign | infinity);
  const auto include = [](model::op which, word& cell, word value) {
    cell = static_cast<word>(model::combine(which, model::type_of<float>, cell, value));
  };
  for (word i = 0; i < depth.size(); ++i) {
    const word tile = i / width * rows / height * columns + i % width * columns / width;
    depth[i] = tile == 0 ? i % 2 * sign : std::bit_cast<word>(draw.any<float>());
    include(model::op::min, nearest[tile], depth[i]);
    include(model::op::max, farthest[tile], depth[i]);
  }

  for (const word wave_size : wave_sizes) {
    CAPTURE(wave_size);
    job tiles(binary);
    tiles.set("depth", {width, height}, depth);
    tiles.set("nearest", {columns, rows}, words(nearest.size(), infinity));
    tiles.set("farthest", {columns, rows}, words(nearest.size(), sign | infinity));
    tiles.run(wave_size, {.groups = {3, 2, 1}, .threads = 2});
    check_same_bits(tiles.get("nearest"), nearest);
    check_same_bits(tiles.get("farthest"), farthest);
  }
}

TEST_CASE("amd_swizzles reads 0 from inactive lanes, and mbcnt ranks the active ones") {
  const words binary = compile("examples/shader_runner/shaders/amd_swizzles.comp");
  constexpr word count = 150;
  random draw;
  words values(count);
  for (word& value : values) value = draw.below(3) == 0 ? 0 : 1 + draw.below(999);

  for (const word wave_size : wave_sizes) {
    CAPTURE(wave_size);
    words expected;
    for (word i = 0, rank = 0; i < count; ++i) {
      const word lane = i % wave_size;
      const auto from = [&](word source) {
        return source < wave_size && i - lane + source < count ? values[i - lane + source] : 0;
      };
      if (lane == 0) rank = 0;
      words result(4);
      if (values[i] != 0) result = {from(lane ^ 1), from(lane ^ 31), lane == 2 ? 1000 : values[i], rank++};
      expected.insert(expected.end(), result.begin(), result.end());
    }
    job swizzles(binary);
    swizzles.set("values", {count}, values);
    swizzles.set("results", {count});
    swizzles.run(wave_size, {.groups = {3, 1, 1}});
    check_same_bits(swizzles.get("results"), expected);
  }
}

}  // namespace
}  // namespace test
