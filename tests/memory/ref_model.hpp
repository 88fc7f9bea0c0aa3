// Checks a call on a ref against its lanes run one at a time, over random masks, values and address
// patterns. Nothing here is a template, so it is compiled once.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "support/model.hpp"

namespace test {

/// How the call makes its ref from the memory and the indices.
enum class form {
  indexed,    // memory[index]
  scalar,     // memory[index[0]]
  run,        // memory.run<N>(index[0])
  at_byte,    // memory.at_byte<T>(index)
  field,      // the middle T of structs of three
  unchecked,  // an index from the middle of the memory, which may be negative
  address,    // raw addresses
};

/// What the call does to each lane's cell.
enum class action { op, callable, compare_exchange, load, load_or, store };

/// `action::callable` computes old * callable_factor + operand, which no regrouping survives.
inline constexpr int callable_factor = 3;

/// The arguments and results of one call. The arrays hold a value per lane.
struct ref_call {
  void* memory;
  std::size_t bytes;
  const void* index;
  const void* operand;
  const void* expected;
  std::uint64_t active;
  std::memory_order order;

  void* old;
  std::uint64_t in_bounds = 0;
  std::uint64_t exchanged = 0;
  std::uint64_t failed = 0;
};

struct ref_subject {
  void (*run)(ref_call&);
  model::type type;
  model::type index_type;
  int lanes;
  form ref_form;
  action what;
  model::op op = model::op::exchange;
};

void check_against_model(const ref_subject& subject);

}  // namespace test
