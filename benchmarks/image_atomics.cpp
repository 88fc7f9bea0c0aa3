// What an image adds to an atomic: each kind of view beside the same call on a buffer, which is given
// y * width + x and so checks only one bound.
#include <atomic>

#include "images/workload.hpp"

namespace bench::images {
namespace {

using wave::format;

template <format F>
struct flat {
  using lane = wave::atomic_lane_t<F>;
  wave::buffer<lane> cells;
  explicit flat(const arrays& data) : cells{reinterpret_cast<lane*>(data.texels.data()), data.lanes} {}

  template <int N>
  [[gnu::always_inline]] auto at(const arrays& data, std::size_t i) const {
    return cells[lanes_at<N>(data.y + i) * data.width + lanes_at<N>(data.x + i)];
  }
};

template <class Naming, class Op, class T, int N>
void update_waves(arrays given) {
  const arrays data = given;
  const Naming naming{given};
  for_each_step<N>(data, [&](std::size_t i) WAVE_LAMBDA {
    const auto value = wave::varying<T, N>::load(static_cast<const T*>(data.in[0]) + i);
    wave::atomic_apply(Op{}, naming.template at<N>(data, i), value, active_at<true, N>(data, i))
        .store(static_cast<T*>(data.out[0]) + i);
  });
}

template <format F, class Op, int N>
void add_views(suite& cases, const std::string& op, bool usual) {
  using lane = wave::atomic_lane_t<F>;
  const kernel on_buffer = update_waves<flat<F>, Op, lane, N>;
  const kernel on_any = update_waves<untyped<false, F>, Op, lane, N>;
  for (const pattern texels : {pattern::rows, pattern::quads, pattern::scattered, pattern::one_texel}) {
    const shape job{F, texels, N, 128, 128};
    const bool sweep_only = !usual;
    add_case(cases, {op + "/image", "buffer", 1 / 1.25, 0, sweep_only}, job,
             update_waves<typed<F>, Op, lane, N>, on_buffer);
    add_case(cases, {op + "/any_image", "buffer", 1 / 1.5, 0, sweep_only}, job, on_any, on_buffer);
    add_case(cases, {op + "/bindless", "any_image", 1 / 1.2, 0, sweep_only}, job,
             update_waves<untyped<true, F>, Op, lane, N>, on_any);
  }
  add_case(cases, {op + "/bindless_mixed", "any_image", 0, 0, true},
           {F, pattern::scattered, N, 128, 128, 100, true}, update_waves<untyped<true, F>, Op, lane, N>,
           on_any);
}

void add_float_loop(arrays data) {
  for_each_step<1>(data, [&](std::size_t i) WAVE_LAMBDA {
    if (data.x[i] >= data.width || data.y[i] >= data.height) return;
    float& texel = reinterpret_cast<float*>(data.texels.data())[data.y[i] * data.width + data.x[i]];
    static_cast<float*>(data.out[0])[i] =
        std::atomic_ref{texel}.fetch_add(static_cast<const float*>(data.in[0])[i], std::memory_order_relaxed);
  });
}

template <bool WholeTexel>
void add_halves(arrays data) {
  const typed<format::rgba16f> naming{data};
  for_each_step<16>(data, [&](std::size_t i) WAVE_LAMBDA {
    const auto v =
        wave::convert<wave::half>(wave::varying<float, 16>::load(static_cast<const float*>(data.in[0]) + i));
    if constexpr (WholeTexel) {
      wave::atomic_add(naming.at<16>(data, i), {v, v, v, v});
    } else {
      for (int c = 0; c < 4; ++c) wave::atomic_add(naming.at<16>(data, i).channel(c), v);
    }
  });
}

void add_all(suite& cases) {
  add_views<format::r32ui, wave::op::add_t, 32>(cases, "add", true);
  add_views<format::r32ui, wave::op::add_t, wave::native_lanes>(cases, "add", false);
  add_views<format::r32f, wave::op::min_t, 32>(cases, "min", false);
  add_views<format::r64ui, wave::op::max_t, 16>(cases, "max", false);

  // Whether rows and quads get their fast paths.
  for (const pattern texels : {pattern::rows, pattern::quads}) {
    add_case(cases, {"add/image", "atomic_ref loop", 1.25}, {format::r32f, texels, 32, 128, 128},
             update_waves<typed<format::r32f>, wave::op::add_t, float, 32>, add_float_loop);
  }
  for (const pattern texels : {pattern::rows, pattern::scattered}) {
    add_case(cases, {"add/image", "a call per channel", 1, 0, true}, {format::rgba16f, texels, 16, 128, 128},
             add_halves<true>, add_halves<false>);
  }
}

}  // namespace
}  // namespace bench::images

void add_cases(bench::suite& suite) { bench::images::add_all(suite); }
