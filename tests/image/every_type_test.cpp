// Every format, dimension and atomic as a type of its own. What differs between instruction sets is tested
// elsewhere, so these are built for one.
#include <utility>

#include <wave/wave.hpp>

#include "subjects.hpp"
#include "support/harness.hpp"

namespace test::images {
namespace {

using wave::dim;
using wave::format;

template <format F>
void check_format() {
  constexpr int lanes = wave::native_lanes;
  const std::string name = all_formats().at(static_cast<std::size_t>(F) - 1).name;
  CHECK(wave::describe(F).name == name);
  CHECK(wave::format_named(name) == F);
  check_conversions(loads<run_of<F>, lanes>(), name);
  check_conversions(stores<run_of<F>, lanes>(), name);
}

TEST_CASE("every format has SPIR-V's number and converts exactly") {
  CHECK(std::size(wave::formats) == all_formats().size() + 1);
  []<int... Row>(std::integer_sequence<int, Row...>) { (check_format<format{Row + 1}>(), ...); }
  (std::make_integer_sequence<int, std::size(wave::formats) - 1>{});
}

template <dim D, int... At>
void check_dimension() {
  check_small_images(loads<typed<format::r32ui, D, At...>, 4>(), {"r32ui"}, {wave::name_of(D)});
}

TEST_CASE("every dimension takes its own coordinates") {
  check_dimension<dim::buffer, 0>();
  check_dimension<dim::d1, 0>();
  check_dimension<dim::d1_array, 0, 1>();
  check_dimension<dim::d2, 0, 1>();
  check_dimension<dim::d2_array, 0, 1, 2>();
  check_dimension<dim::d2_ms, 0, 1, 4>();
  check_dimension<dim::d2_ms_array, 0, 1, 2, 4>();
  check_dimension<dim::d3, 0, 1, 2>();
  check_dimension<dim::rect, 0, 1>();
  check_dimension<dim::cube, 0, 1, 2>();
  check_dimension<dim::cube_array, 0, 1, 2>();
}

void check_atomic(const subject& s) {
  if (s.bindless) return check_bindless(s, {s.only_format, "r32f", s.only_format});
  check_small_images(s, {s.only_format}, {"d2"});
  check_huge_images(s, s.only_format);
}

#define ON_ONE_LANE(OP) check_atomic(applies<typed_2d<F>, 1>(wave::op::OP, model::op::OP))

/// The engine's own tests try each op at each wave size, so one lane shows that the format admits it.
template <format F>
void check_allowed_atomics() {
  ON_ONE_LANE(add);
  ON_ONE_LANE(min);
  ON_ONE_LANE(max);
  ON_ONE_LANE(exchange);
  if constexpr (wave::describe(F).channels == 1) check_atomic(compares_and_exchanges<typed_2d<F>, 1>());
  if constexpr (wave::integer_lane<wave::atomic_lane_t<F>>) {
    ON_ONE_LANE(sub);
    ON_ONE_LANE(bit_and);
    ON_ONE_LANE(bit_or);
    ON_ONE_LANE(bit_xor);
    ON_ONE_LANE(inc_wrap);
    ON_ONE_LANE(dec_wrap);
  }
}

TEST_CASE("every atomic that a format allows") {
  check_allowed_atomics<format::r32i>();
  check_allowed_atomics<format::r32ui>();
  check_allowed_atomics<format::r64i>();
  check_allowed_atomics<format::r64ui>();
  check_allowed_atomics<format::r16f>();
  check_allowed_atomics<format::r32f>();
  check_allowed_atomics<format::r64f>();
  check_allowed_atomics<format::rg16f>();
  check_allowed_atomics<format::rgba16f>();
}

TEST_CASE("integer atomics through each kind of view") {
  check_atomic(applies<typed_2d<format::r32i>, 32>(wave::op::min, model::op::min));
  check_atomic(applies<run_of<format::r32i>, 4>(wave::op::sub, model::op::sub));
  check_atomic(applies<scalar_y<format::r32ui>, 4>(wave::op::inc_wrap, model::op::inc_wrap));
  check_atomic(applies<any<format::r64i>, 1>(wave::op::bit_xor, model::op::bit_xor));
  check_atomic(applies<table<format::r64ui>, 4>(wave::op::max, model::op::max));
  check_atomic(compares_and_exchanges<typed_2d<format::r32ui>, 4>());
}

TEST_CASE("float atomics through each kind of view") {
  check_atomic(applies<typed_2d<format::r16f>, 4>(wave::op::max, model::op::max));
  check_atomic(applies<typed_2d<format::r32f>, 8>(wave::op::add, model::op::add));
  check_atomic(applies<any<format::r64f>, 1>(wave::op::min, model::op::min));
  check_atomic(compares_and_exchanges<table<format::r32f>, 4>());
}

TEST_CASE("atomics on vectors of halves, aligned to the texel or only to a channel") {
  check_atomic(applies<typed_2d<format::rg16f>, 8>(wave::op::min, model::op::min));
  check_atomic(applies<table<format::rgba16f>, 2>(wave::op::max, model::op::max));
  check_atomic(applies<any<format::rg16f>, 1>(wave::op::exchange, model::op::exchange));
}

}  // namespace
}  // namespace test::images
