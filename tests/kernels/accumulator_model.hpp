// Runs an accumulator of any op and type against the scalar model. Compiled once, for all of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "support/model.hpp"

namespace test {

/// One call of apply. `form` says how its ref is written; the indices agree with it.
struct accumulation {
  enum { indexed, run, scalar_index } form;
  bool flush_after;
  std::uint64_t active;
  std::array<std::int32_t, 64> index;
  std::array<std::uint64_t, 64> value;
};

struct accumulator_subject {
  model::op op;
  model::type type;
  int lanes;

  /// Makes an accumulator on `table`, applies the calls and destroys it.
  void (*run)(std::span<std::byte> table, std::size_t budget, std::span<const accumulation> calls);
};

/// Every address pattern and kind of mask, with a private copy, a cache and no memory, on one thread and
/// four.
void check_against_model(const accumulator_subject& subject);

}  // namespace test
