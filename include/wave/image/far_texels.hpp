// The general way to find texels, with a 64-bit address for each lane. It serves waves that use several
// images, and images too large for 32-bit offsets.
#if defined(WAVE_IMAGE_FAR_TEXELS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_FAR_TEXELS_HPP
#undef WAVE_IMAGE_FAR_TEXELS_HPP
#else
#define WAVE_IMAGE_FAR_TEXELS_HPP
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "wave/image/coordinates.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Whether 32-bit indices, in steps of Stride, reach the whole image.
template <std::size_t Stride>
WAVE_INLINE bool is_near(const image_descriptor& image) {
  return std::uint64_t{image.bytes} >> 32 < Stride;
}

template <int N>
struct far_texels {
  lane_array<std::uint64_t, N> address;        // set in the lanes that are on
  lane_array<std::uint32_t, N> format_number;  // 0 in lanes that name no image
  format_set formats_seen;                     // of those that were wanted
  std::uint64_t on;                            // active and in bounds

  WAVE_INLINE far_texels() {}  // an implicit constructor would lack the target's attributes

  WAVE_INLINE std::uint64_t lanes_with(format id) const {
    return (format_number.load() == static_cast<std::uint32_t>(id)).bits();
  }
};

template <int N>
struct spilled_coordinates {
  lane_array<std::uint32_t, N> slot;
  lane_array<std::uint32_t, N> along[axis_count];

  WAVE_INLINE spilled_coordinates() {}
};

/// Locates the lanes of one image at a time, for as long as the next has enough of them to be worth it.
/// Returns the lanes that are left. `Axes` has a bit for each coordinate that was given.
template <unsigned Axes, int N>
WAVE_INLINE std::uint64_t locate_groups(image_table table, const spilled_coordinates<N>& lanes,
                                        std::uint64_t left, far_texels<N>& far) {
  using words = varying<std::uint32_t, N>;
  constexpr int worthwhile = 2 + words::register_count / 2;
  const mask<N> active = mask<N>::from_bits(left);
  words number;
  words offset;
  varying<std::uint64_t, N> base;
  while (N > 16 && left != 0) {
    const std::uint32_t slot = lanes.slot.at[lowest_lane(left)];
    const mask<N> same = active & (lanes.slot.load() == slot);
    const std::uint64_t group = same.bits();
    if (count_lanes(group) < worthwhile || slot >= table.count || !is_near<1>(table[slot])) break;

    const image_descriptor& image = table[slot];
    mask<N> inside = same;
    words own;
    for_each_register<axis_count>([&](int axis) WAVE_LAMBDA {
      if ((Axes >> axis & 1) == 0 || (axis != 0 && !image.uses(axis))) return;
      const words along = lanes.along[axis].load();
      inside = inside & (along < image.size[axis]);
      own = own + along * static_cast<std::uint32_t>(image.pitch[axis]);
    });
    number = blend(same, words(static_cast<std::uint32_t>(image.format)), number);
    offset = blend(same, own, offset);
    base = blend(same, varying<std::uint64_t, N>(image.base), base);
    far.on |= inside.bits();
    far.formats_seen |= only(image.format);
    left ^= group;
  }
  number.store(far.format_number.at);
  (base + resize<std::uint64_t>(offset)).store(far.address.at);
  return left;
}

template <unsigned Axes, int N>
WAVE_INLINE void locate_singly(image_table table, const spilled_coordinates<N>& lanes, std::uint64_t left,
                               far_texels<N>& far) {
  format_set seen = far.formats_seen;
  std::uint64_t on = far.on | left;
  for (const int lane : lanes_in{left}) {
    const image_descriptor& image =
        HWY_LIKELY(lanes.slot.at[lane] < table.count) ? table[lanes.slot.at[lane]] : null_descriptor;
    const format id = image.format;
    std::uintptr_t address = image.base;
    const auto step_along = [&](int axis) WAVE_LAMBDA {
      if ((Axes >> axis & 1) == 0) return true;
      const std::uint32_t coordinate = lanes.along[axis].at[lane];
      address += coordinate * image.pitch[axis];
      return axis == 0 ? coordinate < image.size[0] : image.admits(axis, coordinate);
    };
    // Most images are flat, and one test spares them two axes.
    const bool inside = step_along(0) && step_along(1) &&
                        (Axes < 4 || HWY_LIKELY((image.size[2] | image.size[sample_axis]) == 0) ||
                         (step_along(2) && step_along(sample_axis)));
    if (HWY_UNLIKELY(!inside)) {
      on ^= std::uint64_t{1} << lane;
      arch::keep_branch();
    }
    seen |= only(id);
    far.address.at[lane] = address;
    far.format_number.at[lane] = static_cast<std::uint32_t>(id);
  }
  far.formats_seen = seen;
  far.on = on;
}

template <unsigned Axes, int N>
WAVE_OUTLINE void locate_lanes(image_table table, format_set wanted, const spilled_coordinates<N>& lanes,
                               std::uint64_t active, far_texels<N>& far) {
  far.formats_seen = 0;
  far.on = 0;
  locate_singly<Axes>(table, lanes, locate_groups<Axes>(table, lanes, active, far), far);
  for (const int unwanted : lanes_in{far.formats_seen & ~wanted})
    far.on &= ~far.lanes_with(static_cast<format>(unwanted));
  far.formats_seen &= wanted;
}

/// The members that locate_lanes<Axes> reads. GCC would prepare a plain copy, in vector registers, on the
/// common path too.
template <unsigned Axes>
WAVE_INLINE void copy_axes(const image_descriptor& from, volatile image_descriptor& to) {
  to.base = from.base;
  to.bytes = from.bytes;
  to.format = from.format;
  for_each_register<axis_count>([&](int axis) WAVE_LAMBDA {
    const bool given = (Axes >> axis & 1) != 0;
    to.size[axis] = given ? from.size[axis] : 0;
    if (given) to.pitch[axis] = from.pitch[axis];
  });
}

/// Lanes whose image has none of the formats `Wanted` have no image. Nor do inactive lanes of bindless().
template <format_set Wanted, int N, class Source, class X, class Y, class Z, class S>
WAVE_INLINE void locate(const texel_ref<Source, X, Y, Z, S>& ref, std::uint64_t active, far_texels<N>& far) {
  constexpr unsigned axes = 1 | !std::same_as<Y, no_coordinate> << 1 | !std::same_as<Z, no_coordinate> << 2 |
                            !std::same_as<S, no_coordinate> << sample_axis;
  spilled_coordinates<N> lanes;
  const auto spill = [&]() WAVE_LAMBDA {
    coordinate_lanes<N>(ref.x).store(lanes.along[0].at);
    if constexpr ((axes & 2) != 0) coordinate_lanes<N>(ref.y).store(lanes.along[1].at);
    if constexpr ((axes & 4) != 0) coordinate_lanes<N>(ref.z).store(lanes.along[2].at);
    if constexpr ((axes & 8) != 0) coordinate_lanes<N>(ref.sample).store(lanes.along[3].at);
  };
  if constexpr (Source::is_bindless) {
    spill();
    coordinate_lanes<N>(ref.source.index).store(lanes.slot.at);
    locate_lanes<axes>(ref.source.table, Wanted, lanes, active, far);
  } else {
    image_descriptor image;
    copy_axes<axes>(ref.source.descriptor(), image);
    spill();
    varying<std::uint32_t, N>{}.store(lanes.slot.at);
    locate_lanes<axes>({reinterpret_cast<std::uintptr_t>(&image), 1}, Wanted, lanes, all_bits<N>, far);
    far.on &= active;
  }
}

/// Lanes that 32-bit indices can reach from one base.
template <int N>
struct window {
  lane_array<std::uint32_t, N> index;
  std::uintptr_t base;
  std::uint64_t on;

  WAVE_INLINE window() {}
};

/// Takes lanes from `far.on` for as long as they lie near the lowest, so that windows keep lane order.
template <std::size_t Stride, int N>
WAVE_OUTLINE void take_window(far_texels<N>& far, window<N>& near) {
  varying<std::uint32_t, N>{}.store(near.index.at);
  const std::uintptr_t base =
      far.on == 0 ? 0 : far.address.at[lowest_lane(far.on)] - std::uintptr_t{most_texels} * Stride;
  std::uint64_t left = far.on;
  for (; left != 0; left &= left - 1) {
    const std::uint64_t index = (far.address.at[lowest_lane(left)] - base) / Stride;
    if (index > UINT32_MAX) break;
    near.index.at[lowest_lane(left)] = static_cast<std::uint32_t>(index);
  }
  near.base = base;
  near.on = far.on ^ left;
  far.on = left;
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
