// Arithmetic on vec3, for floats and waves alike. Like all vector code here, it is compiled once per target.
#if defined(RASTERIZER_VEC3_MATH_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERIZER_VEC3_MATH_HPP
#undef RASTERIZER_VEC3_MATH_HPP
#else
#define RASTERIZER_VEC3_MATH_HPP
#endif

#include <wave/arch/config.hpp>  // before Highway

#include <hwy/highway.h>

#include <cmath>

#include "rasterizer/vec3.hpp"

HWY_BEFORE_NAMESPACE();
namespace rasterizer::HWY_NAMESPACE {

template <class A, class B>
HWY_INLINE auto operator+(const vec3<A>& a, const vec3<B>& b) {
  return vec3{a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class A, class B>
HWY_INLINE auto operator-(const vec3<A>& a, const vec3<B>& b) {
  return vec3{a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class A, class B>
HWY_INLINE auto scaled(const vec3<A>& a, const B& factor) {
  return vec3{a.x * factor, a.y * factor, a.z * factor};
}

template <class A, class B>
HWY_INLINE auto tinted(const vec3<A>& a, const vec3<B>& b) {
  return vec3{a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class A, class B, class T>
HWY_INLINE auto mix(const vec3<A>& a, const vec3<B>& b, const T& share_of_b) {
  return a + scaled(b - a, share_of_b);
}

template <class A, class B>
HWY_INLINE auto dot(const vec3<A>& a, const vec3<B>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
HWY_INLINE vec3<T> cross(const vec3<T>& a, const vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
HWY_INLINE vec3<T> normalized(const vec3<T>& a) {
  using std::sqrt;
  return scaled(a, 1.0f / sqrt(dot(a, a)));
}

}  // namespace rasterizer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
