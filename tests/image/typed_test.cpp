// Images whose type names their format or dimension.
#include <wave/wave.hpp>

#include "subjects.hpp"
#include "support/harness.hpp"

namespace test::images {
namespace {

using wave::format;

template <class Naming, int N>
void check_in_two_dimensions() {
  for (const subject& s : {loads<Naming, N>(), stores<Naming, N>()}) {
    check_conversions(s, s.only_format);
    check_small_images(s, {s.only_format}, {"d2"});
    check_huge_images(s, s.only_format);
  }
}

TEST_CASE("each size of texel and each encoding loads and stores") {
  check_in_two_dimensions<run_of<format::r8_snorm>, 16>();
  check_in_two_dimensions<typed_2d<format::rg8i>, 1>();
  check_in_two_dimensions<scalar_y<format::rgba8>, 8>();
  check_in_two_dimensions<typed_2d<format::rgba16f>, 16>();
  check_in_two_dimensions<scalar_y<format::rgba32ui>, 2>();
  check_in_two_dimensions<run_of<format::r64f>, 4>();
}

TEST_CASE("bindless narrowed to one format turns off the lanes of others") {
  check_bindless(loads<table<format::rg16>, 8>(), {"rg16", "rgba8"});
  check_bindless(stores<table<format::rg16>, 8>(), {"rg16", "rgba8"});
}

TEST_CASE("atomics reach texels through each kind of view") {
  const subject add = applies<typed_2d<format::r32ui>, 8>(wave::op::add, model::op::add);
  check_small_images(add, {"r32ui"}, {"d2"});
  check_huge_images(add, "r32ui");
  check_small_images(applies<any<format::r32ui>, 8>(wave::op::add, model::op::add), {"r32ui"}, every_dim());
  check_bindless(applies<table<format::r32ui>, 8>(wave::op::add, model::op::add), {"r32ui", "r32ui", "r32i"});
  check_small_images(applies<typed_2d<format::rgba16f>, 4>(wave::op::add, model::op::add), {"rgba16f"},
                     {"d2"});
}

}  // namespace
}  // namespace test::images
