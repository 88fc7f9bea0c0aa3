// Finds and loads the families. Each is a module of its own for each instruction set, so that no code
// built for one set can be linked into the path of a CPU that lacks it.
#pragma once

#include <string>
#include <vector>

#include "suite.hpp"

namespace bench {

struct family_module {
  std::string family;
  std::string target;

  /// Its name in the build system.
  std::string name() const { return "bench_" + family + "_" + target; }
};

/// The modules of `families` (all, if empty) for `targets` (if empty, the usual ones that this CPU runs).
std::vector<family_module> select_modules(const std::vector<std::string>& families,
                                          const std::vector<std::string>& targets);

suite load_cases(const family_module& source);

}  // namespace bench
