#include "chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <sstream>
#include <string_view>

#include "table.hpp"
#include "tool.hpp"

namespace bench {
namespace {

constexpr std::array colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"};
constexpr double margin = 16;
constexpr double legend_y = 68;
constexpr double plot_top = 104;
constexpr double plot_width = 600;
constexpr double figure_width = 50;  // room for the figure at the end of a bar
constexpr double bar_height = 13;
constexpr double row_gap = 10;
constexpr double letter_width = 7;

std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    switch (letter) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      default: result += letter;
    }
  }
  return result;
}

double text_width(std::string_view text) { return letter_width * static_cast<double>(text.size()); }

class drawing {
 public:
  explicit drawing(const chart& data) : data_{data} {
    for (const chart::row& row : data.rows) {
      left_ = std::max(left_, 2 * margin + text_width(row.name));
      std::ranges::for_each(row.ratios, [this](double ratio) { include(ratio); });
      include(row.goal);
    }
  }

  std::string svg() {
    const double bottom = row_top(data_.rows.size());
    const double width = std::max(left_ + plot_width + figure_width, text_width(data_.subtitle)) + margin;
    out_ << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << bottom + margin
         << "' viewBox='0 0 " << width << ' ' << bottom + margin
         << "' font-family='sans-serif' font-size='12'>\n";
    box(0, 0, width, bottom + margin, "white");
    text(margin, 26, data_.title, "font-size='16' font-weight='bold'");
    text(margin, 45, data_.subtitle, "fill='#555'");
    legend();
    for (int octave = lowest_; octave <= highest_; ++octave) {
      const double ratio = std::exp2(octave);
      box(x_of(ratio), plot_top - row_gap, 1, bottom - plot_top + row_gap, octave == 0 ? "#555" : "#ddd");
      text(x_of(ratio), plot_top - row_gap - 4, goal_cell(ratio), "text-anchor='middle' fill='#555'");
    }
    for (std::size_t i = 0; i < data_.rows.size(); ++i) bars(data_.rows[i], row_top(i));
    out_ << "</svg>\n";
    return out_.str();
  }

 private:
  void include(double ratio) {
    if (ratio <= 0) return;
    lowest_ = std::min(lowest_, static_cast<int>(std::floor(std::log2(ratio))));
    highest_ = std::max(highest_, static_cast<int>(std::ceil(std::log2(ratio))));
  }

  double x_of(double ratio) const {
    return left_ + plot_width * (std::log2(ratio) - lowest_) / (highest_ - lowest_);
  }
  double row_height() const { return bar_height * static_cast<double>(data_.series.size()); }
  double row_top(std::size_t row) const {
    return plot_top + (row_height() + row_gap) * static_cast<double>(row);
  }
  static const char* colour(std::size_t series) { return colours.at(series % colours.size()); }

  void legend() {
    double x = margin;
    for (std::size_t i = 0; i < data_.series.size(); ++i) {
      box(x, legend_y - 10, 12, 12, colour(i));
      text(x + margin, legend_y, data_.series[i]);
      x += 2 * margin + text_width(data_.series[i]);
    }
    box(x + 8, legend_y - 11, 2, 14, "black");
    text(x + margin, legend_y, "goal");
  }

  void bars(const chart::row& row, double top) {
    text(left_ - margin, top + row_height() / 2 + 4, row.name, "text-anchor='end'");
    for (std::size_t i = 0; i < row.ratios.size(); ++i) {
      const double ratio = row.ratios[i];
      if (ratio <= 0) continue;
      const double y = top + bar_height * static_cast<double>(i);
      box(x_of(std::min(ratio, 1.0)), y, std::abs(x_of(ratio) - x_of(1)), bar_height - 1, colour(i));
      const double end = std::max({ratio, 1.0, row.goal});
      text(x_of(end) + 5, y + 10, ratio_cell(ratio, false), "font-size='11'");
    }
    if (row.goal > 0) box(x_of(row.goal) - 1, top - 2, 2, row_height() + 3, "black");
  }

  void box(double x, double y, double width, double height, const char* fill) {
    out_ << "<rect x='" << x << "' y='" << y << "' width='" << width << "' height='" << height << "' fill='"
         << fill << "'/>\n";
  }

  void text(double x, double y, std::string_view words, const char* style = "") {
    out_ << "<text x='" << x << "' y='" << y << "' " << style << '>' << escaped(words) << "</text>\n";
  }

  const chart& data_;
  std::ostringstream out_;
  double left_ = 0;
  int lowest_ = 0;  // the axis runs from 2^lowest_ to 2^highest_
  int highest_ = 1;
};

}  // namespace

void write_chart(const std::string& path, const chart& data) {
  if (path.empty()) return;
  write_file(path, drawing{data}.svg());
  std::cerr << "Chart: " << path << '\n';
}

}  // namespace bench
