// Tables for the terminal or for a Markdown page.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

namespace bench {

struct column {
  std::string heading;
  std::size_t width = 0;  ///< Of the widest cell expected.
  bool is_text = false;   ///< Text is aligned left, figures right.
};

/// Prints each row as it arrives, so that a long run shows its results as it goes.
class table {
 public:
  table(std::ostream& out, std::vector<column> columns, bool markdown);
  void print(const std::vector<std::string>& cells) const;

 private:
  std::ostream& out_;
  std::vector<column> columns_;
  bool markdown_;
};

/// `value` to three significant digits, or to a whole number if it has more.
std::string figure(double value);

/// "2.50x", followed by '!' if it falls short of its goal.
std::string ratio_cell(double ratio, bool missed);

/// "2.5x"; empty for a goal of 0.
std::string goal_cell(double goal);

/// Shows "[done/total] what" on the terminal's last line until it goes out of scope.
class progress {
 public:
  progress(std::size_t done, std::size_t total, const std::string& what);
  progress(const progress&) = delete;
  progress& operator=(const progress&) = delete;
  ~progress();
};

}  // namespace bench
