#pragma once

#include <chrono>
#include <string>

#include "rasterizer/camera.hpp"
#include "rasterizer/frame.hpp"
#include "rasterizer/mesh.hpp"

namespace rasterizer {

/// How fragments reach the frame. All give the same bits.
enum class atomics {
  wave,
  loop,           // one std::atomic_ref read-modify-write per lane
  skipping_loop,  // the same, but a minimum that loses writes nothing
};

enum class view { shaded, depth, overdraw, triangles };

struct draw_call {
  const mesh& triangles;
  camera eye;
  camera light;
  view shown;
  int threads;
};

using milliseconds = std::chrono::duration<double, std::milli>;

struct timing {
  milliseconds whole_frame;
  milliseconds atomics_alone;  // the mean over the threads
};

/// Places the eye and the light for a frame of this size.
draw_call set_stage(const mesh& triangles, const frame& target, direction eye, view shown, int threads);

/// Clears the frame, draws the shadow map and the samples, and shades the picture.
timing render(const draw_call& call, atomics method, frame& target);

/// The Highway target that `render` runs on: the best that the CPU has, unless `use_target` named another.
const char* chosen_target();
std::vector<std::string> available_targets();
void use_target(const std::string& name);

}  // namespace rasterizer
