// The scalar model of a lane. It shares no code with wave, and takes types and ops at run time, so that it
// is compiled once. Values travel as their bits, zero-extended.
#pragma once

#include <cstdint>
#include <cstring>
#include <iosfwd>
#include <limits>
#include <type_traits>

namespace test::model {

struct type {
  int bytes;
  bool is_signed;
  bool is_float;
};

/// Any lane type that is not an integer is the IEEE float of its size.
template <class T>
inline constexpr type type_of{sizeof(T), std::numeric_limits<T>::is_signed, !std::is_integral_v<T>};

enum class op { add, sub, mul, min, max, bit_and, bit_or, bit_xor, exchange, inc_wrap, dec_wrap };

std::ostream& operator<<(std::ostream& out, type t);
std::ostream& operator<<(std::ostream& out, op o);

template <class T>
std::uint64_t bits_of(T value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

template <class T>
T from_bits(std::uint64_t bits) {
  T value{};
  std::memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

/// Element `i` of an array of `t`.
std::uint64_t element(type t, const void* array, int i);
void set_element(type t, void* array, int i, std::uint64_t bits);

/// The low bytes that a lane of `t` holds.
std::uint64_t wrap(type t, std::uint64_t bits);

/// Exact for every lane type.
long double value_of(type t, std::uint64_t bits);

/// A float rounds to nearest even. An integer truncates and saturates, and NaN gives 0.
std::uint64_t nearest(type t, long double value);

bool is_nan(type t, std::uint64_t bits);

/// Gives every NaN the same bits, for results whose payload is unspecified.
std::uint64_t canonical(type t, std::uint64_t bits);

/// What `o` leaves in a lane that holds `old`.
std::uint64_t combine(op o, type t, std::uint64_t old, std::uint64_t operand);

}  // namespace test::model
