// Loads and stores of formats that are known only at run time.
#include <wave/wave.hpp>

#include "subjects.hpp"
#include "support/harness.hpp"

namespace test::images {
namespace {

template <class T, int N>
void check_formats_holding() {
  const auto formats = formats_holding(model::type_of<T>);
  for (const subject& s : {loads<any<>, N, T>(), stores<any<>, N, T>()}) {
    for (const std::string& format : formats) check_conversions(s, format);
    check_small_images(s, formats, {"d2", "d2_ms_array"});
    check_small_images(s, {formats.back()}, every_dim());
    check_huge_images(s, formats.front());

    // Formats that hold another type read as zeros and keep their texels.
    check_small_images(s, {"r32f", "r32i", "r32ui", "r64f", "r64i", "r64ui"}, {"d1"});
  }
}

TEST_CASE("any_image converts and addresses float formats") { check_formats_holding<float, 32>(); }

#ifndef __FAST_MATH__
TEST_CASE("any_image converts and addresses integer and 64-bit formats") {
  check_formats_holding<std::int32_t, 8>();
  check_formats_holding<std::uint32_t, 8>();
  check_formats_holding<std::int64_t, 2>();
  check_formats_holding<std::uint64_t, 2>();
  check_formats_holding<double, 2>();
}

TEST_CASE("bindless gives each lane its own format, dimension and bounds") {
  for (const subject& s : {loads<table<>, 32, float>(), stores<table<>, 32, float>()}) {
    check_bindless(s, {"rgba8"});
    check_bindless(s, {"r32f", "rgba16", "r32ui", "rgba32f", "r8_snorm"});
  }
}
#endif

}  // namespace
}  // namespace test::images
