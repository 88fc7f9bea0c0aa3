#include "support/model.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <ostream>

namespace test::model {
namespace {

constexpr long double infinity = std::numeric_limits<long double>::infinity();

long double half_value(std::uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<long double>(bits & 1023);
  long double magnitude = std::ldexp(exponent == 0 ? fraction : fraction + 1024, std::max(exponent, 1) - 25);
  if (exponent == 31) magnitude = fraction == 0 ? infinity : std::numeric_limits<long double>::quiet_NaN();
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

std::uint64_t nearest_half(long double value) {
  if (std::isnan(value)) return 0x7E00;
  const std::uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  const long double magnitude = std::fabs(value);
  if (magnitude >= 65520) return sign | 0x7C00;
  const int exponent = magnitude < 0x1p-14L ? -14 : std::ilogb(magnitude);
  const auto units = static_cast<std::uint64_t>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
  return sign | (static_cast<std::uint64_t>(exponent + 14) * 1024 + units);
}

template <class T>
T arithmetic(op o, T a, T b) {
  if (o == op::add) return a + b;
  if (o == op::sub) return a - b;
  assert(o == op::mul);
  return a * b;
}

std::uint64_t extreme(op o, type t, std::uint64_t a, std::uint64_t b) {
  if (is_nan(t, a)) return canonical(t, b);
  if (is_nan(t, b)) return a;
  const long double x = value_of(t, a);
  const long double y = value_of(t, b);
  const bool a_is_less = x < y || (x == y && std::signbit(x));
  return a_is_less == (o == op::min) ? a : b;
}

std::uint64_t combine_integers(op o, std::uint64_t old, std::uint64_t operand) {
  if (o == op::bit_and) return old & operand;
  if (o == op::bit_or) return old | operand;
  if (o == op::bit_xor) return old ^ operand;
  if (o == op::inc_wrap) return old >= operand ? 0 : old + 1;
  if (o == op::dec_wrap) return old == 0 || old > operand ? operand : old - 1;
  return arithmetic(o, old, operand);
}

}  // namespace

std::ostream& operator<<(std::ostream& out, type t) {
  if (t.is_float) return out << 'f' << 8 * t.bytes;
  return out << (t.is_signed ? 'i' : 'u') << 8 * t.bytes;
}

std::ostream& operator<<(std::ostream& out, op o) {
  constexpr std::array names{"add", "sub", "mul",      "min",      "max",     "and",
                             "or",  "xor", "exchange", "inc_wrap", "dec_wrap"};
  return out << names.at(static_cast<std::size_t>(o));
}

std::uint64_t element(type t, const void* array, int i) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const char*>(array) + std::ptrdiff_t{i} * t.bytes,
              static_cast<std::size_t>(t.bytes));
  return bits;
}

void set_element(type t, void* array, int i, std::uint64_t bits) {
  std::memcpy(static_cast<char*>(array) + std::ptrdiff_t{i} * t.bytes, &bits,
              static_cast<std::size_t>(t.bytes));
}

std::uint64_t wrap(type t, std::uint64_t bits) { return bits & ~std::uint64_t{0} >> (64 - 8 * t.bytes); }

long double value_of(type t, std::uint64_t bits) {
  if (!t.is_float) {
    const bool negative = t.is_signed && bits >> (8 * t.bytes - 1) != 0;
    return static_cast<long double>(bits) - (negative ? std::ldexp(1.0L, 8 * t.bytes) : 0);
  }
  if (t.bytes == 2) return half_value(bits);
  if (t.bytes == 4) return from_bits<float>(bits);
  return from_bits<double>(bits);
}

std::uint64_t nearest(type t, long double value) {
  if (t.is_float) {
    if (t.bytes == 2) return nearest_half(value);
    return t.bytes == 4 ? bits_of(static_cast<float>(value)) : bits_of(static_cast<double>(value));
  }
  if (std::isnan(value)) return 0;
  const long double end = std::ldexp(1.0L, 8 * t.bytes - (t.is_signed ? 1 : 0));
  const long double inside = std::clamp(std::trunc(value), t.is_signed ? -end : 0, end - 1);
  return wrap(t, inside < 0 ? 0 - static_cast<std::uint64_t>(-inside) : static_cast<std::uint64_t>(inside));
}

bool is_nan(type t, std::uint64_t bits) { return t.is_float && std::isnan(value_of(t, bits)); }

std::uint64_t canonical(type t, std::uint64_t bits) {
  return is_nan(t, bits) ? nearest(t, std::numeric_limits<long double>::quiet_NaN()) : bits;
}

std::uint64_t combine(op o, type t, std::uint64_t old, std::uint64_t operand) {
  if (o == op::exchange) return operand;
  if (o == op::min || o == op::max) return extreme(o, t, old, operand);
  if (!t.is_float) return wrap(t, combine_integers(o, old, operand));
  if (t.bytes == 2) return nearest_half(arithmetic(o, half_value(old), half_value(operand)));
  if (t.bytes == 4) return bits_of(arithmetic(o, from_bits<float>(old), from_bits<float>(operand)));
  return bits_of(arithmetic(o, from_bits<double>(old), from_bits<double>(operand)));
}

}  // namespace test::model
