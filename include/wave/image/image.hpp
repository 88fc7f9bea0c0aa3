// Images: views of the caller's storage. They are cheap to copy, own nothing and belong to no target.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/image/layout.hpp"
#include "wave/image/texel_ref.hpp"
#include "wave/memory/buffer.hpp"

namespace wave {
namespace common_detail {

/// A span, or a named vector or array, of any elements.
template <class Storage>
concept contiguous_storage = storage_of<Storage, const element_of<Storage>>;

template <class T, int Channels>
WAVE_ANY_TARGET void require_atomic_type() {
  static_assert(atomic_format<T, Channels> != format::unknown,
                "wave: image atomics take as<T>() with a 32- or 64-bit integer, half, float or double, or "
                "as<half, 2>() or as<half, 4>()");
}

/// Whether an image type with the parameter `to` can view one with `from`.
template <auto From, auto To, auto Widest>
concept widens_to = From == To || To == Widest;

}  // namespace common_detail

/// An image of format F and dimension D; see any_image for one where they are known only at run time.
///
///     wave::image<wave::format::rgba8, wave::dim::d2> picture{bytes, {.width = 640, .height = 480}};
///
/// Constructors throw std::invalid_argument for impossible sizes, overlapping pitches, and storage that is
/// too small or misaligned.
template <wave::format F, wave::dim D, image_access Access = image_access::read_write>
class image {
 public:
  static constexpr wave::format known_format = F;
  static constexpr wave::dim known_dim = D;
  static constexpr image_access access = Access;
  static constexpr bool is_bindless = false;

  /// The null image: its sizes are 0, so every lane is out of bounds.
  WAVE_ANY_TARGET constexpr image() : descriptor_(common_detail::null_descriptor) {}

  /// The storage's elements are bytes, the format's channels, or one unsigned word or struct per texel.
  template <common_detail::contiguous_storage Storage>
  WAVE_ANY_TARGET image(Storage&& storage, const image_layout& layout)
      : descriptor_(checked(F, D, std::data(storage), std::size(storage), layout)) {
    using element = std::remove_const_t<common_detail::element_of<Storage>>;
    static_assert(F != wave::format::unknown && D != wave::dim::any,
                  "wave: an any_image is built from {format, dim, storage, layout}");
    static_assert(F == wave::format::unknown || common_detail::stores_texels<element>(describe(F)),
                  "wave: the storage must hold bytes or the format's channel type; if another type is meant, "
                  "pass std::as_writable_bytes of it");
  }

  template <common_detail::contiguous_storage Storage>
  WAVE_ANY_TARGET image(wave::format texel_format, wave::dim dimension, Storage&& storage,
                        const image_layout& layout)
      : descriptor_(checked(texel_format, dimension, std::data(storage), std::size(storage), layout)) {
    static_assert(F == wave::format::unknown && D == wave::dim::any,
                  "wave: an image whose type has a format is built from {storage, layout}");
  }

  /// Any image converts to a type that knows less about it, or may only read it.
  template <wave::format FromF, wave::dim FromD, image_access From>
  requires common_detail::widens_to<FromF, F, wave::format::unknown> &&
      common_detail::widens_to<FromD, D, wave::dim::any> &&
      common_detail::widens_to<From, Access, image_access::read_only>
          WAVE_ANY_TARGET constexpr image(const image<FromF, FromD, From>& other)
      : descriptor_(other.descriptor_) {}

  /// Each lane's texel. The arguments are those listed for the wave::dim; an any_image takes (x, y, z, w,
  /// sample), ignores those that its dimension lacks, and takes those left out as 0.
  template <class X, class... Rest>
  WAVE_ANY_TARGET auto texel(const X& x, const Rest&... rest) const {
    return common_detail::make_texel_ref(*this, x, rest...);
  }

  /// The texels from x to x + N - 1. Either end may hang over.
  template <int N, integer_lane X, class... Rest>
  WAVE_ANY_TARGET auto run(X x, const Rest&... rest) const {
    return texel(common_detail::run_from<N>(x), rest...);
  }

  WAVE_ANY_TARGET constexpr image_size<> size() const { return descriptor_.extent(); }
  WAVE_ANY_TARGET constexpr std::uint32_t samples() const {
    return descriptor_.count(common_detail::sample_axis);
  }

  /// What GLSL's imageSize gives, followed by zeros: {width, layers, 0} for a 1D array.
  WAVE_ANY_TARGET constexpr std::array<std::uint32_t, 3> size_query() const {
    return descriptor_.size_query();
  }

  /// `unknown` and `any` for the null image.
  WAVE_ANY_TARGET constexpr wave::format format() const { return descriptor_.format; }
  WAVE_ANY_TARGET constexpr wave::dim dim() const { return descriptor_.dim; }

  /// Whether the format loads and stores lanes of T.
  template <class T>
  WAVE_ANY_TARGET constexpr bool holds() const {
    return common_detail::contains(common_detail::formats_holding<T>, format());
  }

  /// Whether as<T, Channels>() succeeds, as it always does for the null image.
  template <class T, int Channels = 1>
  WAVE_ANY_TARGET constexpr bool has_atomics() const {
    return format() == common_detail::atomic_format<T, Channels> || format() == wave::format::unknown;
  }

  /// The view that atomics on T take: as<float>() for r32f, as<half, 4>() for rgba16f. Throws
  /// std::invalid_argument if the image has another format.
  template <class T, int Channels = 1>
  WAVE_ANY_TARGET auto as() const {
    common_detail::require_atomic_type<T, Channels>();
    constexpr wave::format wanted = common_detail::atomic_format<T, Channels>;
    static_assert(F == wanted || F == wave::format::unknown || wanted == wave::format::unknown,
                  "wave: this image's format has no atomics on that type; see wave::atomic_lane_t");
    if (HWY_UNLIKELY((!has_atomics<T, Channels>()))) {
      common_detail::refuse("wave: the atomics that as<T>() asks for need an %s image, but this one is %s%s",
                            describe(wanted).name, describe(format()).name,
                            describe(format()).atomics ? "" : ", which has none");
    }
    return image<wanted, D, Access>(descriptor_);
  }

  /// The view whose loads and stores are compiled for one format. Throws if the image has another.
  template <wave::format Wanted>
  WAVE_ANY_TARGET auto as() const {
    static_assert(F == Wanted || F == wave::format::unknown,
                  "wave: this image has another format; to reinterpret its texels, build a second view");
    if (HWY_UNLIKELY(format() != Wanted && format() != wave::format::unknown)) {
      common_detail::refuse("wave: as<format::%s>() was called on an %s image", describe(Wanted).name,
                            describe(format()).name);
    }
    return image<Wanted, D, Access>(descriptor_);
  }

  /// What an accumulator covers: the channels from the first texel to the last, with any padding between.
  WAVE_ANY_TARGET auto elements() const {
    static_assert(describe(F).atomics,
                  "wave: this needs a format that has atomics; on an any_image, call as<T>()");
    using T = common_detail::accessed<atomic_lane_t<F>, Access>;
    return buffer<T>(reinterpret_cast<T*>(descriptor_.base), descriptor_.bytes / sizeof(T));
  }

  WAVE_ANY_TARGET constexpr const common_detail::image_descriptor& descriptor() const { return descriptor_; }

 private:
  template <wave::format, wave::dim, image_access>
  friend class image;

  WAVE_ANY_TARGET constexpr explicit image(const common_detail::image_descriptor& other)
      : descriptor_(other) {}

  template <class E>
  WAVE_ANY_TARGET static common_detail::image_descriptor checked(wave::format texel_format,
                                                                 wave::dim dimension, E* data,
                                                                 std::size_t count,
                                                                 const image_layout& layout) {
    static_assert(Access == image_access::read_only || !std::is_const_v<E>,
                  "wave: this storage is const; use wave::const_image or wave::const_any_image");
    constexpr auto suits = common_detail::formats_stored_in<std::remove_const_t<E>>;
    return common_detail::checked_descriptor(texel_format, dimension, {data, count, sizeof(E), suits},
                                             layout);
  }

  common_detail::image_descriptor descriptor_;
};

/// An image whose format and dimension are known only at run time: any_image{format, dim, storage, layout}.
using any_image = image<format::unknown, dim::any>;

/// Views of const storage.
template <format F, dim D>
using const_image = image<F, D, image_access::read_only>;
using const_any_image = const_image<format::unknown, dim::any>;

}  // namespace wave
