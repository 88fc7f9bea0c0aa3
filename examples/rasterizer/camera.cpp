#include "rasterizer/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "rasterizer/projection.hpp"

namespace rasterizer {

camera fit_camera(const mesh& triangles, direction from, float distance, int width, int height) {
  using namespace HWY_NAMESPACE;
  constexpr float degree = std::numbers::pi_v<float> / 180;
  constexpr float share_filled = 0.88f;
  constexpr float3 aim{0, 0.5f, 0};

  const float yaw = from.yaw * degree;
  const float pitch = from.pitch * degree;
  const float3 forward{-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
  const float3 right{std::cos(yaw), 0, -std::sin(yaw)};
  camera view{aim - scaled(forward, distance), right, cross(forward, right), forward, 1, 0, 0};

  float3 low{1, 1, 0};
  float3 high{-1, -1, 0};
  for (const triangle& corners : triangles) {
    for (const vertex& corner : corners) {
      const float3 point = project(view, corner.position);
      low = {std::min(low.x, point.x), std::min(low.y, point.y), 0};
      high = {std::max(high.x, point.x), std::max(high.y, point.y), 0};
    }
  }
  const float3 screen{static_cast<float>(width), static_cast<float>(height), 0};
  const float3 size = high - low;
  constexpr float least_size = 0.01f;  // a needle seen from its tip has none
  view.focal_length = share_filled * std::min(screen.x / std::max(size.x, least_size),
                                              screen.y / std::max(size.y, least_size));
  view.centre_x = (screen.x - (low.x + high.x) * view.focal_length) / 2;
  view.centre_y = (screen.y - (low.y + high.y) * view.focal_length) / 2;
  return view;
}

}  // namespace rasterizer
