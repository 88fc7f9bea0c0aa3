// The buffers, images and push constants that a shader expects from its caller.
#pragma once

#include <string>
#include <vector>

#include "shader_runner/module.hpp"
#include "shader_runner/numbers.hpp"

namespace shader_runner {

struct field {
  word offset;
  number_kind kind;
};

/// The words of a type in memory, in the order of its value. A runtime array has none.
std::vector<field> fields_of(const data_type& type);

struct descriptor {
  enum class kind { storage_buffer, uniform_buffer, push_constants, image };

  kind is;
  word set;
  word binding;
  std::vector<id> variables;       ///< those that alias it; the first gives its layout
  std::vector<std::string> names;  ///< all that it answers to, the best first
  const data_type* type;           ///< the block's, or one image's
  word array_length;               ///< of an array of images: 0 for none, and `unbounded` if it has no size
  bool used;
  bool writable;

  static constexpr word unbounded = 1 << 16;

  /// The block's last member if that is a runtime array, or else null.
  const data_type* runtime_array() const;
};

std::vector<descriptor> descriptors_of(const shader_module& shader);

}  // namespace shader_runner
