#include "options.hpp"

#include "command_line.hpp"

namespace bench {

std::optional<options> parse_options(int argc, char** argv) {
  options chosen;
  CLI::App app{"Times wave's calls on this CPU, each beside the plain code that it replaces.",
               "scripts/bench"};
  app.add_option("families", chosen.families, "Families to run, such as atomics (default: all)");
  app.add_option("-t,--target", chosen.targets,
                 "sse4, avx2, avx512, native, or generic for no -march (default: the best two at most)")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("-f,--filter", chosen.filters,
                 "Regular expression that a case's name must contain; repeat it to narrow further")
      ->allow_extra_args(false);
  app.add_flag("--sweep", chosen.sweep, "Add the remaining operations, types, sizes and patterns");
  app.add_flag("--list", chosen.list, "Print the names of the cases without running them");
  app.add_option("--seconds", chosen.seconds, "Time per case (default: 0.1, less if there are many)")
      ->check(CLI::Range(0.001, 60.0));
  app.add_option("--json", chosen.json, "Write Google Benchmark's JSON to this file");
  app.footer(
      "Examples:\n"
      "  scripts/bench atomics --target avx2 --filter min\n"
      "  scripts/bench --sweep --filter N=64 --json results.json\n"
      "  scripts/bench --peers --help    (wave beside other CPU shader runtimes)");
  if (!parse_with_common_options(app, chosen, argc, argv)) return std::nullopt;
  check_writable(chosen.json);
  return chosen;
}

}  // namespace bench
