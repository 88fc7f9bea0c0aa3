// Turns a texel_ref into cells, which is all that atomics and accumulators need to work on an image.
#if defined(WAVE_IMAGE_ADDRESSING_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_ADDRESSING_HPP
#undef WAVE_IMAGE_ADDRESSING_HPP
#else
#define WAVE_IMAGE_ADDRESSING_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/image/far_texels.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <class Ref>
WAVE_INLINE std::size_t texel_bytes(const image_descriptor& image) {
  constexpr std::size_t known = describe(Ref::known_format).bytes;
  return known != 0 ? known : image.pitch[0];
}

/// The cells of lanes that share one image, which must be near. Scalar coordinates go into the base.
template <class Cells, class Ref, class M, int N = Cells::lanes>
WAVE_INLINE Cells near_cells(const image_descriptor& image, const Ref& ref, const M& active) {
  using words = varying<std::uint32_t, N>;
  std::uintptr_t base = image.base;
  const words x = coordinate_lanes<N>(ref.x);
  bool any_outside = any_at_least(x, image.size[0]);
  words index = x * static_cast<std::uint32_t>(texel_bytes<Ref>(image) / Cells::stride);
  if constexpr (Cells::known != layout::any) {
    base += static_cast<std::uintptr_t>(static_cast<std::int32_t>(first_lane(x))) * texel_bytes<Ref>(image);
    index = Cells::known == layout::uniform ? words{} : lane_id<N>();
  }

  for_each_outer_axis(image, ref, [&]<class C>(int axis, const C& coordinate) WAVE_LAMBDA {
    if constexpr (integer_lane<C>) {
      any_outside |= narrowed(coordinate) >= image.size[axis];
      base += narrowed(coordinate) * image.pitch[axis];
    } else {
      const words along = coordinate_lanes<N>(coordinate);
      any_outside |= any_at_least(along, image.size[axis]);
      index = index + along * static_cast<std::uint32_t>(image.pitch[axis] / Cells::stride);
    }
  });

  // As a branch, which is nearly always predicted, so that loops over the lanes need not wait for the
  // coordinates.
  mask<N> on_mask = as_mask<N>(active);
  std::uint64_t on = active_bits<N>(active);
  if (HWY_UNLIKELY(any_outside)) {
    on_mask = on_mask & (x < image.size[0]);
    for_each_outer_axis(image, ref, [&](int axis, const auto& coordinate) WAVE_LAMBDA {
      on_mask = on_mask & (coordinate_lanes<N>(coordinate) < image.size[axis]);
    });
    on = on_mask.bits();
    arch::keep_branch();
  }
  return {index, on_mask, on, base, image.bytes > large_bytes};
}

template <std::size_t Stride, int N>
WAVE_INLINE cells<std::uint32_t, N, Stride> next_window(far_texels<N>& far) {
  window<N> near;
  take_window<Stride>(far, near);
  return {near.index.load(), mask<N>::from_bits(near.on), near.on, near.base, false};
}

/// Lanes of `on` come from `now`, and the others from `before`.
template <int N, class Result>
WAVE_INLINE Result merged(const mask<N>& on, const Result& now, const Result& before) {
  if constexpr (is_mask<Result>) {
    return (on & now) | (~on & before);
  } else {
    return blend(on, now, before);
  }
}

/// Returns use(cells), for cells that start `offset` bytes into each texel. If the lanes lie too far apart
/// for 32-bit indices, `use` runs once for each window, so that no caller is compiled for 64-bit ones too.
template <std::size_t Stride, format_set Wanted, int N, class Source, class X, class... Outer, class M,
          class F>
WAVE_INLINE auto visit_texels(const texel_ref<Source, X, Outer...>& ref, std::size_t offset, const M& active,
                              const F& use) {
  constexpr bool one_row = !Source::is_bindless && (is_uniform<Outer> && ...);
  if constexpr (one_row && describe(Source::known_format).bytes == Stride) {
    constexpr layout known = is_uniform<X> ? layout::uniform : is_run<X> ? layout::consecutive : layout::any;
    return use(near_cells<cells<std::uint32_t, N, Stride, known>>(ref.source.descriptor(), ref, active));
  } else {
    using cells_type = cells<std::uint32_t, N, Stride>;
    far_texels<N> far;
    const image_descriptor* image = shared_image<Wanted, N>(ref.source, active);
    bool more = false;
    cells_type next = [&]() WAVE_LAMBDA {
      if (HWY_LIKELY(image != nullptr && is_near<Stride>(*image))) {
        return near_cells<cells_type>(*image, ref, active);
      }
      locate<Wanted>(ref, active_bits<N>(active), far);
      const cells_type first = next_window<Stride>(far);
      more = far.on != 0;
      return first;
    }();

    using result = decltype(use(next));
    [[maybe_unused]] std::conditional_t<std::is_void_v<result>, int, result> all{};
    for ([[maybe_unused]] bool first = true;; first = false) {
      next.base += offset;
      if constexpr (std::is_void_v<result>) {
        use(next);
      } else {
        const result part = use(next);
        all = HWY_LIKELY(first) ? part : merged(next.on_mask, part, all);
      }
      if (HWY_LIKELY(!more)) break;
      next = next_window<Stride>(far);
      more = far.on != 0;
    }
    if constexpr (!std::is_void_v<result>) return all;
  }
}

template <class T, class Texel>
struct addressing<channel_ref<T, Texel>> {
  template <int N, class M, class F>
  WAVE_INLINE static auto visit(const channel_ref<T, Texel>& r, const M& active, const F& use) {
    return visit_texels<sizeof(T), formats_of<decltype(Texel::source)>, N>(
        r.texel, r.channel * sizeof(T), as_mask<N>(active) & r.exists(), use);
  }
};

/// Loads and stores have overloads of their own, so only atomics come this way.
template <class Source, class... Coordinate>
struct addressing<texel_ref<Source, Coordinate...>> {
  using ref_type = texel_ref<Source, Coordinate...>;
  static constexpr format_info texel = describe(Source::known_format);

  template <int N, class M, class F>
  WAVE_INLINE static auto visit(const ref_type& r, const M& active, const F& use) {
    static_assert(
        texel.channels != 0,
        "wave: atomics on an any_image or bindless() go through as<T>(): img.as<float>().texel(x, y)");
    static_assert(texel.channels == 0 || texel.atomics,
                  "wave: this image format has no atomics; those that do are r32i, r32ui, r64i, r64ui, r16f, "
                  "r32f, r64f, rg16f and rgba16f");
    static_assert(
        texel.channels <= 1 || !texel.atomics,
        "wave: rg16f and rgba16f take add, min, max and exchange with a value for each channel; for "
        "one channel, use texel(...).channel(c)");
    return visit_texels<sizeof(typename ref_type::element_type), formats_of<Source>, N>(r, 0, active, use);
  }
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
