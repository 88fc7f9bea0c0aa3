// Fragments meet the frame here: the three atomics, by wave and by the usual loop over lanes.
#if defined(RASTERIZER_MERGE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERIZER_MERGE_HPP
#undef RASTERIZER_MERGE_HPP
#else
#define RASTERIZER_MERGE_HPP
#endif

#include <algorithm>
#include <atomic>
#include <bit>
#include <span>
#include <wave/wave.hpp>

#include "rasterizer/layout.hpp"
#include "rasterizer/render.hpp"

HWY_BEFORE_NAMESPACE();
namespace rasterizer::HWY_NAMESPACE {

template <class T>
using block_of = wv::varying<T, block_size>;
using block_mask = wv::mask<block_size>;

/// What one triangle covers of one block.
struct fragments {
  std::array<float, block_size> depth;
  std::uint64_t covered;
  std::uint32_t block_start;
  std::uint32_t triangle_id;
};

struct wave_atomics {
  template <class T>
  HWY_INLINE static void min(plane<T>& cells, std::uint32_t first, const block_of<T>& value,
                             const block_mask& active) {
    wv::atomic_min(wave::buffer<T>{cells}.template run<block_size>(first), value, active);
  }

  HWY_INLINE static void increment(plane<std::uint32_t>& cells, std::uint32_t first,
                                   const block_mask& active) {
    wv::atomic_add(wave::buffer<std::uint32_t>{cells}.run<block_size>(first), 1, active);
  }
};

template <bool SkipLosers>
struct loop_atomics {
  template <class T>
  HWY_INLINE static void min(plane<T>& cells, std::uint32_t first, const block_of<T>& value,
                             const block_mask& active) {
    const std::array<T, block_size> values = value.to_array();
    T* const block = &cells[first];
    for (std::uint64_t lanes = active.bits(); lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      const std::atomic_ref cell(block[lane]);
      T old = cell.load(std::memory_order_relaxed);
      while ((!SkipLosers || values[lane] < old) &&
             !cell.compare_exchange_weak(old, std::min(old, values[lane]), std::memory_order_relaxed)) {
      }
    }
  }

  HWY_INLINE static void increment(plane<std::uint32_t>& cells, std::uint32_t first,
                                   const block_mask& active) {
    std::uint32_t* const block = &cells[first];
    for (std::uint64_t lanes = active.bits(); lanes != 0; lanes &= lanes - 1) {
      std::atomic_ref(block[std::countr_zero(lanes)]).fetch_add(1, std::memory_order_relaxed);
    }
  }
};

/// A locked instruction waits out its cache miss alone, so the lines are asked for ahead of time.
HWY_INLINE void prefetch(const fragments& block, const render_target& target) {
  const auto fetch = [&](const auto& cells) HWY_ATTR {
    wv::prefetch(wave::buffer{cells}.template run<block_size>(block.block_start),
                 wave::lane_bits<block_size>(block.covered));
  };
  fetch(target.depth);
  fetch(target.visibility);
  fetch(target.overdraw);
}

template <class Atomics>
void merge_with(std::span<const fragments> batch, render_target& target) {
  for (const fragments& block : batch) {
    const auto covered = block_mask::from_bits(block.covered);
    const auto depth = block_of<float>::load(block.depth.data());
    Atomics::min(target.depth, block.block_start, depth, covered);
    if (target.visibility.empty()) continue;

    // Positive floats sort as their bits do. Of equal depths the lowest id wins, whichever came first.
    const auto depth_bits = wv::convert<std::uint64_t>(wv::bit_cast<std::uint32_t>(depth));
    Atomics::min(target.visibility, block.block_start, (depth_bits << 32) | block.triangle_id, covered);
    Atomics::increment(target.overdraw, block.block_start, covered);
  }
}

inline void merge(atomics method, std::span<const fragments> batch, render_target& target) {
  switch (method) {
    case atomics::wave: return merge_with<wave_atomics>(batch, target);
    case atomics::loop: return merge_with<loop_atomics<false>>(batch, target);
    case atomics::skipping_loop: return merge_with<loop_atomics<true>>(batch, target);
  }
}

}  // namespace rasterizer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
