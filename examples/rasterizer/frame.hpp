// The memory that all threads draw into.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace rasterizer {

// Samples are stored in blocks of 8x4, one wave each, and quad by quad within a block:
//
//      0  1  4  5 16 17 20 21
//      2  3  6  7 18 19 22 23
//      8  9 12 13 24 25 28 29
//     10 11 14 15 26 27 30 31
//
// Neighbouring lanes are then neighbours in memory, which lets wave serve several with one locked
// instruction.
inline constexpr int block_width = 8;
inline constexpr int block_height = 4;
inline constexpr int block_size = block_width * block_height;

inline constexpr float far_depth = 1;
inline constexpr std::uint64_t nothing_visible = ~std::uint64_t{0};

// Starts a plane on a cache line, so that two blocks never share one.
template <class T>
struct cache_line_allocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
  void deallocate(T* memory, std::size_t) { ::operator delete(memory, alignment); }
  bool operator==(const cache_line_allocator&) const = default;
};

template <class T>
using plane = std::vector<T, cache_line_allocator<T>>;

struct render_target {
  enum class planes { depth_only, all };

  render_target(int width_in_samples, int height_in_samples, planes wanted)
      : width(width_in_samples),
        height(height_in_samples),
        blocks_across((width + block_width - 1) / block_width),
        blocks_down((height + block_height - 1) / block_height),
        depth(block_start(0, blocks_down)),
        visibility(wanted == planes::all ? depth.size() : 0),
        overdraw(visibility.size()) {}

  std::uint32_t block_start(int column, int row) const {
    return static_cast<std::uint32_t>((row * blocks_across + column) * block_size);
  }

  bool operator==(const render_target&) const = default;

  int width;
  int height;
  int blocks_across;
  int blocks_down;
  plane<float> depth;
  plane<std::uint64_t> visibility;  // depth's bits above the triangle's id: the minimum is the nearest
  plane<std::uint32_t> overdraw;
};

/// A picture and the buffers behind it. Each pixel is the mean of one 2x2 quad of samples.
struct frame {
  frame(int picture_width, int picture_height)
      : width(picture_width),
        height(picture_height),
        samples(2 * width, 2 * height, render_target::planes::all),
        shadow_map(samples.height, samples.height, render_target::planes::depth_only),
        rgb(static_cast<std::size_t>(3 * width * height)) {}

  bool operator==(const frame&) const = default;

  int width;
  int height;
  render_target samples;
  render_target shadow_map;
  std::vector<std::uint8_t> rgb;
};

}  // namespace rasterizer
