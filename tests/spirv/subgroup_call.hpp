// Calls a subgroup function on the inputs of the cross-lane model.
#pragma once

#include <functional>

#include "lanes/model.hpp"
#include "spirv/tables.hpp"

namespace test {

/// Where an operand comes from in model::inputs. Uniform ones hold garbage outside the lowest active lane.
enum class operand {
  none,
  value,          ///< v
  written,        ///< other, uniform
  index,          ///< index, as 32 bits
  scalar,         ///< scalar, as 32 bits, uniform
  quad_offsets,   ///< four fields of 2 bits from word, uniform
  swizzle_masks,  ///< three fields of 5 bits from word, uniform
  predicate,      ///< each lane's bit of flags
  ballot,         ///< words, and then two of garbage
  partition,      ///< groups, as a ballot
  mask32,         ///< words, as 32 bits
  mask64,         ///< words
};

/// How a result compares with model::answer.
enum class result {
  value,    ///< lanes of the instruction's type
  word,     ///< 32-bit lanes
  ballot,   ///< four words; the model has 64-bit lanes
  boolean,  ///< the model has a mask
};

struct signature {
  result gives;
  operand takes[3];
};

using subgroup_model = std::function<model::answer(const model::inputs&)>;

/// Compares them on random inputs, `rounds` times for each kind of mask.
void check_subgroup(spirv::subgroup_function function, const signature& form, spirv::scalar_type type,
                    int lanes, const subgroup_model& expected, int rounds = 2);

}  // namespace test
