// The patterns of AMD's two swizzles, and the integers that hardware and NIR pack them into.
#pragma once

#include <string>

#include "wave/arch/config.hpp"

namespace wave {

/// Lane k of each quad reads the quad's lane source[k], from 0 to 3.
struct quad_pattern {
  unsigned source[4];

  /// source[k] sits at bit 2k. Higher bits are ignored.
  WAVE_ANY_TARGET static constexpr quad_pattern unpack(unsigned packed) {
    return {{packed & 3, packed >> 2 & 3, packed >> 4 & 3, packed >> 6 & 3}};
  }

  WAVE_ANY_TARGET constexpr unsigned packed() const {
    return (source[0] & 3) | (source[1] & 3) << 2 | (source[2] & 3) << 4 | (source[3] & 3) << 6;
  }
};

/// Within each 32 lanes, lane i reads ((i & and_mask) | or_mask) ^ xor_mask, each mask from 0 to 31.
struct masked_pattern {
  unsigned and_mask;
  unsigned or_mask;
  unsigned xor_mask;

  /// The masks sit at bits 0, 5 and 10. Higher bits are ignored.
  WAVE_ANY_TARGET static constexpr masked_pattern unpack(unsigned packed) {
    return {packed & 31, packed >> 5 & 31, packed >> 10 & 31};
  }

  WAVE_ANY_TARGET constexpr unsigned packed() const {
    return (and_mask & 31) | (or_mask & 31) << 5 | (xor_mask & 31) << 10;
  }
};

/// The selectors in lane order, as NIR prints them: "1032".
WAVE_ANY_TARGET std::string to_string(const quad_pattern& pattern) {
  std::string text;
  for (const unsigned source : pattern.source) text += std::to_string(source);
  return text;
}

/// The source lane as NIR prints it: "((id & 31) | 0) ^ 1".
WAVE_ANY_TARGET std::string to_string(const masked_pattern& pattern) {
  return "((id & " + std::to_string(pattern.and_mask) + ") | " + std::to_string(pattern.or_mask) + ") ^ " +
         std::to_string(pattern.xor_mask);
}

}  // namespace wave
