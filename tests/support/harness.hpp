// The one header that a test file needs beside wave's own. The build compiles each test file once per
// instruction set, so tests are ordinary code with no per-target namespaces.
#pragma once

#include <cstdint>

#include "support/compare.hpp"
#include "support/doctest.hpp"
#include "support/random.hpp"

namespace test {

#ifdef __FAST_MATH__
constexpr bool fast_math = true;
#else
constexpr bool fast_math = false;
#endif

/// Highway's name for the target that this program was compiled for.
const char* target_name();

}  // namespace test
