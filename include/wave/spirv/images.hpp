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
#include "wave/lanes/partition.hpp"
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

/// Calls visit(image, lanes) for each image of the table that an active lane names.
template <int N, class F>
WAVE_INLINE void for_each_image(const texels& where, u64 active, int first, const F& visit) {
  for_each_unique(read_or_zero<N>(where.image, first), lane_bits<N>(active),
                  [&](u32 slot, const mask<N>& lanes) WAVE_LAMBDA {
                    if (slot < where.image_count) visit(where.images[slot], lanes);
                  });
}

template <class T, int N>
WAVE_OUTLINE void read_texels(void* result, const texels* where, const void*, u64 active, int first,
                              int lanes) {
  const auto on = mask<N>::from_bits(active);
  const auto texel = load<T>(texel_at<N>(*where, first), on);
  T* out = static_cast<T*>(result) + first;
  texel.r.store(out);
  texel.g.store(out + lanes);
  texel.b.store(out + 2 * lanes);
  detail::keep(on, texel.a).store(out + 3 * lanes);
}

template <class T, int N>
WAVE_OUTLINE void write_texels(void*, const texels* where, const void* texel, u64 active, int first,
                               int lanes) {
  const auto channel = [&](int c) WAVE_LAMBDA {
    return read<T, N>(static_cast<const T*>(texel) + first + c * lanes);
  };
  store(texel_at<N>(*where, first), rgba{channel(0), channel(1), channel(2), channel(3)},
        lane_bits<N>(active));
}

template <int N>
WAVE_OUTLINE void find_addresses(u64* result, const texels* where, u64 active, int first,
                                 detail::format_set wanted) {
  u64 suitable = 0;
  for_each_image<N>(*where, active, first, [&](const any_image& image, const mask<N>& lanes) WAVE_LAMBDA {
    if (detail::contains(wanted, image.format())) suitable |= lanes.bits();
  });
  auto start = texel_at<N>(*where, first).first_byte();
  const auto addresses = [](const auto& cells) WAVE_LAMBDA {
    return detail::keep(cells.on_mask, convert<u64>(cells.index) + u64{cells.base});
  };
  detail::addressing<decltype(start)>::template visit<N>(start, mask<N>::from_bits(suitable), addresses)
      .store(result + first);
}

/// A pointer to halves names the first channel of r16f, rg16f or rgba16f.
template <class T, int N>
void point_at_texels(void* result, const texels* where, const void*, u64 active, int first, int) {
  constexpr detail::format_set wanted =
      detail::only(detail::atomic_format<T, 1>) |
      (sizeof(T) == 2 ? detail::only(format::rg16f) | detail::only(format::rgba16f) : 0);
  find_addresses<N>(static_cast<u64*>(result), where, active, first, wanted);
}

template <bool Samples, int N>
WAVE_OUTLINE void query(void* result, const texels* where, const void*, u64 active, int first, int lanes) {
  constexpr int count = Samples ? 1 : 3;
  varying<u32, N> answer[count];
  for_each_image<N>(*where, active, first, [&](const any_image& image, const mask<N>& users) WAVE_LAMBDA {
    for (std::size_t c = 0; c < count; ++c)
      answer[c] = select(users, Samples ? image.samples() : image.size_query()[c], answer[c]);
  });
  for (int c = 0; c < count; ++c) answer[c].store(static_cast<u32*>(result) + first + c * lanes);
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
