// Runs one call beside its model on many inputs. Nothing here is a template, so a call costs little to add.
#pragma once

#include "lanes/model.hpp"

namespace test {

struct trial {
  const char* name;
  model::type type;
  model::type index_type;
  int n;
  bool masked;
  model::lanes (*run)(const model::inputs&);
  model::answer (*expected)(const model::inputs&);
};

/// Tries empty, full, single-lane, alternating and random masks; distinct, repeated and special values; and
/// lane numbers in and out of range.
void run_trials(const trial& call);

/// `count` elements of `bytes` bytes each, to and from the model's lanes.
void narrow(const void* lanes, int count, int bytes, void* elements);
model::lanes widen(const void* elements, int count, int bytes);

}  // namespace test
