// Building views, and what they say about themselves.
#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <wave/image/image.hpp>

#include "support/harness.hpp"

namespace {

using wave::dim;
using wave::format;
using query = std::array<std::uint32_t, 3>;

alignas(16) std::array<std::byte, 4096> bytes;

static_assert(std::is_trivially_copyable_v<wave::any_image>);
static_assert(std::is_convertible_v<wave::image<format::r8, dim::d3>, wave::const_any_image>);
static_assert(!std::is_convertible_v<wave::const_any_image, wave::any_image>);
static_assert(!std::is_convertible_v<wave::any_image, wave::image<format::r8, dim::d3>>);
static_assert(
    !std::is_constructible_v<wave::image<format::r32f, dim::d1>, std::vector<float>, wave::image_layout>,
    "a view of a temporary would dangle");

query size_query(dim kind, const wave::image_layout& layout) {
  return wave::any_image{format::r8, kind, bytes, layout}.size_query();
}

TEST_CASE("size queries follow the dimension") {
  CHECK(size_query(dim::buffer, {.width = 7}) == query{7, 0, 0});
  CHECK(size_query(dim::d1, {.width = 7}) == query{7, 0, 0});
  CHECK(size_query(dim::d1_array, {.width = 7, .layers = 3}) == query{7, 3, 0});
  CHECK(size_query(dim::d2, {.width = 7, .height = 5}) == query{7, 5, 0});
  CHECK(size_query(dim::rect, {.width = 7, .height = 5}) == query{7, 5, 0});
  CHECK(size_query(dim::d2_ms, {.width = 7, .height = 5, .samples = 4}) == query{7, 5, 0});
  CHECK(size_query(dim::d2_array, {.width = 7, .height = 5, .layers = 3}) == query{7, 5, 3});
  CHECK(size_query(dim::d2_ms_array, {.width = 7, .height = 5, .layers = 3, .samples = 4}) == query{7, 5, 3});
  CHECK(size_query(dim::d3, {.width = 7, .height = 5, .depth = 2}) == query{7, 5, 2});
  CHECK(size_query(dim::cube, {.width = 4, .height = 4}) == query{4, 4, 0});
  CHECK(size_query(dim::cube_array, {.width = 4, .height = 4, .layers = 12}) == query{4, 4, 2});
  CHECK(wave::any_image{}.size_query() == query{});
}

TEST_CASE("size() names its parts") {
  using parts = std::array<std::uint32_t, 5>;
  const auto of = [](const wave::any_image& image) {
    const auto [width, height, depth, layers] = image.size();
    return parts{width, height, depth, layers, image.samples()};
  };
  CHECK(of({format::r8, dim::d1_array, bytes, {.width = 7, .layers = 3}}) == parts{7, 1, 1, 3, 1});
  CHECK(of({format::r8, dim::d3, bytes, {.width = 7, .height = 5, .depth = 2}}) == parts{7, 5, 2, 1, 1});
  CHECK(of({format::r8, dim::d2_ms, bytes, {.width = 7, .height = 5, .samples = 4}}) == parts{7, 5, 1, 1, 4});
  CHECK(of({format::r8, dim::cube, bytes, {.width = 4, .height = 4, .layers = 6}}) == parts{4, 4, 1, 1, 1});
  CHECK(of({format::r8, dim::cube_array, bytes, {.width = 4, .height = 4, .layers = 12}}) ==
        parts{4, 4, 1, 2, 1});
  CHECK(of({}) == parts{});
}

TEST_CASE("scalar coordinates are checked without a target") {
  const wave::any_image image{format::r8, dim::d2, bytes, {.width = 6, .height = 2}};
  CHECK(image.texel(5, 1, -9, -9, -9).in_bounds());
  CHECK(!image.texel(6, 0).in_bounds());
  CHECK(!image.texel(0, std::int64_t{1} << 32).in_bounds());
  CHECK(image.run<8>(-1, 1).in_bounds().bits() == 0b0111'1110);
  CHECK(image.run<8>(std::int64_t{-1} << 32, 1).in_bounds().bits() == 0);
  CHECK(image.run<8>(UINT32_MAX, 1).in_bounds().bits() == 0);
  CHECK(!wave::any_image{}.texel(0).in_bounds());
}

#ifdef __cpp_exceptions

template <class F>
std::string error_of(const F& attempt) {
  try {
    attempt();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "accepted";
}

std::string error_of(dim kind, const wave::image_layout& layout, std::span<std::byte> storage = bytes) {
  return error_of([&] { wave::any_image{format::rg16f, kind, storage, layout}; });
}

TEST_CASE("impossible sizes are refused by name and number") {
  CHECK(error_of(dim::d2, {.height = 4}) == "wave: an image's width must be from 1 to 2147483648, not 0");
  CHECK(
      error_of(dim::d2, {.width = 4, .height = -3}).ends_with("height must be from 1 to 2147483648, not -3"));
  CHECK(error_of(dim::d1, {.width = 1LL << 32}).ends_with("not 4294967296"));
  CHECK(error_of(dim::d2_array, {.width = 4, .layers = 0})
            .ends_with("layers must be from 1 to 2147483648, not 0"));
  CHECK(error_of(dim::d1, {.width = 4, .height = 2}) ==
        "wave: a dim::d1 image has no height, but it is set to 2");
  CHECK(error_of(dim::d2, {.width = 4, .depth = 2}).ends_with("no depth, but it is set to 2"));
  CHECK(error_of(dim::d2_array, {.width = 4, .depth = 2}).ends_with("no depth, but it is set to 2"));
  CHECK(error_of(dim::d3, {.width = 4, .layers = 2}).ends_with("no layers, but it is set to 2"));
  CHECK(error_of(dim::d2, {.width = 4, .samples = 2}).ends_with("no samples, but it is set to 2"));
  CHECK(error_of(dim::cube, {.width = 4, .height = 5}).ends_with("must be square, not 4 x 5"));
  CHECK(error_of(dim::cube, {.width = 1, .layers = 12}).ends_with("6 layers for each cube, not 12 in all"));
  CHECK(
      error_of(dim::cube_array, {.width = 1, .layers = 8}).ends_with("6 layers for each cube, not 8 in all"));
  CHECK(error_of(dim::d3, {.width = 1 << 30, .height = 1 << 30, .depth = 1 << 30})
            .ends_with("cannot fit in memory"));
  CHECK(error_of(dim::d2, {.width = 1, .height = 1 << 30, .row_pitch = 1LL << 40})
            .ends_with("cannot fit in memory"));
  CHECK(error_of(dim::d1, {.width = 1}, {std::data(bytes), std::size_t{PTRDIFF_MAX} + 1})
            .ends_with("cannot fit in memory"));
  CHECK(wave::format_named("rgb9") == format::unknown);
  CHECK(error_of(dim::any, {.width = 1}) == "wave: 11 is not the number of an image dimension");
  CHECK(error_of([] {
          wave::any_image{format{99}, dim::d1, bytes, {.width = 1}};
        }) == "wave: 99 is not the number of an image format");
}

TEST_CASE("pitches may nest in any order, but not overlap") {
  CHECK(error_of(dim::d2, {.width = 4, .height = 2, .row_pitch = 14}) ==
        "wave: texels overlap: row_pitch is 14 bytes, but must step over 16");
  CHECK(error_of(dim::d3, {.width = 4, .height = 2, .depth = 2, .row_pitch = 20, .slice_pitch = 34})
            .ends_with("slice_pitch is 34 bytes, but must step over 36"));
  CHECK(error_of(dim::d2_ms, {.width = 4, .height = 2, .samples = 2, .sample_pitch = 16})
            .ends_with("sample_pitch is 16 bytes, but must step over 32"));
  CHECK(error_of(dim::d2_ms, {.width = 4, .height = 2, .samples = 2, .row_pitch = 32, .sample_pitch = 16}) ==
        "accepted");
  CHECK(
      error_of(dim::d2, {.width = 4, .height = 2, .row_pitch = 17}).ends_with("multiple of 2 bytes, not 17"));
  CHECK(error_of(dim::d2, {.width = 4, .height = 2, .row_pitch = -16})
            .ends_with("multiple of 2 bytes, not -16"));
}

TEST_CASE("storage must be large enough, aligned, and of a fitting type") {
  const wave::image_layout padded{.width = 4, .height = 2, .row_pitch = 20};
  CHECK(error_of(dim::d2, padded, std::span(bytes).first(36)) == "accepted");
  CHECK(error_of(dim::d2, padded, std::span(bytes).first(35)) ==
        "wave: this rg16f image needs 36 bytes, but its storage has 35");
  CHECK(error_of(dim::d2, padded, {}).ends_with("but its storage has 0"));
  CHECK(error_of(dim::d2, padded, std::span(bytes).subspan(1))
            .ends_with("not aligned to 2 bytes, as rg16f needs"));

  std::vector<std::uint32_t> words(4);
  const auto as_format = [&](format id) {
    return error_of([&] { wave::any_image{id, dim::d1, words, {.width = 1}}; });
  };
  CHECK(as_format(format::r32ui) == "accepted");
  CHECK(as_format(format::rgba8) == "accepted");
  CHECK(as_format(format::r32f).starts_with("wave: the storage's 4-byte elements are neither bytes nor"));
  CHECK(as_format(format::r32i) != "accepted");
}

TEST_CASE("as<T>() never reinterprets") {
  const auto image = [](format id) { return wave::any_image{id, dim::d1, bytes, {.width = 1}}; };
  CHECK(error_of([&] { image(format::r32f).as<float>(); }) == "accepted");
  CHECK(error_of([&] { image(format::rgba16f).as<wave::half, 4>(); }) == "accepted");
  CHECK(error_of([&] { wave::any_image{}.as<double>(); }) == "accepted");
  CHECK(error_of([&] {
          image(format::r32ui).as<float>();
        }).ends_with("need an r32f image, but this one is r32ui"));
  CHECK(error_of([&] { image(format::r32ui).as<std::int32_t>(); }) != "accepted");
  CHECK(error_of([&] { image(format::rg16f).as<wave::half>(); }) != "accepted");
  CHECK(error_of([&] { image(format::rgba8).as<std::uint32_t>(); }).ends_with("is rgba8, which has none"));
  CHECK(error_of([&] { image(format::rgba8).as<format::r32ui>(); }) ==
        "wave: as<format::r32ui>() was called on an rgba8 image");
  CHECK(image(format::rgba8).holds<float>());
  CHECK(!image(format::rgba8).holds<std::uint32_t>());
}

#endif

}  // namespace
