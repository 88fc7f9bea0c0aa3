// From the world to the screen and back, for one point or a wave of them.
#if defined(RASTERIZER_PROJECTION_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERIZER_PROJECTION_HPP
#undef RASTERIZER_PROJECTION_HPP
#else
#define RASTERIZER_PROJECTION_HPP
#endif

#include "rasterizer/camera.hpp"
#include "rasterizer/vec3_math.hpp"

HWY_BEFORE_NAMESPACE();
namespace rasterizer::HWY_NAMESPACE {

/// The screen position in x and y, and the depth in z.
template <class T>
HWY_INLINE vec3<T> project(const camera& view, const vec3<T>& point) {
  const vec3<T> ray = point - view.eye;
  const T nearness = 1.0f / dot(ray, view.forward);
  const T zoom = view.focal_length * nearness;
  return {view.centre_x + dot(ray, view.right) * zoom, view.centre_y + dot(ray, view.down) * zoom,
          1.0f - nearness};
}

/// The ray through a screen position, as long as it takes to go one unit forward.
template <class T>
HWY_INLINE vec3<T> ray_through(const camera& view, const T& x, const T& y) {
  const float step = 1.0f / view.focal_length;
  return view.forward + scaled(view.right, (x - view.centre_x) * step) +
         scaled(view.down, (y - view.centre_y) * step);
}

}  // namespace rasterizer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
