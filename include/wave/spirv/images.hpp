// The code of the image instructions. It follows each image's own format and dimension, so one function
// serves every OpTypeImage with the same sampled type.
#if defined(WAVE_SPIRV_IMAGES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_SPIRV_IMAGES_HPP
#undef WAVE_SPIRV_IMAGES_HPP
#else
#define WAVE_SPIRV_IMAGES_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <span>

#include "wave/core/convert.hpp"
#include "wave/image/access.hpp"
#include "wave/image/bindless.hpp"
#include "wave/spirv/lane_arrays.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::spirv_detail {

using spirv::image_function;
using spirv::texels;

/// Runs the block that starts at lane `first`, in a wave of `lanes`.
using image_kernel = void (*)(void* result, const texels*, const void* texel, u64 active, int first,
                              int lanes);

template <int N>
WAVE_INLINE varying<u32, N> read_or_zero(const void* operand, int first) {
  static constexpr u32 zeros[static_cast<std::size_t>(N)] = {};
  return read<u32, N>(operand != nullptr ? static_cast<const u32*>(operand) + first : zeros);
}

template <int N>
WAVE_INLINE auto texel_at(const texels& where, int first) {
  const auto coordinate = [&](int axis)
                              WAVE_LAMBDA { return read_or_zero<N>(where.coordinate[axis], first); };
  return bindless(std::span(where.images, where.image_count), read_or_zero<N>(where.image, first))
      .texel(coordinate(0), coordinate(1), coordinate(2), 0, read_or_zero<N>(where.sample, first));
}

// The kernels are flattened because, in a file this large, GCC stops inlining even a varying's copies.

template <class T, int N>
[[gnu::flatten]] WAVE_OUTLINE void read_texels(void* result, const texels* where, const void*, u64 active,
                                               int first, int lanes) {
  const auto on = mask<N>::from_bits(active);
  const auto texel = load<T>(texel_at<N>(*where, first), on);
  T* out = static_cast<T*>(result) + first;
  texel.r.store(out);
  texel.g.store(out + lanes);
  texel.b.store(out + 2 * lanes);
  detail::keep(on, texel.a).store(out + 3 * lanes);
}

template <class T, int N>
[[gnu::flatten]] WAVE_OUTLINE void write_texels(void*, const texels* where, const void* texel, u64 active,
                                                int first, int lanes) {
  const auto channel = [&](int c) WAVE_LAMBDA {
    return read<T, N>(static_cast<const T*>(texel) + first + c * lanes);
  };
  store(texel_at<N>(*where, first), rgba{channel(0), channel(1), channel(2), channel(3)},
        lane_bits<N>(active));
}

/// A pointer to halves names the first channel of r16f, rg16f or rgba16f.
template <class T, int N>
[[gnu::flatten]] void point_at_texels(void* result, const texels* where, const void*, u64 active, int first,
                                      int) {
  constexpr detail::format_set wanted =
      detail::only(detail::atomic_format<T, 1>) |
      (sizeof(T) == 2 ? detail::only(format::rg16f) | detail::only(format::rgba16f) : 0);
  const auto addresses = [](const auto& cells) WAVE_LAMBDA {
    return detail::keep(cells.on_mask, convert<u64>(cells.index) + u64{cells.base});
  };
  detail::visit_texels<1, wanted, N>(texel_at<N>(*where, first), 0, mask<N>::from_bits(active), addresses)
      .store(static_cast<u64*>(result) + first);
}

template <bool Samples, int N>
[[gnu::flatten]] WAVE_OUTLINE void query(void* result, const texels* where, const void*, u64 active,
                                         int first, int lanes) {
  const auto on = mask<N>::from_bits(active);
  const auto answer = [&](const auto& image) WAVE_LAMBDA {
    const auto give = [&](int c, const varying<u32, N>& v) WAVE_LAMBDA {
      detail::keep(on, v).store(static_cast<u32*>(result) + first + c * lanes);
    };
    if constexpr (Samples) {
      give(0, image.samples());
    } else {
      const auto size = image.size_query();
      detail::for_each_register<3>([&](int c) WAVE_LAMBDA { give(c, size[static_cast<std::size_t>(c)]); });
    }
  };
  const auto index = read_or_zero<N>(where->image, first);
  const std::span table(where->images, where->image_count);
  if (HWY_LIKELY(vote_all(index == detail::first_lane(index))))
    return answer(bindless(table, detail::first_lane(index)));
  answer(bindless(table, index));
}

template <image_kernel Kernel, int N>
void image_entry(void* result, const texels* where, const void* texel, u64 active) {
  HWY_UNROLL(1)
  for (int first = 0; first < N; first += block_lanes<N>)
    Kernel(result, where, texel, active >> first, first, N);
}

template <class T, int N>
WAVE_INLINE image_function choose_image_on(operation does) {
  if constexpr (sizeof(T) >= 4) {
    if (does == operation::load) return image_entry<read_texels<T, block_lanes<N>>, N>;
    if (does == operation::store) return image_entry<write_texels<T, block_lanes<N>>, N>;
  }
  return image_entry<point_at_texels<T, block_lanes<N>>, N>;
}

template <int N, unsigned Widths>
WAVE_INLINE image_function choose_image(const decoded& asked) {
  if (asked.does == operation::query_size) return image_entry<query<false, block_lanes<N>>, N>;
  if (asked.does == operation::query_samples) return image_entry<query<true, block_lanes<N>>, N>;
  return for_width<image_function, Widths & ~8U>(asked.width, [&](auto lane) WAVE_LAMBDA {
    using U = decltype(lane);
    if constexpr (sizeof(U) >= 4) {
      if (!asked.is_float && asked.is_signed) return choose_image_on<std::make_signed_t<U>, N>(asked.does);
      if (!asked.is_float) return choose_image_on<U, N>(asked.does);
    }
    return choose_image_on<float_like<U>, N>(asked.does);
  });
}

}  // namespace wave::HWY_NAMESPACE::spirv_detail
HWY_AFTER_NAMESPACE();

#endif
