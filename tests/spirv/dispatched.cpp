// shader_runner's tables, which are optimised and built with no -march flag.
#include "shader_runner/tables/tables.hpp"
#include "spirv/tables.hpp"

std::vector<test::table> test::tables() {
  using shader_runner::find, shader_runner::target, shader_runner::target_name;
  using shader_runner::table_sizes, shader_runner::table_widths;
  std::vector<table> all;
  for (std::uint32_t size = 4; size <= 64; size *= 2) {
    if ((size & table_sizes) == 0) continue;
    all.push_back(make_table(target_name(target::best), size, table_widths,
                             [](const auto& asked) { return find(asked, target::best); }));
    all.push_back(make_table(target_name(target::baseline), size, table_widths,
                             [](const auto& asked) { return find(asked, target::baseline); }));
  }
  return all;
}
