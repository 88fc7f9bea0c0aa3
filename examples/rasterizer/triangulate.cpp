#include <algorithm>

#include "rasterizer/mesh.hpp"
#include "rasterizer/vec3_math.hpp"

namespace rasterizer {
namespace {

using namespace HWY_NAMESPACE;

// Positive if a, b, c wind the way that the polygon with this normal does.
float winding(const float3& a, const float3& b, const float3& c, const float3& normal) {
  return dot(cross(b - a, c - a), normal);
}

// An ear is a convex corner that can be cut off because no other corner lies in it.
bool is_ear(const triangle& ear, const std::vector<vertex>& polygon, const float3& normal) {
  const float3 a = ear[0].position;
  const float3 b = ear[1].position;
  const float3 c = ear[2].position;
  return winding(a, b, c, normal) > 0 &&
         std::none_of(polygon.begin(), polygon.end(), [&](const vertex& other) {
           const float3 p = other.position;
           return p != a && p != b && p != c && winding(a, b, p, normal) >= 0 &&
                  winding(b, c, p, normal) >= 0 && winding(c, a, p, normal) >= 0;
         });
}

}  // namespace

void add_polygon(mesh& triangles, std::vector<vertex> polygon) {
  float3 normal{};
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    const float3 first = polygon[0].position;
    normal = normal + cross(polygon[i - 1].position - first, polygon[i].position - first);
  }
  for (std::size_t at = 1, tried = 0; polygon.size() > 3 && tried < polygon.size(); at %= polygon.size()) {
    const std::size_t size = polygon.size();
    const triangle ear{polygon[(at + size - 1) % size], polygon[at], polygon[(at + 1) % size]};
    if (is_ear(ear, polygon, normal)) {
      triangles.push_back(ear);
      polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(at));
      tried = 0;
    } else {
      ++at;
      ++tried;
    }
  }
  // What is left is a triangle, or has no area, or crosses itself.
  for (std::size_t i = 2; i < polygon.size(); ++i)
    triangles.push_back({polygon[0], polygon[i - 1], polygon[i]});
}

}  // namespace rasterizer
