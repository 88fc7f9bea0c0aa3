// Runs a shader in the test's own process.
#pragma once

#include <string>
#include <vector>

#include "shader_runner/execute.hpp"
#include "shader_runner/source.hpp"
#include "shader_runner/translator.hpp"

namespace test {

using shader_runner::word;
using words = std::vector<word>;

/// One shader with its own buffers and images.
struct job {
  explicit job(const words& binary, const std::map<std::string, std::string>& constants = {})
      : shader(binary, constants), resources(shader) {}

  /// `size` is a runtime array's length or an image's size, or empty if the shader fixes it.
  void set(const std::string& name, const words& size, const words& values = {}) {
    if (!size.empty()) resources[name].resize(size);
    resources[name].assign(values);
  }

  words get(const std::string& name) { return resources[name].values(); }

  void run(word wave_size, const shader_runner::launch& how = {}) {
    execute(translate(shader, wave_size), resources, how);
  }

  shader_runner::shader_module shader;
  shader_runner::resource_set resources;
};

/// Compiles a GLSL file, named from the project's root.
inline words compile(const std::string& path, const std::vector<std::string>& defines = {}) {
  return shader_runner::read_shader(WAVE_SOURCE_DIR "/" + path, defines);
}

}  // namespace test
