#pragma once

#include <optional>
#include <string>
#include <vector>

namespace bench {

struct options {
  std::vector<std::string> families;
  std::vector<std::string> targets;
  std::vector<std::string> filters;
  std::string json;
  std::string chart = WAVE_BENCH_DIRECTORY "/wave-bench.svg";
  double seconds = 0;  ///< Per case; 0 picks it from the number of cases.
  bool sweep = false;
  bool list = false;
  bool markdown = false;
  bool print_needs = false;
};

/// Empty if the command line asked for help, which has then been printed. Throws if it is wrong.
std::optional<options> parse_options(int argc, char** argv);

}  // namespace bench
