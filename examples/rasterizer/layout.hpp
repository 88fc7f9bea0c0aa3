// Between a sample's place in memory and its place on the screen. frame.hpp draws the layout.
#if defined(RASTERIZER_LAYOUT_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERIZER_LAYOUT_HPP
#undef RASTERIZER_LAYOUT_HPP
#else
#define RASTERIZER_LAYOUT_HPP
#endif

#include <wave/wave.hpp>

#include "rasterizer/frame.hpp"

HWY_BEFORE_NAMESPACE();
namespace rasterizer::HWY_NAMESPACE {

namespace wv = wave::HWY_NAMESPACE;

/// T is an integer or a wave of them, and `sample` counts from the start of a block.
template <class T>
HWY_INLINE T x_in_block(const T& sample) {
  return (sample & 1) | ((sample >> 1) & 2) | ((sample >> 2) & 4);
}

template <class T>
HWY_INLINE T y_in_block(const T& sample) {
  return ((sample >> 1) & 1) | ((sample >> 2) & 2);
}

template <class T>
HWY_INLINE T sample_index(const render_target& target, const T& x, const T& y) {
  const T block = (y >> 2) * target.blocks_across + (x >> 3);
  return (block << 5) | ((x & 4) << 2) | ((y & 2) << 2) | ((x & 2) << 1) | ((y & 1) << 1) | (x & 1);
}

}  // namespace rasterizer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
