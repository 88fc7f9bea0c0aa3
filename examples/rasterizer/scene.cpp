#include <cmath>
#include <functional>
#include <numbers>

#include "rasterizer/mesh.hpp"
#include "rasterizer/vec3_math.hpp"

namespace rasterizer {
namespace {

using namespace HWY_NAMESPACE;

constexpr float turn = 2 * std::numbers::pi_v<float>;

// A cycle through coral, gold, teal and violet.
float3 palette(float phase) {
  const auto channel = [&](float mean, float swing, float shift) {
    const float value = mean + swing * std::cos(turn * (phase + shift));
    return value * value;
  };
  return {channel(0.58f, 0.42f, 0.0f), channel(0.50f, 0.28f, 0.70f), channel(0.50f, 0.32f, 0.42f)};
}

// Tessellates a surface whose two parameters run from 0 to 1.
void add_surface(mesh& triangles, int columns, int rows, const std::function<vertex(float, float)>& surface) {
  const auto at = [&](int column, int row) {
    return surface(static_cast<float>(column) / static_cast<float>(columns),
                   static_cast<float>(row) / static_cast<float>(rows));
  };
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) {
      triangles.push_back({at(column, row), at(column + 1, row), at(column + 1, row + 1)});
      triangles.push_back({at(column, row), at(column + 1, row + 1), at(column, row + 1)});
    }
  }
}

float3 knot_centre(float along) {
  const float radius = 0.43f + 0.19f * std::cos(5 * turn * along);
  return {0.19f * std::sin(5 * turn * along), 0.72f + radius * std::cos(2 * turn * along),
          radius * std::sin(2 * turn * along)};
}

vertex knot(float along, float around) {
  const float3 centre = knot_centre(along);
  const float3 tangent = normalized(knot_centre(along + 1e-3f) - knot_centre(along - 1e-3f));
  const float3 side = normalized(cross(tangent, float3{1, 0, 0}));
  const float3 normal =
      scaled(side, std::cos(turn * around)) + scaled(cross(tangent, side), std::sin(turn * around));
  return {centre + scaled(normal, 0.095f), normal, palette(along)};
}

void add_bead(mesh& triangles, float x, float z, float radius, float3 colour) {
  add_surface(triangles, 32, 16, [&](float longitude, float latitude) {
    const float ring = std::sin(turn / 2 * latitude);
    const float3 normal{ring * std::cos(turn * longitude), std::cos(turn / 2 * latitude),
                        ring * std::sin(turn * longitude)};
    return vertex{float3{x, radius, z} + scaled(normal, radius), normal, colour};
  });
}

}  // namespace

mesh generate_scene() {
  mesh triangles;
  add_surface(triangles, 360, 24, knot);

  constexpr int beads = 20;
  float angle = 2.55f;
  for (int bead = 0; bead < beads; ++bead) {
    const float phase = static_cast<float>(bead) / beads;
    const float radius = 0.23f * std::pow(0.24f, phase);
    const float distance = 1.15f - 0.4f * phase;
    add_bead(triangles, distance * std::cos(angle), distance * std::sin(angle), radius, palette(phase));
    angle -= 2.15f * radius / distance;
  }
  return triangles;
}

}  // namespace rasterizer
