#include "table.hpp"

#include <unistd.h>

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

namespace bench {

table::table(std::ostream& out, std::vector<column> columns, bool markdown)
    : out_{out}, columns_{std::move(columns)}, markdown_{markdown} {
  std::vector<std::string> headings;
  std::vector<std::string> rules;
  for (column& each : columns_) {
    each.width = std::max({each.width, each.heading.size(), std::size_t{3}});
    headings.push_back(each.heading);
    rules.emplace_back(each.width, '-');
    if (markdown_ && !each.is_text) rules.back().back() = ':';
  }
  out_ << '\n';
  print(headings);
  print(rules);
}

void table::print(const std::vector<std::string>& cells) const {
  std::ostringstream line;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    line << (markdown_ ? "| " : "") << (columns_[i].is_text ? std::left : std::right)
         << std::setw(static_cast<int>(columns_[i].width)) << cells.at(i) << (markdown_ ? " " : "  ");
  }
  std::string text = line.str() + (markdown_ ? "|" : "");
  text.erase(text.find_last_not_of(' ') + 1);
  out_ << text << '\n' << std::flush;
}

std::string figure(double value) {
  const int decimals = value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0;
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string ratio_cell(double ratio, bool missed) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(ratio < 10 ? 2 : 1) << ratio << (missed ? "x!" : "x ");
  return text.str();
}

std::string goal_cell(double goal) {
  std::ostringstream text;
  if (goal > 0) text << std::setprecision(3) << goal << 'x';
  return text.str();
}

progress::progress(std::size_t done, std::size_t total, const std::string& what) {
  if (isatty(STDERR_FILENO) != 0) std::cerr << '[' << done << '/' << total << "] " << what << std::flush;
}

progress::~progress() {
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\r\033[K" << std::flush;
}

}  // namespace bench
