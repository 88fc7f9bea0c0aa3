// Mesa's lavapipe, as an independent implementation of the same shaders.
#pragma once

#include <array>

#include "shader_runner/job.hpp"

namespace test::lavapipe {

struct abilities {
  word subgroup_size;
  bool float_atomics;  ///< add, min and max on buffers, shared memory and images
};

/// Throws if the driver cannot be loaded.
abilities describe();

/// Whether storage images can have this format.
bool supports(wave::format format);

/// Runs `binary` on the job's buffers and images, in place of job::run. They must be in set 0.
void run(const words& binary, job& work, const std::array<word, 3>& groups);

}  // namespace test::lavapipe
