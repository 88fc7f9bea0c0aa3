#pragma once

#include <array>
#include <string>
#include <vector>

#include "rasterizer/vec3.hpp"

namespace rasterizer {

struct vertex {
  float3 position;
  float3 normal;  // all zero: the triangle is shaded flat
  float3 colour;
};

using triangle = std::array<vertex, 3>;

/// Triangles that stand on the floor y = 0, within a unit or so of the y axis.
using mesh = std::vector<triangle>;

/// Cuts a polygon, convex or not, into triangles.
void add_polygon(mesh& triangles, std::vector<vertex> polygon);

/// A knot in a spiral of beads.
mesh generate_scene();

/// Reads a Wavefront OBJ file's faces and scales them to fit. Throws `std::runtime_error` if the file is
/// unreadable, is broken or has no faces.
mesh load_obj(const std::string& path);

}  // namespace rasterizer
