#define DOCTEST_CONFIG_IMPLEMENT
#include <iostream>

#include "support/harness.hpp"

int main(int argc, char** argv) {
  // Printed first and flushed, so that a crash shows it too.
  const std::uint64_t seed = test::seed();
  std::cout << "target " << test::target_name() << ", WAVE_TEST_SEED=" << seed << '\n' << std::flush;
  return doctest::Context(argc, argv).run();
}
