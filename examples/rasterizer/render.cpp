// One frame, from clear to picture. Highway compiles this file once per target and picks one at run time.
#include "rasterizer/render.hpp"

#include <atomic>
#include <stdexcept>

#include "rasterizer/parallel.hpp"

// The compiler's own baseline and two x86 targets above it: each further one only adds build time.
#define HWY_DISABLED_TARGETS (~(HWY_BASELINE_TARGETS | HWY_AVX2 | HWY_AVX3))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rasterizer/render.cpp"
#include <hwy/foreach_target.h>  // before any header with vector code
#include <hwy/highway.h>

#include "rasterizer/rasterize.hpp"
#include "rasterizer/resolve.hpp"

HWY_BEFORE_NAMESPACE();
namespace rasterizer::HWY_NAMESPACE {

void clear_rows(render_target& target, int first_row, int end_row) {
  const std::uint32_t first = target.block_start(0, first_row);
  const std::uint32_t count = target.block_start(0, end_row) - first;
  std::fill_n(&target.depth[first], count, far_depth);
  if (target.visibility.empty()) return;
  std::fill_n(&target.visibility[first], count, nothing_visible);
  std::fill_n(&target.overdraw[first], count, 0);
}

// Threads take triangles, not tiles: any two may meet at any sample. Returns their mean time in atomics.
milliseconds draw(const draw_call& call, const camera& view, atomics method, render_target& target) {
  parallel_for(call.threads, target.blocks_down,
               [&](int first, int end) HWY_ATTR { clear_rows(target, first, end); });
  std::atomic<double> in_atomics{0};
  parallel_for(call.threads, static_cast<int>(call.triangles.size()), [&](int first, int end) HWY_ATTR {
    in_atomics += draw_triangles(call.triangles, first, end, view, method, target).count();
  });
  return milliseconds(in_atomics / call.threads);
}

timing render_frame(const draw_call& call, atomics method, frame& target) {
  const auto start = std::chrono::steady_clock::now();
  milliseconds in_atomics = draw(call, call.light, method, target.shadow_map);
  in_atomics += draw(call, call.eye, method, target.samples);
  parallel_for(call.threads, target.samples.blocks_down, [&](int first, int end) HWY_ATTR {
    for (int row = first; row < end; ++row) resolve_row(call, target, row);
  });
  return {std::chrono::steady_clock::now() - start, in_atomics};
}

const char* target_name() { return wv::target_name(); }

}  // namespace rasterizer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rasterizer {

HWY_EXPORT(render_frame);
HWY_EXPORT(target_name);

timing render(const draw_call& call, atomics method, frame& target) {
  return HWY_DYNAMIC_DISPATCH(render_frame)(call, method, target);
}

draw_call set_stage(const mesh& triangles, const frame& target, direction eye, view shown, int threads) {
  const direction sun{eye.yaw - 50, 48};
  return {triangles, fit_camera(triangles, eye, 4.5f, target.samples.width, target.samples.height),
          fit_camera(triangles, sun, 12, target.shadow_map.width, target.shadow_map.height), shown, threads};
}

const char* chosen_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

// Asked once, before `use_target` has disabled any.
static const std::vector<std::int64_t>& runnable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

std::vector<std::string> available_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : runnable_targets()) {
    names.emplace_back(hwy::TargetName(target));
  }
  return names;
}

void use_target(const std::string& name) {
  for (const std::int64_t target : runnable_targets()) {
    if (name == hwy::TargetName(target)) return hwy::DisableTargets(~target);
  }
  throw std::invalid_argument("this CPU does not run the target " + name);
}

}  // namespace rasterizer
#endif
