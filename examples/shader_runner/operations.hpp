// What the arithmetic instructions compute, one word at a time. No input is undefined: integers wrap, shift
// counts are taken modulo 32, division by 0 gives all ones, and conversions saturate.
#pragma once

#include <array>

#include "shader_runner/basics.hpp"

namespace shader_runner {

/// Computes the active lanes of one register from up to four others.
using operation = void (*)(word* out, const std::array<const word*, 4>& in, lane_set active);

// Each is null for an instruction that does not work component by component.
operation core_operation(word opcode);
operation glsl_operation(word number);

/// For the instructions that give two results, such as OpIAddCarry. `which` is 0 or 1.
operation paired_operation(word opcode, word which);

/// One word from all the components of a vector.
operation pack_operation(word number);

/// One component from a word and the component's number.
operation unpack_operation(word number);

}  // namespace shader_runner
