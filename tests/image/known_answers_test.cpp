// Values from the GPU specifications, mistakes that others have shipped, and each way to write a call.
#include <array>
#include <cstdint>
#include <limits>
#include <thread>
#include <vector>

#include <wave/xsimd.hpp>

#include "support/guarded.hpp"
#include "support/harness.hpp"

namespace {

using wave::dim;
using wave::format;
using u32 = std::uint32_t;
using four = std::array<u32, 4>;

template <class T>
wave::varying<T, 4> lanes(T a, T b, T c, T d) {
  const T values[] = {a, b, c, d};
  return wave::varying<T, 4>::load(values);
}

u32 stored(format id, float r, float g = 0, float b = 0, float a = 0) {
  std::array<u32, 1> word{};
  const wave::any_image image{id, dim::d1, std::as_writable_bytes(std::span(word)), {.width = 1}};
  wave::store(image.texel(0), wave::rgba{r, g, b, a}, wave::mask<4>::full());
  return word[0];
}

TEST_CASE("stores give the codes in the specifications") {
  CHECK(stored(format::rgba8, 0.5F, 2, -1, std::numeric_limits<float>::quiet_NaN()) == 0x0000FF80);
  CHECK(stored(format::rg8_snorm, -1, -0.5F) == 0xC081);
  CHECK(stored(format::rg16f, 1 + 3 * 0x1p-11F, 65520) == 0x7C003C02);
  CHECK(stored(format::r11f_g11f_b10f, 1, 2, 0.5F) == 0x702003C0);
  CHECK(stored(format::r11f_g11f_b10f, 1e9F, -1, -std::numeric_limits<float>::infinity()) == 0x7BF);
  CHECK(stored(format::rgb10_a2, 1, 0, 0.5F, 1) == 0xE00003FF);
}

struct sevens {
  std::vector<u32> texels = std::vector<u32>(16, 7);
  wave::image<format::r32ui, dim::d2> image{texels, {.width = 4, .height = 4}};
};

TEST_CASE_FIXTURE(sevens, "bounds are checked on each coordinate, not on the offset") {
  const auto at = image.texel(lanes(4, -1, 0, 3), lanes(0, 1, 4, 3));
  CHECK(at.in_bounds().bits() == 0b1000);
  CHECK(wave::atomic_add(at, 1).to_array() == four{0, 0, 0, 7});
  CHECK(texels == std::vector<u32>{7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 8});

  const auto [r, g, b, a] = wave::load(at);
  CHECK(r.to_array() == four{0, 0, 0, 8});
  CHECK((g | b).to_array() == four{});
  CHECK(a.to_array() == four{1, 1, 1, 1});
  CHECK(wave::load_or(at, {2, 3, 4, 5}).a.to_array() == four{5, 5, 5, 1});
  wave::prefetch(at);
}

TEST_CASE_FIXTURE(sevens, "coordinates of 8 and 64 bits do not wrap") {
  constexpr std::int64_t wraps = std::int64_t{1} << 32;
  CHECK(image.texel(lanes<std::int64_t>(wraps, 1 - wraps, -1, 3), 0).in_bounds().bits() == 0b1000);
  std::vector<std::uint8_t> row(256);
  const wave::image<format::r8, dim::buffer> wide{row, {.width = row.size()}};
  CHECK(wide.texel(lanes<std::int8_t>(-1, -128, 0, 127)).in_bounds().bits() == 0b1100);
}

TEST_CASE_FIXTURE(sevens, "helper lanes do not write") {
  wave::atomic_add(image.texel(lanes(0, 1, 0, 1), lanes(0, 0, 1, 1)), 1, wave::mask<4>::first(1));
  CHECK(texels == std::vector<u32>{8, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7});
}

TEST_CASE_FIXTURE(sevens, "scalar coordinates name one texel for every lane") {
  CHECK(wave::atomic_add(image.texel(1, 2), lanes(1U, 2U, 3U, 4U)).to_array() == four{7, 8, 10, 13});
  CHECK(wave::atomic_add(image.texel(4, 1), lanes(1U, 2U, 3U, 4U)).to_array() == four{});
  CHECK(wave::atomic_min(image.texel(1, 2).as<std::int32_t>(), lanes(-1, 0, 0, 0))[0] == 17);
  CHECK(wave::atomic_load(image.texel(1, 2), wave::mask<4>::first(1)).to_array() ==
        four{0xFFFFFFFF, 0, 0, 0});
  wave::store(image.texel(0, 0), lanes(1U, 2U, 3U, 4U));
  CHECK(texels[0] == 4);
}

TEST_CASE("the last texel of a 32768 x 32768 image of 64 bits") {
  const test::guarded_memory memory(std::size_t{8} << 30);
  const auto texels = memory.as<std::uint64_t>();
  const wave::image<format::r64ui, dim::d2> image{texels, {.width = 32768, .height = 32768}};
  wave::atomic_add(image.texel(wave::varying<int, 1>(32767), wave::varying<int, 1>(32767)), 1);
  CHECK(texels.back() == 1);
  CHECK(texels[texels.size() / 2 - 1] == 0);
}

TEST_CASE("a texel's value may be written in several ways") {
  std::vector<wave::half> halves(8);
  const wave::image<format::rg16f, dim::d1> image{halves, {.width = 4}};
  const auto at = image.run<4>(0);
  const auto v = lanes(1.0F, 2.0F, 3.0F, 4.0F);
  wave::store(at, {v, 0.5F});
  CHECK(halves[6] + halves[7] == 4.5F);
  wave::store(at, std::array{wave::convert<wave::half>(-v), wave::convert<wave::half>(v)});
  CHECK(wave::atomic_exchange(at, {8, 9}).r[3] == -4.0F);

  CHECK(wave::atomic_load(at.channel(1))[2] == 9.0F);
  CHECK(wave::atomic_load(at.channel(2))[2] == 0.0F);
  const wave::const_image<format::rg16f, dim::d1> frozen{std::as_const(halves), {.width = 4}};
  CHECK(wave::load(frozen.run<4>(0))[1][3] == 9.0F);
}

TEST_CASE_FIXTURE(sevens, "bindless answers queries for each lane") {
  const std::array<wave::any_image, 3> images{
      image, wave::any_image{},
      wave::any_image{format::rgba8, dim::d2_ms_array, texels, {.width = 2, .layers = 3, .samples = 2}}};
  const auto each = wave::bindless(images, lanes(0, 1, 2, -1));
  CHECK(each.size().width.to_array() == four{4, 0, 2, 0});
  CHECK(each.size().layers.to_array() == four{1, 0, 3, 0});
  CHECK(each.size_query()[2].to_array() == four{0, 0, 3, 0});
  CHECK(each.samples().to_array() == four{1, 0, 2, 0});
  CHECK(each.as<u32>().size().height.to_array() == four{4, 0, 0, 0});
  CHECK(each.format().to_array() == four{33, 0, 4, 0});
  CHECK(each.dim()[2] == static_cast<u32>(dim::d2_ms_array));
  CHECK(each.holds<float>().bits() == 0b0100);
  CHECK(each.has_atomics<u32>().bits() == 0b1011);
  CHECK(wave::bindless(images, 0).holds<u32>());
  CHECK(each.texel(1, 0).in_bounds().bits() == 0b0101);
  CHECK(wave::bindless(images, 2).size().width == 2);

  const std::array typed{image, decltype(image){}};
  CHECK(wave::load(wave::bindless(typed, lanes(0, 1, 2, 0)).texel(1, 1)).a.to_array() == four{1, 0, 0, 1});
}

TEST_CASE("Highway vectors and xsimd batches go in and come out") {
  std::vector<float> texels(64, 2);
  const wave::image<format::r32f, dim::d2> image{texels, {.width = 32, .height = 2}};
  namespace hn = wave::hn;
  const hn::ScalableTag<float> d;
  const auto x = hn::Iota(hn::RebindToSigned<decltype(d)>{}, 0);
  wave::store(image.texel(x, 1), hn::Set(d, 3), hn::FirstN(d, 1));
  const hn::Vec<decltype(d)> red = wave::load(image.texel(x, 1)).r;
  CHECK(hn::GetLane(red) == 3);
  CHECK(texels[33] == 2);
  CHECK(hn::AllTrue(hn::RebindToSigned<decltype(d)>{}, image.texel(x, 1).in_bounds()));

  const xsimd::batch<int> column(5);
  wave::atomic_store(image.texel(column, column - 5), xsimd::batch<float>(4));
  const xsimd::batch<float> alpha = wave::load(image.texel(column, 0)).a;
  CHECK(xsimd::all(alpha == 1));
  CHECK(texels[5] == 4);
}

TEST_CASE("an accumulator takes one channel of a texel, and texels of other images") {
  std::vector<wave::half> first(8, wave::half{5});
  std::vector<wave::half> second(4, wave::half{5});
  const wave::image<format::rg16f, dim::d2> image{first, {.width = 2, .height = 2}};
  const std::array<wave::any_image, 2> images{image,
                                              wave::any_image{format::rg16f, dim::d1, second, {.width = 2}}};
  {
    wave::accumulator lowest{wave::op::min, image};
    const auto each = wave::bindless(images, lanes(0, 1, 0, 0)).as<wave::half, 2>();
    lowest.apply(each.texel(lanes(1, 1, 1, 2), lanes(1, 9, 1, 0)).channel(1),
                 wave::convert<wave::half>(lanes(2, 3, 4, 1)));
  }
  CHECK(std::vector<float>(first.begin(), first.end()) == std::vector<float>{5, 5, 5, 5, 5, 5, 5, 2});
  CHECK(std::vector<float>(second.begin(), second.end()) == std::vector<float>{5, 5, 5, 3});
}

TEST_CASE("accumulators and atomics from two threads add up, and leave padding alone") {
  constexpr u32 rounds = 20000;
  std::vector<u32> texels(10);
  texels[4] = texels[9] = 99;
  const wave::any_image any{format::r32ui, dim::d2, texels, {.width = 4, .height = 2, .row_pitch = 20}};
  const wave::image<format::r32ui, dim::d2> image{texels, {.width = 4, .height = 2, .row_pitch = 20}};
  std::thread other([&] {
    wave::accumulator sums{wave::op::add, any.as<u32>()};
    for (u32 i = 0; i < rounds; ++i) {
      sums.apply(any.as<u32>().texel(lanes(0, 3, 4, 3), lanes(0, 1, 0, 1)), 1);
      sums.apply(image.run<4>(1, 1), 1);
      if (i % 64 == 0) sums.flush();
    }
  });
  for (u32 i = 0; i < rounds; ++i) wave::atomic_add(image.texel(lanes(0, 1, 2, 3), lanes(0, 0, 1, 1)), 1);
  other.join();
  CHECK(texels == std::vector<u32>{2 * rounds, rounds, 0, 0, 99, 0, rounds, 2 * rounds, 4 * rounds, 99});
}

}  // namespace
