// What every part of shader_runner uses.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace shader_runner {

using word = std::uint32_t;
using id = std::uint32_t;

/// Bit i is lane i.
using lane_set = std::uint64_t;

template <class Part>
void append(std::string& text, const Part& part) {
  if constexpr (std::is_integral_v<Part>) {
    text += std::to_string(part);
  } else {
    text += part;
  }
}

/// Joins texts and integers.
template <class... Part>
std::string join(const Part&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

template <class... Part>
[[noreturn]] void fail(const Part&... parts) {
  throw std::runtime_error(join(parts...));
}

}  // namespace shader_runner
