// Reads a texel_ref's arguments: its coordinates as 32-bit lanes, and the image that they point into.
#if defined(WAVE_IMAGE_COORDINATES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_COORDINATES_HPP
#undef WAVE_IMAGE_COORDINATES_HPP
#else
#define WAVE_IMAGE_COORDINATES_HPP
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/image/image.hpp"
#include "wave/image/rgba.hpp"
#include "wave/lanes/vote.hpp"
#include "wave/memory/cells.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

using wave::any_image;
using wave::const_any_image;
using wave::const_image;
using wave::dim;
using wave::format;
using wave::image;
using wave::image_layout;
using wave::rgba;

namespace detail {

template <class Source>
struct image_index : std::type_identity<no_coordinate> {};

template <class Source>
requires Source::is_bindless struct image_index<Source> : std::type_identity<decltype(Source::index)> {
};

template <int N>
struct argument<texel_run<N>> : argument_of<void, kind::other, std::uint32_t, N> {};

template <class Source, class... Coordinate>
struct argument<texel_ref<Source, Coordinate...>>
    : arguments<Coordinate..., typename image_index<Source>::type> {
  static constexpr kind is = kind::other;
  using value_type = typename texel_ref<Source, Coordinate...>::element_type;
};

template <class T, class Texel>
struct argument<channel_ref<T, Texel>> : argument<Texel> {
  using value_type = T;
};

/// The formats that an image behind this type can have.
template <class Source>
inline constexpr format_set formats_of = Source::known_format == format::unknown ? every_format
                                                                                 : only(Source::known_format);

/// The caller's array of images, whatever their type.
struct image_table {
  std::uintptr_t first;
  std::size_t count;

  WAVE_INLINE const image_descriptor& operator[](std::uint32_t slot) const {
    return *reinterpret_cast<const image_descriptor*>(first + slot * sizeof(image_descriptor));
  }

  WAVE_INLINE bool has(std::uint32_t slot, format_set wanted) const {
    return slot < count && contains(wanted, (*this)[slot].format);
  }

  WAVE_INLINE const image_descriptor& find(std::uint32_t slot, format_set wanted) const {
    return has(slot, wanted) ? (*this)[slot] : null_descriptor;
  }
};

/// A coordinate of any type as 32-bit lanes. One that is outside every image stays so.
template <int N, class C>
WAVE_INLINE varying<std::uint32_t, N> coordinate_lanes(const C& coordinate) {
  if constexpr (is_uniform<C>) {
    return narrowed(coordinate);
  } else if constexpr (is_run<C>) {
    require_same_lanes<C::lanes, N>();
    return lane_id<N>() + coordinate.first;
  } else if constexpr (!integer_argument<C>) {
    static_assert(integer_argument<C>,
                  "wave: a coordinate must be an integer; use wave::convert<std::int32_t>");
    return {};
  } else if constexpr (sizeof(value_of<C>) == 8) {
    const auto wide = reinterpret<std::uint64_t>(as_varying<value_of<C>, N>(coordinate));
    return blend(resize<std::uint32_t>(wide >> 32) == 0, resize<std::uint32_t>(wide),
                 varying<std::uint32_t, N>(most_texels));
  } else {
    return resize<std::uint32_t>(as_varying<value_of<C>, N>(coordinate));
  }
}

/// Calls visit(axis, coordinate) for each axis after x that the ref gives and the image uses.
template <class Ref, class F>
WAVE_INLINE void for_each_outer_axis(const image_descriptor& image, const Ref& ref, const F& visit) {
  constexpr bool every_axis_used = decltype(Ref::source)::known_dim != dim::any;
  if constexpr (!std::same_as<decltype(Ref::y), no_coordinate>) {
    if (every_axis_used || image.uses(1)) visit(1, ref.y);
  }
  if constexpr (!std::same_as<decltype(Ref::z), no_coordinate>) {
    if (every_axis_used || image.uses(2)) visit(2, ref.z);
  }
  if constexpr (!std::same_as<decltype(Ref::sample), no_coordinate>) {
    if (every_axis_used || image.uses(sample_axis)) visit(sample_axis, ref.sample);
  }
}

template <int N>
WAVE_INLINE std::uint32_t first_lane(const varying<std::uint32_t, N>& v) {
  return hn::GetLane(v.registers[0]);
}

/// The image that every active lane uses. Null if there is none, or if its format is not `Wanted`.
template <format_set Wanted, int N, class Source, class M>
WAVE_INLINE const image_descriptor* shared_image(const Source& source, const M& active) {
  if constexpr (!Source::is_bindless) {
    // The null image can pass, since no coordinate is inside it.
    constexpr bool always = Source::known_format != format::unknown;
    return always || contains(Wanted, source.format()) ? &source.descriptor() : nullptr;
  } else {
    std::uint32_t slot = 0;
    if constexpr (integer_lane<decltype(Source::index)>) {
      slot = narrowed(source.index);
    } else {
      const auto index = coordinate_lanes<N>(source.index);
      slot = first_lane(index);
      if (HWY_UNLIKELY(!vote_all(index == slot))) {
        slot = index[lowest_lane(active_bits<N>(active) | std::uint64_t{1} << (N - 1))];
        if (any_lane(keep(active, index != slot))) return nullptr;
      }
    }
    return source.table.has(slot, Wanted) ? &source.table[slot] : nullptr;
  }
}

}  // namespace detail
}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
