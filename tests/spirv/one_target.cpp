// Every width, at one wave size, on the target of the compiler's flags.
#include <wave/spirv.hpp>

#include "spirv/tables.hpp"

std::vector<test::table> test::tables() {
  static const spirv::table<WAVE_TEST_WAVE_SIZE> all;
  return {make_table(all.target_name(), WAVE_TEST_WAVE_SIZE, 8 | 16 | 32 | 64,
                     [](const auto& asked) { return all.find(asked); })};
}
