#pragma once

#include <optional>
#include <string>

#include "rasterizer/render.hpp"

namespace rasterizer {

struct options {
  std::optional<std::string> model;
  std::string output = "wave.png";
  int width = 1280;
  int height = 720;
  int threads = 1;
  int frames = 5;
  view shown = view::shaded;
  direction eye{68, 22};
  std::string target;
};

/// Returns nothing once it has printed the help. Throws on a bad command line.
std::optional<options> parse_options(int argc, char** argv);

}  // namespace rasterizer
