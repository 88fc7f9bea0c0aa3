// Turns the samples into the picture: each quad becomes one pixel.
#if defined(RASTERIZER_RESOLVE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERIZER_RESOLVE_HPP
#undef RASTERIZER_RESOLVE_HPP
#else
#define RASTERIZER_RESOLVE_HPP
#endif

#include <cstring>

#include "rasterizer/shade.hpp"

HWY_BEFORE_NAMESPACE();
namespace rasterizer::HWY_NAMESPACE {

/// The colour of the wave of samples that starts at index `first` and lies at (x, y).
HWY_INLINE floats3 sample_colours(const draw_call& call, const frame& target, std::uint32_t first,
                                  const floats& x, const floats& y) {
  const auto depth = floats::load(&target.samples.depth[first]);
  const auto visible = wv::varying<std::uint64_t, shading_lanes>::load(&target.samples.visibility[first]);
  const shading_mask hit = visible != nothing_visible;
  const uints id = wv::convert<std::uint32_t>(visible & 0xffffffffU);

  if (call.shown == view::shaded) return shade(call, target.shadow_map, x, y, depth, id, hit);
  if (call.shown == view::overdraw) {
    const floats layers = wv::convert<float>(uints::load(&target.samples.overdraw[first]));
    const floats heat = layers * layers / 64.0f;
    return {3.0f * heat, heat - 0.1f, heat - 0.5f};
  }
  const floats3 black{floats(0.0f), floats(0.0f), floats(0.0f)};
  if (call.shown == view::depth) {
    const floats beyond_middle = 1.0f / (1.0f - depth) + dot(call.eye.eye, call.eye.forward);
    const floats grey = saturate(0.55f - 0.45f * beyond_middle);
    return select(hit, {grey * grey, grey * grey, grey * grey}, black);
  }
  const uints hash = (id + 1) * 0x9e3779b1U;
  const floats3 hashed{wv::convert<float>(hash >> 24), wv::convert<float>((hash >> 16) & 255),
                       wv::convert<float>((hash >> 8) & 255)};
  return select(hit, scaled(hashed, 1.0f / 255), black);
}

/// The mean of each quad as a byte, with a gamma of 2.
HWY_INLINE ints to_byte(const floats& linear) {
  floats sum = saturate(linear);
  sum += wv::quad_swizzle<1, 0, 3, 2>(sum);
  sum += wv::quad_swizzle<2, 3, 0, 1>(sum);
  return wv::convert<std::int32_t>(wv::sqrt(sum) * 127.5f + 0.5f);
}

/// Colours one row of blocks, which is two rows of pixels.
inline void resolve_row(const draw_call& call, frame& target, int row) {
  for (int column = 0; column < target.samples.blocks_across; ++column) {
    for (int part = 0; part < block_size; part += shading_lanes) {
      const ints sample = wv::convert<std::int32_t>(wv::lane_id<shading_lanes>()) + part;
      const ints x = x_in_block(sample) + column * block_width;
      const ints y = y_in_block(sample) + row * block_height;
      const std::uint32_t first = target.samples.block_start(column, row) + static_cast<std::uint32_t>(part);
      const floats3 colour =
          sample_colours(call, target, first, wv::convert<float>(x) + 0.5f, wv::convert<float>(y) + 0.5f);

      const auto packed = (to_byte(colour.x) | to_byte(colour.y) << 8 | to_byte(colour.z) << 16).to_array();
      for (int lane = 0; lane < shading_lanes; lane += 4) {
        const int pixel_x = (column * block_width + x_in_block(part + lane)) / 2;
        const int pixel_y = (row * block_height + y_in_block(part + lane)) / 2;
        if (pixel_x >= target.width || pixel_y >= target.height) continue;
        std::memcpy(target.rgb.data() + 3 * (pixel_y * target.width + pixel_x), packed.data() + lane, 3);
      }
    }
  }
}

}  // namespace rasterizer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
