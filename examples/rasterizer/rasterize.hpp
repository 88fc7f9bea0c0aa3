// Turns triangles into fragments, a block of eight quads at a time.
#if defined(RASTERIZER_RASTERIZE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERIZER_RASTERIZE_HPP
#undef RASTERIZER_RASTERIZE_HPP
#else
#define RASTERIZER_RASTERIZE_HPP
#endif

#include <algorithm>
#include <cmath>

#include "rasterizer/merge.hpp"
#include "rasterizer/projection.hpp"

HWY_BEFORE_NAMESPACE();
namespace rasterizer::HWY_NAMESPACE {

/// Holds one thread's fragments until there are enough to time their atomics with a clock.
class fragment_queue {
 public:
  fragment_queue(atomics method, render_target& target) : method_(method), target_(target) {}

  fragments& push() {
    if (size_ == batch_.size()) flush();
    return batch_[size_++];
  }

  /// Returns the time spent in atomics so far.
  milliseconds flush() {
    const auto start = std::chrono::steady_clock::now();
    merge(method_, {batch_.data(), size_}, target_);
    size_ = 0;
    return elapsed_ += std::chrono::steady_clock::now() - start;
  }

 private:
  atomics method_;
  render_target& target_;
  std::array<fragments, 128> batch_;
  std::size_t size_ = 0;
  milliseconds elapsed_{};
};

// Corners snap to 1/256 of a sample and coverage is exact, so neighbours neither overlap nor leave gaps.
inline constexpr int subsample_bits = 8;

struct snapped_point {
  std::int64_t x, y;  // sample centres are at multiples of 256
  float depth;
};

inline snapped_point snap(const float3& point) {
  constexpr float scale = 1 << subsample_bits;
  return {std::llrint((point.x - 0.5f) * scale), std::llrint((point.y - 0.5f) * scale), point.z};
}

/// Sample (x, y) is on the inner side if per_x * x + per_y * y + at_origin >= 0.
struct edge {
  std::int64_t per_x, per_y, at_origin;
  block_of<std::int32_t> per_lane;
};

HWY_INLINE edge make_edge(const snapped_point& from, const snapped_point& to,
                          const block_of<std::int32_t>& lane_x, const block_of<std::int32_t>& lane_y) {
  const std::int64_t per_x = from.y - to.y;
  const std::int64_t per_y = to.x - from.x;
  const bool owns_ties = per_x > 0 || (per_x == 0 && per_y > 0);  // top and left edges do
  return {per_x, per_y, (-per_x * from.x - per_y * from.y - (owns_ties ? 0 : 1)) >> subsample_bits,
          lane_x * static_cast<std::int32_t>(per_x) + lane_y * static_cast<std::int32_t>(per_y)};
}

HWY_INLINE std::int64_t value_at(const edge& line, int x, int y) {
  return line.per_x * x + line.per_y * y + line.at_origin;
}

/// Negative in the lanes of the block at (x, y) that are outside the edge.
HWY_INLINE block_of<std::int32_t> side_of(const edge& line, int x, int y) {
  constexpr std::int64_t far_away = 1 << 30;  // more than per_lane can make up for
  return line.per_lane + static_cast<std::int32_t>(std::clamp(value_at(line, x, y), -far_away, far_away));
}

/// Queues the samples that a triangle covers, whichever way it faces. It must lie within the target.
inline void rasterize(const std::array<float3, 3>& corners, std::uint32_t id, const render_target& target,
                      fragment_queue& queue) {
  const snapped_point a = snap(corners[0]);
  snapped_point b = snap(corners[1]);
  snapped_point c = snap(corners[2]);
  const std::int64_t area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  if (area == 0) return;
  if (area < 0) std::swap(b, c);

  const auto lane = wv::convert<std::int32_t>(wv::lane_id<block_size>());
  const auto lane_x = x_in_block(lane);
  const auto lane_y = y_in_block(lane);
  const edge ab = make_edge(a, b, lane_x, lane_y);
  const edge bc = make_edge(b, c, lane_x, lane_y);
  const edge ca = make_edge(c, a, lane_x, lane_y);

  // An edge's function, over the area, is the weight of the opposite corner.
  const float to_weight = (1 << subsample_bits) / static_cast<float>(std::abs(area));
  const float rise_to_b = (b.depth - a.depth) * to_weight;
  const float rise_to_c = (c.depth - a.depth) * to_weight;
  const auto depth_per_lane =
      wv::convert<float>(ca.per_lane) * rise_to_b + wv::convert<float>(ab.per_lane) * rise_to_c;

  const auto [left, right] = std::minmax({a.x, b.x, c.x});
  const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
  const int first_column = static_cast<int>(left >> subsample_bits) / block_width;
  const int first_row = static_cast<int>(top >> subsample_bits) / block_height;
  for (int row = first_row; row * block_height <= bottom >> subsample_bits; ++row) {
    for (int column = first_column; column * block_width <= right >> subsample_bits; ++column) {
      const int x = column * block_width;
      const int y = row * block_height;
      const std::uint64_t covered = ((side_of(ab, x, y) | side_of(bc, x, y) | side_of(ca, x, y)) >= 0).bits();
      if (covered == 0) continue;

      fragments& block = queue.push();
      block.covered = covered;
      block.block_start = target.block_start(column, row);
      block.triangle_id = id;
      const float depth = a.depth + static_cast<float>(value_at(ca, x, y)) * rise_to_b +
                          static_cast<float>(value_at(ab, x, y)) * rise_to_c;
      (depth_per_lane + depth).store(block.depth.data());
      prefetch(block, target);
    }
  }
}

/// Draws triangles [first, end) of the mesh, and returns the time spent in atomics.
inline milliseconds draw_triangles(const mesh& triangles, int first, int end, const camera& view,
                                   atomics method, render_target& target) {
  fragment_queue queue(method, target);
  for (auto id = static_cast<std::uint32_t>(first); id < static_cast<std::uint32_t>(end); ++id) {
    const auto& [a, b, c] = triangles[id];
    rasterize({project(view, a.position), project(view, b.position), project(view, c.position)}, id, target,
              queue);
  }
  return queue.flush();
}

}  // namespace rasterizer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
