// Loads and stores of the three commonest formats through each kind of view, at the smallest and a large wave
// size, in cache and out of it.
#include "images/texel_kernels.hpp"

namespace bench::images {
namespace {

template <wave::format F, int N>
void add_views(suite& cases, bool usual) {
  const accesses through_type = by_wave<typed<F>, F, N>;
  const accesses any = by_wave<untyped<false>, F, N>;
  const accesses table = by_wave<untyped<true>, F, N>;
  const shape rows{F, pattern::rows, N};
  add_accesses(cases, {.name = "image", .goal = row_goal(F), .sweep_only = !usual}, rows, through_type,
               by_loop<F>);
  add_accesses(cases, {.name = "any_image", .goal = 1, .sweep_only = !usual}, rows, any, by_loop<F>);
  add_accesses(cases, {.name = "bindless", .baseline = "any_image", .goal = 1 / 1.2, .sweep_only = !usual},
               rows, table, any);

  const auto add_to_sweep = [&](const char* name, const shape& job, accesses with_wave, accesses loop) {
    add_accesses(cases, {.name = name, .sweep_only = true}, job, with_wave, loop);
  };
  add_to_sweep("run", rows, by_wave<typed_run<F>, F, N>, by_loop<F>);
  for (const pattern texels : {pattern::quads, pattern::scattered}) {
    add_to_sweep("image", {F, texels, N}, through_type, by_loop<F>);
    add_to_sweep("any_image", {F, texels, N}, any, by_loop<F>);
  }
  for (const pattern texels : {pattern::rows, pattern::scattered}) {
    add_to_sweep("image", {F, texels, N, 1920, 1080}, through_type, by_loop<F>);
  }
  add_to_sweep("image", {F, pattern::rows, N, 256, 256, 75}, by_wave<typed<F>, F, N, true>, by_loop<F, N>);
  add_to_sweep("bindless_mixed",
               {.format = F, .texels = pattern::scattered, .wave_size = N, .mixed_images = true}, table,
               by_loop<F, 0, true>);
}

template <wave::format F>
void add_format(suite& cases) {
  add_views<F, wave::native_lanes>(cases, false);
  add_views<F, 32>(cases, true);
}

}  // namespace
}  // namespace bench::images

void add_cases(bench::suite& suite) {
  bench::images::add_format<wave::format::rgba8>(suite);
  bench::images::add_format<wave::format::rgba16f>(suite);
  bench::images::add_format<wave::format::r32f>(suite);
}
