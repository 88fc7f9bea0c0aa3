#pragma once

namespace rasterizer {

/// A point, direction or colour. T is float, or a wave of floats. vec3_math.hpp has the arithmetic.
template <class T>
struct vec3 {
  T x, y, z;
};

template <class T>
vec3(T, T, T) -> vec3<T>;

using float3 = vec3<float>;

inline bool operator==(const float3& a, const float3& b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

}  // namespace rasterizer
