// A bar chart of speed-ups as SVG, which any browser opens.
#pragma once

#include <string>
#include <vector>

namespace bench {

struct chart {
  struct row {
    std::string name;
    std::vector<double> ratios;  ///< One per series; 0 where there is none.
    double goal = 0;
  };

  std::string title;
  std::string subtitle;
  std::vector<std::string> series;
  std::vector<row> rows = {};
};

/// Writes the file, unless `path` is empty, and says where it is.
/// Bars start at 1x on a logarithmic axis, so that a loss looks as large as the same gain.
void write_chart(const std::string& path, const chart& data);

}  // namespace bench
