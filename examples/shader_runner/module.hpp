// What a compute shader declares: its types, constants, variables and functions.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <wave/spirv/instructions.hpp>

#include "shader_runner/binary.hpp"

namespace shader_runner {

/// A value is a flat list of words. A pointer is a region and a byte offset, an image its place in the table
/// of images, and a 64-bit integer its two halves.
struct data_type {
  spv::Op kind = spv::OpTypeVoid;
  word words = 0;
  word bytes = 0;                        ///< in memory, not counting a runtime array's elements
  wave::spirv::scalar_type scalar = {};  ///< of a scalar or a vector, or an image's sampled type

  const data_type* element = nullptr;  ///< of a vector or array, or what a pointer points at
  word length = 0;
  word stride = 0;
  std::vector<const data_type*> members = {};
  std::vector<word> offsets = {};

  id name = 0;
  spv::StorageClass storage = spv::StorageClassMax;  ///< of a pointer
  wave::spirv::image_instruction image = {};         ///< all but the opcode and the wave size
};

struct block {
  id label;
  std::vector<instruction> code;  ///< ends with its branch
};

struct function {
  std::vector<id> parameters;
  std::vector<block> blocks;
};

class shader_module {
 public:
  /// `constants` has values for specialization constants, by name or SpecId. Throws for a module that is
  /// invalid or declares something that shader_runner lacks.
  explicit shader_module(const std::vector<word>& binary,
                         const std::map<std::string, std::string>& constants = {});
  shader_module(const shader_module&) = delete;  // types point at each other
  shader_module& operator=(const shader_module&) = delete;

  const data_type& type(id name) const { return types_.at(name); }
  const data_type& type_of(id value) const;

  /// Null for a value that is not a constant.
  const std::vector<word>* constant(id value) const;
  word scalar_constant(id value) const;

  /// The decoration's operand, or 0 if it has none.
  std::optional<word> decoration(id target, spv::Decoration which, word member = whole) const;

  /// The name in the source, or "".
  std::string name_of(id target, word member = whole) const;

  id entry = 0;
  std::array<word, 3> group_size{1, 1, 1};
  std::vector<instruction> variables;  ///< global ones and those of functions
  std::map<id, function> functions;
  std::map<id, instruction> imports;

 private:
  static constexpr word whole = ~word{0};

  void read(const std::vector<instruction>& code);
  void annotate(const instruction& in);
  void declare(const instruction& in);
  data_type make_type(const instruction& in) const;
  void set_group_size(const std::vector<instruction>& code);

  std::map<id, data_type> types_;
  std::map<id, id> value_types_;
  std::map<id, std::vector<word>> constants_;
  std::map<std::pair<id, word>, std::string> names_;
  std::map<std::tuple<id, word, word>, word> decorations_;
};

/// Refuses `what` as outside the range of this program.
[[noreturn]] void unsupported(const std::string& what);

}  // namespace shader_runner
