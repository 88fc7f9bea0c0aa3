// A texel_ref names one texel per lane. Like a buffer's ref, it belongs to no target and only records its
// arguments: the call that uses it works out addresses and bounds (image/addressing.hpp).
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/image/descriptor.hpp"
#include "wave/memory/ref.hpp"

namespace wave {

enum class image_access { read_write, read_only };

namespace common_detail {

/// The coordinate of an axis that a call leaves out: 0.
struct no_coordinate {};

/// The x coordinates of N texels in a row.
template <int N>
struct texel_run {
  static constexpr int lanes = N;
  std::uint32_t first;
};

template <class C>
inline constexpr bool is_run = false;
template <int N>
inline constexpr bool is_run<texel_run<N>> = true;

/// Whether a coordinate is the same in every lane by its type.
template <class C>
inline constexpr bool is_uniform = integer_lane<C> || std::same_as<C, no_coordinate>;

/// A scalar coordinate in 32 bits. One that is outside every image stays so.
template <integer_lane I>
WAVE_ANY_TARGET constexpr std::uint32_t narrowed(I coordinate) {
  if constexpr (sizeof(I) == 8) {
    if (static_cast<std::uint64_t>(coordinate) > most_texels) return most_texels;
  }
  return static_cast<std::uint32_t>(coordinate);
}

WAVE_ANY_TARGET constexpr std::uint32_t narrowed(no_coordinate) { return 0; }

template <int N, integer_lane I>
WAVE_ANY_TARGET constexpr texel_run<N> run_from(I first) {
  // A run that starts further outside than its length must not wrap around to 0.
  const auto start = static_cast<std::uint64_t>(first);
  const bool reaches_zero = std::is_signed_v<I> && start > 0 - std::uint64_t{N};
  return {reaches_zero ? static_cast<std::uint32_t>(start) : narrowed(start)};
}

template <class T, image_access Access>
using accessed = std::conditional_t<Access == image_access::read_only, const T, T>;

}  // namespace common_detail

/// A T inside each lane's texel. It is an ordinary ref: a load of it gives one value, not four.
template <class T, class Texel>
struct channel_ref {
  using element_type = T;
  static constexpr scope memory_scope = scope::device;

  Texel texel;
  std::uint32_t channel;  // counted in Ts

  /// The same bytes as another type of the same size, such as signed for unsigned.
  template <class U>
  WAVE_ANY_TARGET auto as() const {
    static_assert(sizeof(U) == sizeof(T), "wave: as<U>() needs a type of the same size");
    return channel_ref<common_detail::const_like<U, T>, Texel>{texel, channel};
  }

  WAVE_ANY_TARGET auto in_bounds() const { return texel.lanes_inside(*this); }

  /// Whether the format has this channel.
  WAVE_ANY_TARGET bool exists() const {
    return Texel::known_format == format::unknown ||
           channel < describe(Texel::known_format).bytes / sizeof(T);
  }
};

/// What texel() gives. Source is an image, or the result of bindless().
template <class Source, class X, class Y, class Z, class Sample>
struct texel_ref {
  static constexpr format known_format = Source::known_format;
  using element_type = common_detail::accessed<atomic_lane_t<known_format>, Source::access>;
  static constexpr scope memory_scope = scope::device;

  Source source;
  X x;
  Y y;
  Z z;
  Sample sample;

  /// One channel of a format that has atomics. Lanes are off if the format lacks the channel.
  template <integer_lane I>
  WAVE_ANY_TARGET auto channel(I number) const {
    static_assert(describe(known_format).atomics,
                  "wave: channel() and as<U>() need a format that has atomics; call as<T>() on an any_image "
                  "first, or load the whole texel");
    return channel_ref<element_type, texel_ref>{*this, common_detail::narrowed(number)};
  }

  /// A one-channel texel's bytes as another type of the same size, such as signed for unsigned.
  template <class U>
  WAVE_ANY_TARGET auto as() const {
    static_assert(describe(known_format).channels <= 1, "wave: pick a channel first: channel(c).as<U>()");
    return channel(0).template as<U>();
  }

  /// The lanes that are inside their image: a mask, or a bool if every coordinate is a scalar.
  WAVE_ANY_TARGET auto in_bounds() const { return lanes_inside(first_byte()); }

  /// Stands for the texel where only its address matters, whatever the format.
  WAVE_ANY_TARGET auto first_byte() const { return channel_ref<const std::uint8_t, texel_ref>{*this, 0}; }

 private:
  template <class, class>
  friend struct channel_ref;

  template <class Channel>
  WAVE_ANY_TARGET auto lanes_inside(const Channel& part) const {
    using common_detail::is_uniform;
    constexpr bool one_row = !Source::is_bindless && is_uniform<Y> && is_uniform<Z> && is_uniform<Sample>;
    if constexpr (one_row && is_uniform<X>) {
      return part.exists() && row_has(common_detail::narrowed(x));
    } else if constexpr (one_row && common_detail::is_run<X>) {
      std::uint64_t inside = 0;
      for (unsigned lane = 0; lane < X::lanes; ++lane)
        inside |= std::uint64_t{row_has(x.first + lane)} << lane;
      return lane_bits<X::lanes>(part.exists() ? inside : 0);
    } else {
      return lanes_in_bounds(part);  // a coordinate's type leads to its target's version
    }
  }

  WAVE_ANY_TARGET bool row_has(std::uint32_t column) const {
    using common_detail::narrowed;
    const common_detail::image_descriptor& image = source.descriptor();
    return column < image.size[0] && image.admits(1, narrowed(y)) && image.admits(2, narrowed(z)) &&
           image.admits(3, narrowed(sample));
  }
};

namespace common_detail {

/// The body of texel(): sorts its arguments onto the axes.
template <class Source, class X, class Y = no_coordinate, class Z = no_coordinate, class W = no_coordinate,
          class S = no_coordinate>
WAVE_ANY_TARGET auto sort_coordinates(const Source& source, const X& x, const Y& y = {}, const Z& z = {},
                                      const W& w = {}, const S& sample = {}) {
  if constexpr (Source::known_dim == dim::d2_ms) {
    return texel_ref<Source, X, Y, no_coordinate, Z>{source, x, y, {}, z};
  } else if constexpr (Source::known_dim == dim::d2_ms_array) {
    return texel_ref<Source, X, Y, Z, W>{source, x, y, z, w};
  } else {
    return texel_ref<Source, X, Y, Z, S>{source, x, y, z, sample};
  }
}

template <class Source, class... Coordinate>
WAVE_ANY_TARGET auto make_texel_ref(const Source& source, const Coordinate&... at) {
  constexpr int given = sizeof...(at);
  constexpr dim_info shape = info_of(Source::known_dim);
  static_assert((index_argument<Coordinate> && ...),
                "wave: a coordinate must be an integer; use wave::convert<std::int32_t>");
  static_assert(Source::known_dim == dim::any || given == shape.coordinates() + shape.multisampled,
                "wave: texel() takes one argument for each coordinate of the image's dimension, then the "
                "layer of an array or the face of a cube, then the sample of a multisampled image");
  return sort_coordinates(source, at...);
}

}  // namespace common_detail
}  // namespace wave
