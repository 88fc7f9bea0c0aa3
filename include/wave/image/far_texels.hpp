// The general way to find texels: lane by lane, with 64-bit addresses. It serves waves that use several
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

template <int N>
struct far_texels {
  std::uintptr_t address[static_cast<std::size_t>(N)];  // set in the lanes that are on
  lane_array<std::uint8_t, N> format_number;            // 0 in lanes with no image
  format_set formats_seen;
  std::uint64_t on;  // active and in bounds

  WAVE_INLINE far_texels() {}  // an implicit constructor would lack the target's attributes

  WAVE_INLINE std::uint64_t lanes_with(format id) const {
    return (format_number.load() == static_cast<std::uint8_t>(id)).bits();
  }
};

template <int N>
struct spilled_coordinates {
  lane_array<std::uint32_t, N> slot;
  lane_array<std::uint32_t, N> along[axis_count];

  WAVE_INLINE spilled_coordinates() {}
};

/// `Axes` has a bit for each coordinate that was given.
template <unsigned Axes, int N>
WAVE_OUTLINE void locate_lanes(image_table table, format_set wanted, const spilled_coordinates<N>& lanes,
                               std::uint64_t active, far_texels<N>& far) {
  varying<std::uint8_t, N>{}.store(far.format_number.at);
  format_set seen = 0;
  std::uint64_t on = active;
  for (const int lane : lanes_in{active}) {
    bool inside = table.has(lanes.slot.at[lane], wanted);
    if (HWY_LIKELY(inside)) {
      const image_descriptor& image = table[lanes.slot.at[lane]];
      std::uintptr_t address = image.base;
      for_each_register<axis_count>([&](int axis) WAVE_LAMBDA {
        if ((Axes >> axis & 1) == 0) return;
        const std::uint32_t coordinate = lanes.along[axis].at[lane];
        if (HWY_UNLIKELY(!image.admits(axis, coordinate))) inside = false;
        address += coordinate * image.pitch[axis];
      });
      seen |= only(image.format);
      far.address[lane] = address;
      far.format_number.at[lane] = static_cast<std::uint8_t>(image.format);
    }
    if (HWY_UNLIKELY(!inside)) on ^= std::uint64_t{1} << lane;
  }
  far.formats_seen = seen;
  far.on = on;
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
    const image_descriptor image = ref.source.descriptor().copy();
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
      far.on == 0 ? 0 : far.address[lowest_lane(far.on)] - std::uintptr_t{most_texels} * Stride;
  std::uint64_t left = far.on;
  for (; left != 0; left &= left - 1) {
    const std::uint64_t index = (far.address[lowest_lane(left)] - base) / Stride;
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
