#pragma once

#include "rasterizer/mesh.hpp"

namespace rasterizer {

/// A perspective view. A point at distance z along `forward` has the depth 1 - 1 / z, which is linear
/// across the screen, and lands at `centre + focal_length * (x, y) / z`, in samples.
struct camera {
  float3 eye;
  float3 right;
  float3 down;
  float3 forward;
  float focal_length;
  float centre_x;
  float centre_y;
};

struct direction {
  float yaw;    // degrees around the y axis, from +z
  float pitch;  // degrees above the floor
};

/// Looks at the mesh from `distance` away, zoomed so that all of it is in view: nothing needs clipping.
camera fit_camera(const mesh& triangles, direction from, float distance, int width, int height);

}  // namespace rasterizer
