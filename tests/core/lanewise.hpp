// Checks lane-wise results against the scalar model. Nothing here is a template, so it is compiled once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/model.hpp"

namespace test {

/// One round of random operands a, b and c.
class lanewise {
 public:
  /// Calls `round` many times. With `only_finite`, floats are finite and moderate.
  static void repeat(model::type type, int lanes, bool only_finite, void (*round)(const lanewise&));

  const void* operand(std::size_t which) const { return operands_.at(which).data(); }

  /// `function` is a name from lanewise.cpp, such as "a + b". Lanes have the operands' type.
  void expect(std::string_view function, const void* result) const;
  void expect_mask(std::string_view comparison, std::uint64_t mask) const;
  void expect_converted(model::type to, const void* result) const;

 private:
  lanewise(model::type type, int lanes) : type_(type), lanes_(lanes) {}

  template <class Model>
  void compare(std::string_view what, model::type type, const void* result, const Model& wanted) const;

  model::type type_;
  int lanes_;
  alignas(8) std::array<std::array<std::byte, 512>, 3> operands_{};
};

}  // namespace test
