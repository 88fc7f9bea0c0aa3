// The same shaders and inputs on lavapipe and on shader_runner. The shaders keep to what Vulkan defines, so
// results must have the same bits, except where it states a tolerance.
#include <bit>
#include <cmath>
#include <functional>

#include <spirv-tools/optimizer.hpp>

#include "shader_runner/lavapipe.hpp"
#include "support/harness.hpp"

namespace test {
namespace {

using shader_runner::resource;

/// How far value `index` of a resource may be from lavapipe's `theirs`.
using tolerance = std::function<double(const resource&, std::size_t index, double theirs)>;

void compare(const words& binary, const std::array<word, 3>& groups,
             const std::function<void(job&, random&)>& prepare, const tolerance& allowed = nullptr) {
  job ours(binary), theirs(binary), untouched(binary);
  for (job* each : {&ours, &theirs, &untouched}) {
    random draw;
    prepare(*each, draw);
  }
  ours.run(lavapipe::describe().subgroup_size, {.groups = groups, .threads = 2});
  lavapipe::run(binary, theirs, groups);

  for (resource& result : ours.resources.all) {
    CAPTURE(result.name);
    words actual = result.values();
    const words expected = theirs.get(result.name);
    if (result.of.writable) CHECK((expected != untouched.get(result.name)));
    for (std::size_t i = 0; allowed && i < actual.size(); ++i) {
      if (result.kind_of_value(i) != shader_runner::number_kind::floating) continue;
      const double reference = std::bit_cast<float>(expected[i]);
      if (std::fabs(std::bit_cast<float>(actual[i]) - reference) <= allowed(result, i, reference))
        actual[i] = expected[i];
    }
    check_same_bits(actual, expected);
  }
}

words test_shader(const std::string& name, const std::vector<std::string>& defines = {}) {
  return compile("tests/shader_runner/shaders/" + name + ".comp", defines);
}

words any_words(random& draw, std::size_t count) {
  words all(count);
  for (word& each : all) each = draw.any<word>();
  return all;
}

/// From -2 to 2, and neither tiny nor denormal in any format.
words moderate_floats(random& draw, std::size_t count) {
  words all(count);
  for (word& each : all) each = std::bit_cast<word>((static_cast<float>(draw.below(4000)) - 1999.5F) / 1000);
  return all;
}

TEST_CASE("histogram") {
  compare(compile("examples/shader_runner/shaders/histogram.comp"), {4, 1, 1}, [](job& work, random& draw) {
    work.set("values", {5000}, any_words(draw, 5000));
    work.set("bins", {256});
  });
}

TEST_CASE("image_min_max" * doctest::skip(!lavapipe::describe().float_atomics)) {
  compare(compile("examples/shader_runner/shaders/image_min_max.comp"), {3, 2, 1},
          [](job& work, random& draw) {
            work.set("depth", {37, 21}, moderate_floats(draw, std::size_t{37} * 21));
            work.set("nearest", {9, 5}, words(45, std::bit_cast<word>(INFINITY)));
            work.set("farthest", {9, 5}, words(45, std::bit_cast<word>(-INFINITY)));
          });
}

TEST_CASE("subgroup instructions, with all lanes and in a branch") {
  compare(test_shader("subgroups"), {4, 1, 1}, [](job& work, random& draw) {
    work.set("inputs", {256}, any_words(draw, 256));
    work.set("results", {256 * 128});
  });
}

TEST_CASE("atomics on buffers, shared memory and images") {
  const bool with_floats = lavapipe::describe().float_atomics;
  compare(test_shader("atomics", {with_floats ? "FLOATS=1" : "FLOATS=0"}), {4, 1, 1},
          [](job& work, random& draw) {
            work.set("inputs", {256}, any_words(draw, 256));
            work.set("results", {256 * 16});
            work.set("cells", {}, any_words(draw, work.resources["cells"].value_count()));
            work.set("texels", {16, 8}, any_words(draw, 128));
            work.set("signed_texels", {16, 2}, any_words(draw, 32));
            work.set("float_texels", {16, 3});
          });
}

TEST_CASE("arithmetic and control flow, as compiled and after spirv-opt") {
  const words plain = test_shader("language");
  words optimized;
  REQUIRE(spvtools::Optimizer(SPV_ENV_VULKAN_1_2)
              .RegisterPerformancePasses()
              .Run(plain.data(), plain.size(), &optimized));
  const auto prepare = [](job& work, random& draw) {
    work.set("inputs", {256}, any_words(draw, 256));
    work.set("settings", {}, any_words(draw, 5));
    work.set("results", {256 * 96});
    work.set("estimates", {256 * 32});
  };
  // That of Vulkan's sine; the other functions are given moderate arguments.
  const auto allowed = [](const resource&, std::size_t, double theirs) {
    return std::ldexp(std::fmax(1, std::fabs(theirs)), -11);
  };
  for (const words& binary : {plain, optimized}) compare(binary, {2, 2, 1}, prepare, allowed);
}

/// A store may round to either neighbour. A load may be a little off too, since it divides.
double conversion_error(const resource& result, std::size_t index, double theirs) {
  if (!result.is_image()) return std::ldexp(std::fabs(theirs), -22);
  const wave::format_info& format = result.format();
  const int bits = format.bits[index % format.channels];
  if (result.name != "converted" || bits == 32) return 0;
  if (format.encoding == wave::encoding::unorm) return 1.01 / ((1 << bits) - 1);
  if (format.encoding == wave::encoding::snorm) return 1.01 / ((1 << (bits - 1)) - 1);
  return std::ldexp(std::fabs(theirs), bits == 16 ? -10 : 5 - bits);
}

void compare_images(const wave::format_info& format, const std::string& shape, int coordinates,
                    const words& size) {
  const bool is_integer = format.encoding == wave::encoding::sint || format.encoding == wave::encoding::uint;
  const std::string prefix = !is_integer ? "" : format.encoding == wave::encoding::sint ? "i" : "u";
  const std::vector<std::string> defines{std::string("FORMAT=") + format.name,
                                         "IMAGE=" + prefix + shape,
                                         "TEXEL=" + prefix + "vec4",
                                         "COORDINATES=" + std::to_string(coordinates),
                                         "SIZES=" + std::to_string(size.size()),
                                         is_integer ? "SCALE=1" : "SCALE=1.37"};
  INFO(defines[0], " ", defines[1]);
  const auto prepare = [&](job& work, random& draw) {
    for (const char* name : {"source", "copied", "converted"}) work.set(name, size);
    const std::size_t count = work.resources["source"].value_count();
    words values = is_integer ? any_words(draw, count) : moderate_floats(draw, count);
    work.set("source", {}, values);
    work.set("loaded", {8 * 8 * 16});
    work.set("size", {});
  };
  compare(test_shader("images", defines), {1, 1, 16}, prepare, conversion_error);
}

TEST_CASE("loads and stores of every format, in and out of bounds") {
  int compared = 0;
  for (const wave::format_info& format : wave::formats) {
    if (!lavapipe::supports(format.format)) continue;
    compare_images(format, "image2DArray", 3, {6, 5, 9});
    ++compared;
  }
  MESSAGE(compared, " formats compared");
  CHECK(compared >= 15);  // Vulkan requires these
}

TEST_CASE("coordinates and sizes of every dimension") {
  const wave::format_info& format = wave::describe(wave::format::rg32ui);
  compare_images(format, "image1D", 1, {6});
  compare_images(format, "image1DArray", 2, {6, 4});
  compare_images(format, "image2D", 2, {6, 5});
  compare_images(format, "image3D", 3, {6, 5, 9});
  compare_images(format, "imageCube", 3, {5, 5});
  compare_images(format, "imageCubeArray", 3, {5, 5, 2});
}

}  // namespace
}  // namespace test
