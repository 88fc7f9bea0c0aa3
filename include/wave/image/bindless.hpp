// A different image in each lane.
#if defined(WAVE_IMAGE_BINDLESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_BINDLESS_HPP
#undef WAVE_IMAGE_BINDLESS_HPP
#else
#define WAVE_IMAGE_BINDLESS_HPP
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/image/coordinates.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

/// What bindless() gives. It has an image's members, which answer for each lane. A lane has the null image if
/// its index is out of range, or if F is known and its image has another format.
template <wave::format F, wave::dim D, image_access Access, class Index>
struct bindless_image {
  static constexpr wave::format known_format = F;
  static constexpr wave::dim known_dim = D;
  static constexpr image_access access = Access;
  static constexpr bool is_bindless = true;

  detail::image_table table;
  Index index;

  template <class X, class... Rest>
  WAVE_INLINE auto texel(const X& x, const Rest&... rest) const {
    return common_detail::make_texel_ref(*this, x, rest...);
  }

  template <int N, integer_lane X, class... Rest>
  WAVE_INLINE auto run(X x, const Rest&... rest) const {
    return texel(common_detail::run_from<N>(x), rest...);
  }

  WAVE_INLINE auto size() const {
    const auto width = query([](const descriptor& image) WAVE_LAMBDA { return image.size[0]; });
    return image_size<std::remove_const_t<decltype(width)>>{
        width, query([](const descriptor& image) WAVE_LAMBDA { return image.extent().height; }),
        query([](const descriptor& image) WAVE_LAMBDA { return image.extent().depth; }),
        query([](const descriptor& image) WAVE_LAMBDA { return image.extent().layers; })};
  }

  WAVE_INLINE auto samples() const {
    return query([](const descriptor& image) WAVE_LAMBDA { return image.count(detail::sample_axis); });
  }

  WAVE_INLINE auto size_query() const {
    const auto component = [this](std::size_t i) WAVE_LAMBDA {
      return query([i](const descriptor& image) WAVE_LAMBDA { return image.size_query()[i]; });
    };
    return std::array{component(0), component(1), component(2)};
  }

  /// The enumerators' numbers.
  WAVE_INLINE auto format() const {
    return query([](const descriptor& image)
                     WAVE_LAMBDA { return static_cast<std::uint32_t>(image.format); });
  }

  WAVE_INLINE auto dim() const {
    return query([](const descriptor& image) WAVE_LAMBDA { return static_cast<std::uint32_t>(image.dim); });
  }

  template <class T>
  WAVE_INLINE auto holds() const {
    return has_format_in(detail::formats_holding<T>);
  }

  /// The lanes that as<T, Channels>() leaves as they are, which include those with the null image.
  template <class T, int Channels = 1>
  WAVE_INLINE auto has_atomics() const {
    return has_format_in(detail::only(detail::atomic_format<T, Channels>) |
                         detail::only(wave::format::unknown));
  }

  /// Neither form throws: lanes whose image has another format are off.
  template <class T, int Channels = 1>
  WAVE_INLINE auto as() const {
    detail::require_atomic_type<T, Channels>();
    return as<detail::atomic_format<T, Channels>>();
  }

  template <wave::format Wanted>
  WAVE_INLINE auto as() const {
    constexpr bool possible = F == wave::format::unknown || F == Wanted;
    return bindless_image<Wanted, D, Access, Index>{possible ? table : detail::image_table{}, index};
  }

 private:
  using descriptor = detail::image_descriptor;

  /// ask(image) for each lane, or for the one image of a scalar index.
  template <class Ask>
  WAVE_INLINE auto ask_each(const Ask& ask) const {
    const auto one = [&](std::uint32_t slot)
                         WAVE_LAMBDA { return ask(table.find(slot, detail::formats_of<bindless_image>)); };
    if constexpr (integer_lane<Index>) {
      return one(detail::narrowed(index));
    } else {
      return detail::per_lane<std::uint32_t>(one,
                                             detail::coordinate_lanes<detail::call<Index>::lanes>(index));
    }
  }

  template <class Result>
  WAVE_INLINE static auto answer(const Result& result) {
    if constexpr (integer_lane<Index>) {
      return result;
    } else {
      return detail::call<Index>::answer(result);
    }
  }

  template <class Ask>
  WAVE_INLINE auto query(const Ask& ask) const {
    return answer(ask_each(ask));
  }

  WAVE_INLINE auto has_format_in(detail::format_set set) const {
    const auto ask = [set](const descriptor& image)
                         WAVE_LAMBDA { return std::uint32_t{detail::contains(set, image.format)}; };
    return answer(ask_each(ask) != 0);
  }
};

namespace detail {

template <class Image>
inline constexpr bool is_image = false;
template <format F, dim D, image_access Access>
inline constexpr bool is_image<image<F, D, Access>> = true;

template <class Images>
concept image_array = contiguous_storage<Images> && is_image<std::remove_const_t<element_of<Images>>>;

}  // namespace detail

/// images[index] in each lane. `images` is a span, or a named vector or array, of any_image or of one image
/// type.
template <detail::image_array Images, integer_argument Index>
WAVE_INLINE auto bindless(Images&& images, const Index& index) {
  using image_type = detail::element_of<Images>;
  static_assert(sizeof(image_type) == sizeof(detail::image_descriptor) &&
                std::is_standard_layout_v<image_type>);
  return bindless_image<image_type::known_format, image_type::known_dim, image_type::access, Index>{
      {reinterpret_cast<std::uintptr_t>(std::data(images)), std::size(images)}, index};
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
