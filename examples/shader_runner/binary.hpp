// A SPIR-V binary as a list of instructions. SPIRV-Tools does the validating and the parsing.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <spirv/unified1/spirv.hpp>

#include "shader_runner/basics.hpp"

namespace shader_runner {

struct instruction {
  spv::Op opcode;
  id type;
  id result;
  std::vector<word> words;  ///< all that follows the type and the result

  // The same operands, sorted by kind.
  std::vector<id> ids;
  std::vector<id> scopes;
  std::vector<id> semantics;
  word group_operation = 0;

  std::string name() const;

  /// The string that starts at words[first].
  std::string text(std::size_t first) const;
};

/// Validates `binary` for Vulkan, and parses it.
std::vector<instruction> parse(std::span<const word> binary);

/// Replaces specialization constants by plain ones: `values` has the bits for some SpecIds, and the rest keep
/// their defaults.
std::vector<word> specialize(std::span<const word> binary, const std::map<word, word>& values);

/// The name of an OpExtInst, such as "Sinh" for number 19 of GLSL.std.450.
std::string extended_name(const instruction& import, word number);

}  // namespace shader_runner
