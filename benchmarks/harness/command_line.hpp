#pragma once

#include <CLI/CLI.hpp>
#include <iostream>

#include "tool.hpp"

namespace bench {

/// Adds the options that both tools have, and parses. Returns false if it printed the help instead.
template <class Options>
bool parse_with_common_options(CLI::App& app, Options& chosen, int argc, char** argv) {
  app.add_flag("--markdown", chosen.markdown, "Print the tables as Markdown");
  app.add_option("--chart", chosen.chart, "Write the SVG chart to this file, not to the build directory");
  app.add_flag("--print-needs", chosen.print_needs)->group("");  // tells scripts/bench what to prepare
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help();
    return false;
  }
  check_writable(chosen.chart);
  return true;
}

}  // namespace bench
