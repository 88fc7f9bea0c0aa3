#pragma once

#include <array>

#include "shader_runner/program.hpp"
#include "shader_runner/resources.hpp"

namespace shader_runner {

struct launch {
  std::array<word, 3> groups{1, 1, 1};
  unsigned threads = 1;  ///< with one, groups and their waves run in ascending order
  double timeout = 10;   ///< processor seconds for each workgroup
};

/// Runs every workgroup. Throws if a resource that the shader uses has no size, or a workgroup runs out of
/// time.
void execute(const program& code, resource_set& resources, const launch& job);

}  // namespace shader_runner
