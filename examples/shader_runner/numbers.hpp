// A 32-bit number's text and its bits.
#pragma once

#include <bit>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include <wave/spirv/instructions.hpp>

#include "shader_runner/basics.hpp"

namespace shader_runner {

enum class number_kind : std::uint8_t { unsigned_integer, signed_integer, floating };

inline number_kind kind_of(wave::spirv::scalar_type type) {
  if (type.opcode == wave::spirv::float32.opcode) return number_kind::floating;
  return type.is_signed ? number_kind::signed_integer : number_kind::unsigned_integer;
}

inline const char* name_of(number_kind kind) {
  return kind == number_kind::floating         ? "a float"
         : kind == number_kind::signed_integer ? "an int"
                                               : "a uint";
}

template <class T, class... Base>
std::optional<word> parse_as(std::string_view text, Base... base) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return std::bit_cast<word>(value);
}

/// An integer may be given in hexadecimal, as its bits.
inline std::optional<word> parse_number(std::string_view text, number_kind kind) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (kind == number_kind::floating) return parse_as<float>(text);
  if (text.starts_with("0x") || text.starts_with("0X")) return parse_as<word>(text.substr(2), 16);
  return kind == number_kind::signed_integer ? parse_as<std::int32_t>(text) : parse_as<word>(text);
}

/// The shortest text that parses to the same value.
inline std::string to_text(word bits, number_kind kind) {
  if (kind == number_kind::unsigned_integer) return std::to_string(bits);
  if (kind == number_kind::signed_integer) return std::to_string(std::bit_cast<std::int32_t>(bits));
  char text[32];
  return {text, std::to_chars(text, text + sizeof text, std::bit_cast<float>(bits)).ptr};
}

}  // namespace shader_runner
