#pragma once

#include <string>
#include <vector>

#include "shader_runner/basics.hpp"

namespace shader_runner {

/// The SPIR-V in a file, or else what glslangValidator makes of it as a GLSL compute shader. `defines` are
/// NAME or NAME=VALUE.
std::vector<word> read_shader(const std::string& path, const std::vector<std::string>& defines = {});

}  // namespace shader_runner
