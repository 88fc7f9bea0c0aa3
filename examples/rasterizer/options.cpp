#include "rasterizer/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>
#include <thread>

namespace rasterizer {

std::optional<options> parse_options(int argc, char** argv) {
  constexpr int most_pixels_a_side = 4096;
  constexpr int most_threads = 1024;
  const std::map<std::string, view> views{{"shaded", view::shaded},
                                          {"depth", view::depth},
                                          {"overdraw", view::overdraw},
                                          {"triangles", view::triangles}};
  options chosen;
  chosen.threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads);
  std::string model;
  std::string size = "1280x720";
  std::string shown = "shaded";

  CLI::App app("Draws a model through wave's atomics and through a per-lane loop, and times both.",
               "rasterizer");
  app.option_defaults()->always_capture_default();
  app.add_option("model", model, "Wavefront OBJ file; without one, a generated scene");
  app.add_option("-o,--output", chosen.output, "PNG file to write");
  app.add_option("-s,--size", size, "Picture size, up to 4096 a side")->type_name("WIDTHxHEIGHT");
  app.add_option("-t,--threads", chosen.threads, "Threads that share the frame")
      ->check(CLI::Range(1, most_threads));
  app.add_option("--view", shown, "What to show")->transform(CLI::IsMember(views, CLI::ignore_case));
  app.add_option("--yaw", chosen.eye.yaw, "Degrees around the model")->check(CLI::Range(-360.0, 360.0));
  app.add_option("--pitch", chosen.eye.pitch, "Degrees above the floor")->check(CLI::Range(0.0, 90.0));
  app.add_option("--frames", chosen.frames, "Frames to time; the quickest counts")
      ->check(CLI::Range(1, 1000));
  app.add_option("--target", chosen.target, "Instruction set; without it, the best")
      ->transform(CLI::IsMember(available_targets(), CLI::ignore_case));
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return std::nullopt;
  }

  std::istringstream text(size);
  char times = 0;
  text >> chosen.width >> times >> chosen.height;
  if (!text || !text.eof() || (times != 'x' && times != 'X') || std::min(chosen.width, chosen.height) < 1 ||
      std::max(chosen.width, chosen.height) > most_pixels_a_side) {
    throw CLI::ValidationError("--size", "'" + size + "' is not WIDTHxHEIGHT with both from 1 to 4096");
  }
  if (std::isnan(chosen.eye.yaw + chosen.eye.pitch)) throw CLI::ValidationError("an angle is not a number");
  if (app.count("model") > 0) chosen.model = model;
  chosen.shown = views.at(shown);
  return chosen;
}

}  // namespace rasterizer
