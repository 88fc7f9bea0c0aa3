// The pixel shader: colours a wave of samples from what the atomics left in the frame.
#if defined(RASTERIZER_SHADE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERIZER_SHADE_HPP
#undef RASTERIZER_SHADE_HPP
#else
#define RASTERIZER_SHADE_HPP
#endif

#include "rasterizer/layout.hpp"
#include "rasterizer/projection.hpp"
#include "rasterizer/render.hpp"

HWY_BEFORE_NAMESPACE();
namespace rasterizer::HWY_NAMESPACE {

// Shading keeps many values alive, so it works on one register's worth of quads.
inline constexpr int shading_lanes = std::min<int>(wv::native_lanes, block_size);
using floats = wv::varying<float, shading_lanes>;
using ints = wv::varying<std::int32_t, shading_lanes>;
using uints = wv::varying<std::uint32_t, shading_lanes>;
using shading_mask = wv::mask<shading_lanes>;
using floats3 = vec3<floats>;

inline constexpr float3 sunlight{1.25f, 1.10f, 0.90f};
inline constexpr float3 skylight{0.34f, 0.42f, 0.58f};
inline constexpr float3 bounce_light{0.13f, 0.12f, 0.14f};
inline constexpr float3 haze{0.006f, 0.009f, 0.020f};

struct surface {
  floats3 position;
  floats3 normal;
  floats3 colour;
};

HWY_INLINE floats saturate(const floats& value) {
  return wv::select(value > 0.0f, wv::select(value < 1.0f, value, floats(1.0f)), floats(0.0f));
}

HWY_INLINE floats3 select(const shading_mask& lanes, const floats3& a, const floats3& b) {
  return {wv::select(lanes, a.x, b.x), wv::select(lanes, a.y, b.y), wv::select(lanes, a.z, b.z)};
}

/// 1 on a grid line and 0 between lines. The derivative tells how far to blur so that lines don't alias.
HWY_INLINE floats grid_line(const floats& coordinate) {
  constexpr float half_width = 0.012f;
  const floats blur = wv::fwidth(coordinate);
  const floats distance = wv::abs(coordinate - wv::floor(coordinate + 0.5f));
  return saturate((half_width - distance) / blur + 0.5f);
}

/// The floor has no triangles: it is where a ray meets y = 0.
HWY_INLINE surface floor_along(const float3& eye, const floats3& ray) {
  const floats descent = wv::select(ray.y < -1e-3f, ray.y, floats(-1e-3f));
  const floats3 position = eye + scaled(ray, -eye.y / descent);
  const floats lines = saturate(grid_line(position.x * 4.0f) + grid_line(position.z * 4.0f));
  return {position,
          {floats(0.0f), floats(1.0f), floats(0.0f)},
          mix(float3{0.085f, 0.11f, 0.17f}, float3{0.20f, 0.27f, 0.40f}, lines)};
}

/// Interpolates a triangle in every lane, so that each quad has the helper lanes its derivatives need,
/// and keeps the result in `lanes`.
HWY_INLINE void interpolate(const triangle& corners, const float3& eye, const floats3& ray,
                            const shading_mask& lanes, surface& result) {
  const auto& [a, b, c] = corners;
  const float3 ab = b.position - a.position;
  const float3 ac = c.position - a.position;
  const float3 to_eye = eye - a.position;
  const floats facing = dot(ray, cross(ac, ab));
  const floats weight_b = dot(ray, cross(ac, to_eye)) / facing;
  const floats weight_c = dot(ray, cross(to_eye, ab)) / facing;

  floats3 normal = a.normal + scaled(b.normal - a.normal, weight_b) + scaled(c.normal - a.normal, weight_c);
  if (dot(a.normal, a.normal) == 0) {
    const floats3 p = scaled(ab, weight_b) + scaled(ac, weight_c);
    normal = cross(floats3{wv::ddy_fine(p.x), wv::ddy_fine(p.y), wv::ddy_fine(p.z)},
                   floats3{wv::ddx_fine(p.x), wv::ddx_fine(p.y), wv::ddx_fine(p.z)});
  } else if (dot(a.normal, cross(ab, ac)) * dot(to_eye, cross(ab, ac)) < 0) {
    normal = scaled(normal, -1.0f);  // seen from behind
  }
  const floats3 colour =
      a.colour + scaled(b.colour - a.colour, weight_b) + scaled(c.colour - a.colour, weight_c);
  result.normal = select(lanes, normal, result.normal);
  result.colour = select(lanes, colour, result.colour);
}

/// The share of sunlight that reaches each point. Each of a quad's lanes looks at four other spots of the
/// shadow map, so a pixel averages a grid of sixteen.
HWY_INLINE floats sun_share(const camera& light, const render_target& shadow_map, const surface& point) {
  constexpr float spacing = 0.0011f;
  const float step = spacing * static_cast<float>(shadow_map.width);
  // Lifting the point off its surface keeps the surface from shadowing itself.
  const float lift = (4 * step + 2) * std::sqrt(dot(light.eye, light.eye)) / light.focal_length;
  const floats3 spot = project(light, point.position + scaled(point.normal, lift));
  const float margin = 3 * step;
  const float limit = static_cast<float>(shadow_map.width) - margin;
  const shading_mask on_map =
      (spot.x > margin) & (spot.x < limit) & (spot.y > margin) & (spot.y < limit) & (spot.z < far_depth);
  floats share(1.0f);
  if (on_map.bits() == 0) return share;

  const wave::buffer<const float> depths{shadow_map.depth};
  const uints lane = wv::lane_id<shading_lanes>();
  const floats x = spot.x + (wv::convert<float>(lane & 1) - 1.5f) * step;
  const floats y = spot.y + (wv::convert<float>((lane >> 1) & 1) - 1.5f) * step;
  for (int tap = 0; tap < 4; ++tap) {
    const ints index = sample_index(shadow_map, wv::convert<std::int32_t>(x + (tap % 2 == 0 ? 0 : 2 * step)),
                                    wv::convert<std::int32_t>(y + (tap < 2 ? 0 : 2 * step)));
    wv::where(on_map & (wv::load(depths[index], on_map) < spot.z), share) -= 0.25f;
  }
  return share;
}

HWY_INLINE floats3 light_up(const surface& point, const floats3& ray, const float3& to_sun, const floats& sun,
                            const shading_mask& glossy) {
  const floats3 ambient = mix(bounce_light, skylight, point.normal.y * 0.5f + 0.5f);
  const floats diffuse = saturate(dot(point.normal, to_sun)) * sun;
  const floats3 matte = tinted(point.colour, ambient + scaled(sunlight, diffuse));
  if (glossy.bits() == 0) return matte;

  const floats3 incoming = normalized(ray);
  const floats facing = saturate(-dot(incoming, point.normal));
  const floats3 mirrored = incoming + scaled(point.normal, 2.0f * facing);
  const floats glancing = (1.0f - facing) * (1.0f - facing);
  const floats reflectance = 0.06f + 0.7f * glancing * glancing;
  const floats3 sky = mix(haze, scaled(skylight, 2.0f), saturate(mirrored.y * 3.0f + 0.4f));
  const floats spread = 1.0f + 90.0f * (1.0f - dot(mirrored, to_sun));
  const floats3 highlight = scaled(sunlight, 2.0f * saturate(4.0f * diffuse) / (spread * spread));
  return select(glossy, mix(matte, sky, reflectance) + highlight, matte);
}

/// The linear colour of the samples at (x, y), which have these depths and triangles where `hit`.
HWY_INLINE floats3 shade(const draw_call& call, const render_target& shadow_map, const floats& x,
                         const floats& y, const floats& depth, const uints& triangle_id,
                         const shading_mask& hit) {
  const floats3 ray = ray_through(call.eye, x, y);
  surface point = floor_along(call.eye.eye, ray);
  if (hit.bits() != 0) {
    wv::for_each_unique(triangle_id, hit, [&](std::uint32_t id, shading_mask lanes) HWY_ATTR {
      interpolate(call.triangles[id], call.eye.eye, ray, lanes, point);
    });
    point.position = select(hit, call.eye.eye + scaled(ray, 1.0f / (1.0f - depth)), point.position);
    point.normal = normalized(point.normal);
  }
  const floats sun = sun_share(call.light, shadow_map, point);
  const floats3 lit = light_up(point, ray, scaled(call.light.forward, -1.0f), sun, hit);
  const floats remoteness = 1.0f + 0.22f * dot(point.position, point.position);
  return select(hit, lit, mix(haze, lit, 1.0f / (remoteness * remoteness)));
}

}  // namespace rasterizer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
