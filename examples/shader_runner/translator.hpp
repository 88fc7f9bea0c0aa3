// Turns a module's instructions into steps. Every refusal and every look-up in wave's tables happens here, so
// before anything runs.
#pragma once

#include <map>
#include <vector>

#include "shader_runner/module.hpp"
#include "shader_runner/program.hpp"

namespace shader_runner {

program translate(const shader_module& shader, word wave_size);

/// What the files that translate each family of instructions share.
class translator {
 public:
  translator(const shader_module& from, word wave_size);

  /// The first register of a value.
  reg operator[](id value);
  std::vector<reg> registers_of(id value);
  reg allocate(word count);
  reg constant(word bits);

  void add(step next) { out.steps.push_back(std::move(next)); }

  /// Adds a step that copies each of `from` to the registers that start at `to`.
  void copy(reg to, std::vector<reg> from);

  /// Refuses an instruction that computes on 64-bit integers.
  void require_32_bits(const instruction& in, std::span<const id> operands) const;

  /// The name of an instruction, extended ones included.
  std::string name_of(const instruction& in) const;

  const shader_module& shader;
  program out;

 private:
  std::map<id, reg> values_;
  std::map<word, reg> constants_;
  void place_variables();
};

// Each adds the steps of an instruction and returns true, or returns false for one of another family.
bool translate_values(translator& t, const instruction& in);
bool translate_memory(translator& t, const instruction& in);
bool translate_arithmetic(translator& t, const instruction& in);
bool translate_intrinsic(translator& t, const instruction& in);

/// Adds the entry point and all that it calls.
void translate_functions(translator& t);

/// Adds the steps that store a value through a pointer.
void store(translator& t, id pointer, id value);

/// Adds the steps that load what a pointer points at.
void load(translator& t, reg to, id pointer);

}  // namespace shader_runner
