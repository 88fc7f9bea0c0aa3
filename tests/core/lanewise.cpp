#include "lanewise.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include "support/harness.hpp"

namespace test {
namespace {

using bits = std::uint64_t;
using model::op;

struct operands {
  bits a, b, c;
};

bits quotient(model::type t, bits a, bits b) {
  const long double x = value_of(t, a);
  const long double y = value_of(t, b);
  if (t.is_float) {
    // Long double would round a double twice.
    return nearest(t, t.bytes == 8 ? static_cast<double>(x) / static_cast<double>(y) : x / y);
  }
  if (y == 0) return 0;
  const bits magnitude = static_cast<bits>(std::fabs(x)) / static_cast<bits>(std::fabs(y));
  return wrap(t, (x < 0) != (y < 0) ? 0 - magnitude : magnitude);
}

bits shifted_right(model::type t, bits a, bits count) {
  return nearest(t, std::floor(std::ldexp(value_of(t, a), -static_cast<int>(count % (8U * bits(t.bytes))))));
}

bits integer_function(std::string_view f, model::type t, operands in) {
  const int width = 8 * t.bytes;
  if (f == "a % b") return wrap(t, in.a - quotient(t, in.a, in.b) * in.b);
  if (f == "a / 7") return quotient(t, in.a, 7);
  if (f == "a & b") return in.a & in.b;
  if (f == "a | b") return in.a | in.b;
  if (f == "a ^ b") return in.a ^ in.b;
  if (f == "~a") return wrap(t, ~in.a);
  if (f == "-a") return wrap(t, 0 - in.a);
  if (f == "abs") return wrap(t, value_of(t, in.a) < 0 ? 0 - in.a : in.a);
  if (f == "a << b") return wrap(t, in.a << (in.b % bits(width)));
  if (f == "a >> b") return shifted_right(t, in.a, in.b);
  if (f == "a << 67") return wrap(t, in.a << 3);
  if (f == "a >> 67") return shifted_right(t, in.a, 3);
  if (f == "popcount") return bits(std::popcount(in.a));
  if (f == "countr_zero") return bits(std::min(std::countr_zero(in.a), width));
  REQUIRE(f == "countl_zero");
  return bits(std::countl_zero(in.a) - (64 - width));
}

bits float_function(std::string_view f, model::type t, operands in) {
  const long double a = value_of(t, in.a);
  const long double b = value_of(t, in.b);
  const long double c = value_of(t, in.c);
  if (f == "-a") return nearest(t, -a);
  if (f == "abs") return nearest(t, std::fabs(a));
  if (f == "floor") return nearest(t, std::floor(a));
  if (f == "ceil") return nearest(t, std::ceil(a));
  if (f == "trunc") return nearest(t, std::trunc(a));
  if (f == "round_even") return nearest(t, std::nearbyint(a));
  if (f == "sqrt") return nearest(t, std::sqrt(static_cast<double>(a)));
  REQUIRE(f == "fma");
  if (t.bytes == 2) return nearest(t, a * b + c);
  if (t.bytes == 4) return nearest(t, std::fma(float(a), float(b), float(c)));
  return nearest(t, std::fma(double(a), double(b), double(c)));
}

bits function_of(std::string_view f, model::type t, operands in) {
  if (f == "a + b") return combine(op::add, t, in.a, in.b);
  if (f == "a - b") return combine(op::sub, t, in.a, in.b);
  if (f == "a * b") return combine(op::mul, t, in.a, in.b);
  if (f == "a / b") return quotient(t, in.a, in.b);
  if (f == "a * b + c") return combine(op::add, t, combine(op::mul, t, in.a, in.b), in.c);
  if (f == "min") return combine(op::min, t, in.a, in.b);
  if (f == "max") return combine(op::max, t, in.a, in.b);
  if (f == "clamp") return combine(op::min, t, combine(op::max, t, in.a, in.b), in.c);
  if (f == "a < b ? c : a") return value_of(t, in.a) < value_of(t, in.b) ? in.c : in.a;
  return t.is_float ? float_function(f, t, in) : integer_function(f, t, in);
}

bool comparison_of(std::string_view f, long double a, long double b) {
  if (f == "a == b") return a == b;
  if (f == "a != b") return a != b;
  if (f == "a < b") return a < b;
  if (f == "a <= b") return a <= b;
  if (f == "a > b") return a > b;
  if (f == "a >= b") return a >= b;
  REQUIRE(f == "isnan");
  return std::isnan(a);
}

/// Floats near the limits of the integer types, and near the ties of the narrower floats.
bits near_an_edge(random& source, model::type t) {
  const long double fraction = source.below(2) == 0 ? 0 : std::ldexp(source.below(4096) | 1U, -11);
  const long double edge = std::ldexp(1 + fraction, static_cast<int>(source.below(92)) - 26);
  return wrap(t, nearest(t, source.below(2) == 0 ? edge : -edge) + source.below(3) - 1);
}

}  // namespace

void lanewise::repeat(model::type type, int lanes, bool only_finite, void (*round)(const lanewise&)) {
  INFO(type, " x ", lanes);
  random source;
  lanewise inputs(type, lanes);
  for (int done = 0; done < 768; done += lanes) {
    for (int lane = 0; lane < lanes; ++lane) {
      bits value = 0;
      for (auto& operand : inputs.operands_) {
        const auto choice = source.below(8);
        if (choice < 3 || (only_finite && type.is_float)) {
          value = source.finite(type);
        } else if (choice == 3 && type.is_float) {
          value = near_an_edge(source, type);
        } else if (choice != 4) {  // 4 repeats the operand before
          value = source.any(type);
        }
        model::set_element(type, operand.data(), lane, value);
      }
    }
    round(inputs);
  }
}

template <class Model>
void lanewise::compare(std::string_view what, model::type type, const void* result,
                       const Model& wanted) const {
  for (int lane = 0; lane < lanes_; ++lane) {
    const operands in{element(type_, operand(0), lane), element(type_, operand(1), lane),
                      element(type_, operand(2), lane)};
    const bits actual = canonical(type, element(type, result, lane));
    const bits expected = canonical(type, wanted(in));
    if (actual != expected) {
      INFO(what, " as ", type, " in lane ", lane, ", of ", value_of(type_, in.a), ", ", value_of(type_, in.b),
           ", ", value_of(type_, in.c));
      REQUIRE(actual == expected);
    }
  }
}

void lanewise::expect(std::string_view function, const void* result) const {
  compare(function, type_, result, [&](operands in) { return function_of(function, type_, in); });
}

void lanewise::expect_mask(std::string_view comparison, std::uint64_t mask) const {
  std::array<bool, 64> flags{};
  for (int lane = 0; lane < 64; ++lane) flags.at(static_cast<std::size_t>(lane)) = is_on(mask, lane);
  CHECK((mask >> (lanes_ - 1)) <= 1);
  compare(comparison, model::type_of<bool>, flags.data(), [&](operands in) {
    return bits{comparison_of(comparison, value_of(type_, in.a), value_of(type_, in.b))};
  });
}

void lanewise::expect_converted(model::type to, const void* result) const {
  compare("convert", to, result, [&](operands in) {
    const long double value = value_of(type_, in.a);
    if (type_.is_float || to.is_float) return nearest(to, value);
    return wrap(to, value < 0 ? 0 - static_cast<bits>(-value) : in.a);
  });
}

}  // namespace test
