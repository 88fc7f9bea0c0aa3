#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include <wave/core/half.hpp>

#include "support/harness.hpp"
#include "support/model.hpp"

namespace model = test::model;
using wave::half;

TEST_CASE("every half converts to float exactly") {
  std::vector<std::uint64_t> actual;
  std::vector<std::uint64_t> expected;
  for (std::uint32_t bits = 0; bits <= 0xFFFF; ++bits) {
    const float value = half::from_bits(static_cast<std::uint16_t>(bits));
    actual.push_back(canonical(model::type_of<float>, model::bits_of(value)));
    expected.push_back(canonical(model::type_of<float>,
                                 nearest(model::type_of<float>, value_of(model::type_of<half>, bits))));
  }
  test::check_same_bits(actual, expected);
}

TEST_CASE("doubles at and beside every tie round once, to even") {
  std::vector<std::uint64_t> actual;
  std::vector<std::uint64_t> expected;
  for (std::uint32_t bits = 0; bits < 0x7C00; ++bits) {
    const long double above = bits == 0x7BFF ? 65536 : value_of(model::type_of<half>, bits + 1);
    const auto tie = static_cast<double>((value_of(model::type_of<half>, bits) + above) / 2);
    for (const double value : {std::nextafter(tie, 0), tie, -tie, std::nextafter(tie, 1e9)})
      actual.push_back(half(value).bits());
    const std::uint32_t even = bits + bits % 2;
    expected.insert(expected.end(), {bits, even, even | 0x8000, bits + 1});
  }
  test::check_same_bits(actual, expected);
}

TEST_CASE("the limits of half are those of binary16") {
  using limits = std::numeric_limits<half>;
  CHECK(limits::max() == 65504.0F);
  CHECK(limits::lowest() == -65504.0F);
  CHECK(limits::min() == 0x1p-14F);
  CHECK(limits::denorm_min() == 0x1p-24F);
  CHECK(limits::epsilon() == 0x1p-10F);
  CHECK(limits::round_error() == 0.5F);
  CHECK(half(1e10).bits() == limits::infinity().bits());
  CHECK(half(1e-10).bits() == 0);
  CHECK(is_nan(model::type_of<half>, limits::quiet_NaN().bits()));
  CHECK(is_nan(model::type_of<half>, limits::signaling_NaN().bits()));
}
