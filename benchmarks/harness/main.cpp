// wave-bench: runs the selected cases through Google Benchmark, each beside its baseline.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <iostream>
#include <regex>
#include <sstream>
#include <stdexcept>

#include "measure.hpp"
#include "modules.hpp"
#include "options.hpp"
#include "report.hpp"
#include "tool.hpp"

namespace bench {
namespace {

constexpr double usual_seconds_per_case = 0.1;
constexpr double default_run_seconds = 30;  // of timing; making and checking the inputs comes on top

std::vector<std::regex> compile_filters(const std::vector<std::string>& filters) {
  std::vector<std::regex> patterns;
  for (const std::string& filter : filters) {
    try {
      patterns.emplace_back(filter, std::regex::icase);
    } catch (const std::regex_error& error) {
      throw std::invalid_argument{"filter '" + filter + "' is not a regular expression: " + error.what()};
    }
  }
  return patterns;
}

std::vector<case_row> load_rows(const std::vector<family_module>& modules) {
  std::vector<case_row> rows;
  for (const family_module& source : modules) {
    for (const test_case& each : load_cases(source)) {
      const case_row fresh{source.family, each.label};
      auto row = std::ranges::find(rows, fresh.full_name(), &case_row::full_name);
      if (row == rows.end()) row = rows.insert(row, fresh);
      if (!row->by_target.emplace(source.target, case_row::cell{each}).second) {
        throw std::logic_error{"two cases are named " + fresh.full_name()};
      }
    }
  }
  return rows;
}

void keep_selected(std::vector<case_row>& rows, const options& chosen) {
  for (const std::regex& pattern : compile_filters(chosen.filters)) {
    std::erase_if(rows, [&](const case_row& row) { return !std::regex_search(row.full_name(), pattern); });
  }
  const auto in_sweep =
      std::erase_if(rows, [&](const case_row& row) { return row.label.sweep_only && !chosen.sweep; });
  if (rows.empty()) {
    throw std::invalid_argument{"no case matches '" + joined(chosen.filters, "' and '") + "'; " +
                                (in_sweep > 0 ? "some would with --sweep" : "--list --sweep names them all")};
  }
}

// Runs every cell, printing each row as it completes. Returns Google Benchmark's JSON.
std::string run_rows(std::vector<case_row>& rows, report& results, const options& chosen) {
  std::size_t total = 0;
  for (const case_row& row : rows) total += row.by_target.size();
  double seconds = chosen.seconds > 0 ? chosen.seconds : usual_seconds_per_case;
  if (chosen.seconds == 0 && !chosen.sweep) {
    seconds = std::min(seconds, default_run_seconds / static_cast<double>(total));
  }

  std::size_t done = 0;
  for (case_row& row : rows) {
    for (auto& entry : row.by_target) {
      const std::string name = row.full_name() + "/" + entry.first;
      const auto run = [&, name](benchmark::State& state) {
        case_row::cell& cell = entry.second;
        {
          const progress shown{++done, total, name};
          cell.result = measure(state, cell.source.prepare(), seconds);
        }
        state.SetLabel("baseline: " + row.label.baseline);
        if (&entry == &*row.by_target.rbegin()) results.print(row);
      };
      benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(rounds)->UseManualTime();
    }
  }

  std::ostringstream json;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&json);
  benchmark::AddCustomContext("machine", machine_description());
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return json.str();
}

int run(int argc, char** argv) {
  const std::optional<options> chosen = parse_options(argc, argv);
  if (!chosen) return 0;
  const std::vector<family_module> modules = select_modules(chosen->families, chosen->targets);
  compile_filters(chosen->filters);  // a mistake should show before the modules are built
  if (chosen->print_needs) {
    std::cout << "needs";
    for (const family_module& each : modules) std::cout << ' ' << each.name();
    std::cout << '\n';
    return 0;
  }

  std::vector<case_row> rows = load_rows(modules);
  keep_selected(rows, *chosen);
  if (chosen->list) {
    for (const case_row& row : rows) std::cout << row.full_name() << '\n';
    return 0;
  }

  std::vector<std::string> targets;
  for (const family_module& each : modules) {
    if (std::ranges::count(targets, each.target) == 0) targets.push_back(each.target);
  }
  int program_name_only = 1;
  benchmark::Initialize(&program_name_only, argv);
  report results{rows, targets, chosen->markdown};
  const std::string json = run_rows(rows, results, *chosen);
  const bool all_correct = results.summarize();
  if (!chosen->json.empty()) write_file(chosen->json, json);
  write_chart(chosen->chart, results.to_chart());
  return all_correct ? 0 : 1;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return bench::run_tool("wave-bench", [&] { return bench::run(argc, argv); });
}
