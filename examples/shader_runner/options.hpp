#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shader_runner/execute.hpp"

namespace shader_runner {

/// Each NAME=VALUE of one option.
using assignments = std::vector<std::pair<std::string, std::string>>;

struct options {
  std::string shader;
  std::vector<std::string> defines;
  std::map<std::string, std::string> constants;
  word wave_size = 32;
  launch job;
  assignments formats, sizes, fills, values, loads, saves;
  std::vector<std::string> prints;
};

/// Nothing if the command line only asked for help.
std::optional<options> parse_options(int argc, char** argv);

/// The positive numbers in a text such as "640x480".
std::vector<word> parse_size(const std::string& text, const std::string& option);

}  // namespace shader_runner
