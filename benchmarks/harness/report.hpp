// The selected cases, and their results as tables and as a chart.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "chart.hpp"
#include "measure.hpp"
#include "suite.hpp"
#include "table.hpp"

namespace bench {

/// One case on every target that has it.
struct case_row {
  struct cell {
    test_case source;
    std::optional<measurement> result = std::nullopt;
  };

  std::string family;
  bench::label label;
  std::map<std::string, cell> by_target = {};

  std::string full_name() const { return family + "/" + label.name; }
};

class report {
 public:
  /// `rows` are grouped by family, and must outlive the report.
  report(const std::vector<case_row>& rows, std::vector<std::string> targets, bool markdown);

  /// Prints a finished row, after a heading if it is its family's first.
  void print(const case_row& row);

  /// Prints how many goals were met. Returns false if any result was wrong.
  bool summarize() const;

  chart to_chart() const;

 private:
  void start_table(const std::string& family);

  const std::vector<case_row>& rows_;
  std::vector<std::string> targets_;
  bool markdown_;
  std::string family_;  // of the table being printed
  std::vector<std::string> family_targets_;
  std::optional<table> table_;
};

}  // namespace bench
