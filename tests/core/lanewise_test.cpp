#include <cstdint>

#include <wave/wave.hpp>

#include "lanewise.hpp"
#include "support/harness.hpp"

namespace {

using test::lanewise;
using test::model::type_of;
using wave::half;

template <class T, int N>
wave::varying<T, N> operand(const lanewise& check, std::size_t which) {
  return wave::varying<T, N>::load(static_cast<const T*>(check.operand(which)));
}

template <class T, int N>
[[gnu::noinline]] void expect(const lanewise& check, const char* function,
                              const wave::varying<T, N>& result) {
  check.expect(function, result.to_array().data());
}

template <int N>
[[gnu::noinline]] void expect(const lanewise& check, const char* comparison, const wave::mask<N>& result) {
  check.expect_mask(comparison, result.bits());
}

template <class T, int N>
void functions(const lanewise& check) {
  const auto a = operand<T, N>(check, 0);
  const auto b = operand<T, N>(check, 1);
  const auto c = operand<T, N>(check, 2);
  expect(check, "a + b", a + b);
  expect(check, "a - b", a - b);
  expect(check, "a * b", a * b);
  expect(check, "-a", -a);
  expect(check, "abs", wave::abs(a));
  expect(check, "min", wave::min(a, b));
  expect(check, "max", wave::max(a, b));
  expect(check, "a < b ? c : a", wave::select(a < b, c, a));
  expect(check, "a == b", a == b);
  expect(check, "a != b", a != b);
  expect(check, "a > b", a > b);
  expect(check, "a >= b", a >= b);
  if constexpr (wave::integer_lane<T>) {
    expect(check, "a / b", a / b);
    expect(check, "a / 7", a / 7);
    expect(check, "a << b", a << b);
    expect(check, "a >> b", a >> b);
    expect(check, "a << 67", a << 67);
    expect(check, "a >> 67", a >> 67);
    expect(check, "countr_zero", wave::countr_zero(a));
  } else {
    expect(check, "isnan", wave::isnan(a));
    expect(check, "floor", wave::floor(a));
    expect(check, "ceil", wave::ceil(a));
    expect(check, "trunc", wave::trunc(a));
    expect(check, "round_even", wave::round_even(a));
    expect(check, "fma", wave::fma(a, b, c));
    expect(check, "a * b + c", a * b + c);
    expect(check, "a / b", a / b);
    expect(check, "sqrt", wave::sqrt(a));
  }
}

/// These are built from the ones above, or do not depend on the lane's size.
template <class T, int N>
void derived_functions(const lanewise& check) {
  const auto a = operand<T, N>(check, 0);
  const auto b = operand<T, N>(check, 1);
  expect(check, "a % b", a % b);
  expect(check, "a & b", a & b);
  expect(check, "a | b", a | b);
  expect(check, "a ^ b", a ^ b);
  expect(check, "~a", ~a);
  expect(check, "a < b", a < b);
  expect(check, "a <= b", a <= b);
  expect(check, "clamp", wave::clamp(a, b, operand<T, N>(check, 2)));
  expect(check, "popcount", wave::popcount(a));
  expect(check, "countl_zero", wave::countl_zero(a));
}

template <class T, int N, class... U>
void conversions(const lanewise& check) {
  const auto a = operand<T, N>(check, 0);
  (check.expect_converted(type_of<U>, wave::convert<U>(a).to_array().data()), ...);
}

template <class T, int N>
void check_functions() {
  lanewise::repeat(type_of<T>, N, test::fast_math, functions<T, N>);
}

template <class T, int N, class... U>
void check_conversions() {
  lanewise::repeat(type_of<T>, N, test::fast_math, conversions<T, N, U...>);
}

}  // namespace

TEST_CASE("integer operators and functions match the model") {
  check_functions<std::int8_t, 16>();
  check_functions<std::uint8_t, 4>();
  check_functions<std::int16_t, 2>();
  check_functions<std::uint16_t, 32>();
  check_functions<std::int32_t, 16>();
  check_functions<std::uint32_t, 1>();
  check_functions<std::int64_t, 4>();
  check_functions<std::uint64_t, 8>();
  lanewise::repeat(type_of<std::int8_t>, 8, false, derived_functions<std::int8_t, 8>);
  lanewise::repeat(type_of<std::uint32_t>, 16, false, derived_functions<std::uint32_t, 16>);
}

TEST_CASE("float operators and functions match the model") {
  check_functions<half, 8>();
  check_functions<float, 32>();
  check_functions<double, 8>();
}

TEST_CASE("conversions round once, saturate, and turn NaN into 0") {
  using namespace std;
  check_conversions<float, 16, int8_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t, half, double>();
  check_conversions<double, 8, uint8_t, int16_t, int32_t, uint32_t, int64_t, uint64_t, half, float>();
  check_conversions<half, 4, int8_t, uint32_t, float, double>();
  check_conversions<int8_t, 16, uint16_t, int64_t, float>();
  check_conversions<uint16_t, 8, int8_t, int32_t, half, double>();
  check_conversions<int32_t, 4, uint8_t, uint64_t, half, float, double>();
  check_conversions<uint32_t, 16, int16_t, int64_t, float, double>();
  check_conversions<int64_t, 2, int32_t, float, double>();
  check_conversions<uint64_t, 16, uint8_t, half, float, double>();
}
