// Texel loads and stores. Lanes that are off touch no memory.
#if defined(WAVE_IMAGE_ACCESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_ACCESS_HPP
#undef WAVE_IMAGE_ACCESS_HPP
#else
#define WAVE_IMAGE_ACCESS_HPP
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/core/op.hpp"
#include "wave/image/channels.hpp"
#include "wave/image/transfer.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

/// The lane type of a load or store: the format's, or else the one that the caller names, or else Inferred.
template <class Named, format F, class Inferred = void>
struct texel_lane {
  using asked = std::conditional_t<std::is_void_v<Named>, Inferred, Named>;
  static constexpr bool is_known = F != format::unknown;
  static constexpr bool is_valid = one_of<asked, float, double> || integer_lane<asked>;
  using candidate = std::conditional_t<is_known, texel_lane_t<F>, std::conditional_t<is_valid, asked, float>>;
  using type = std::conditional_t<sizeof(candidate) >= 4, candidate, std::int32_t>;

  WAVE_INLINE static void require() {
    static_assert(is_known || std::same_as<asked, type>,
                  "wave: the format is known only at run time, so name a lane type of 32 or 64 bits: "
                  "wave::load<float>(ref), wave::store<std::uint32_t>(ref, {r, g})");
    static_assert(!is_known || std::is_void_v<Named> || std::same_as<Named, type>,
                  "wave: this format loads and stores another lane type; see wave::texel_lane_t");
  }
};

template <class Named, class Ref, class M>
using braced_texel = braced_channels<typename texel_lane<Named, Ref::known_format>::type, call<Ref, M>::lanes,
                                     describe(Ref::known_format).channels>;

/// What the values of a store say about its lane type. A list in braces says nothing.
template <class Value, class... Channel>
struct inferred_lane {
  using given = common_value_t<Channel...>;
  using type = std::conditional_t<std::same_as<given, half>, float, given>;
};

template <class T, int N, int Needed, class... Channel>
struct inferred_lane<braced_channels<T, N, Needed>, Channel...> : std::type_identity<void> {};

template <class T, class Ref>
inline constexpr format_set formats_for = formats_holding<T>& formats_of<decltype(Ref::source)>;

/// The format whose texel is one T. It is common, and its codec is shorter than a call through the table.
template <class T>
inline constexpr format plain_format = atomic_format<T, 1>;

template <class T, int N, class Ref, class M>
WAVE_INLINE rgba<varying<T, N>> load_texels(const Ref& ref, const M& active) {
  constexpr format known = Ref::known_format;
  constexpr bool bindless = decltype(Ref::source)::is_bindless;
  const image_descriptor* image = shared_image<formats_for<T, Ref>, N>(ref.source, active);
  staged_texels<known, N> staged;
  [[maybe_unused]] channel_planes<T, N> values;
  [[maybe_unused]] mask<N> with_image = as_mask<N>(active);
  std::byte* texels = nullptr;
  if (HWY_UNLIKELY(image == nullptr || !find_row<N>(*image, ref, active, texels))) {
    texels = staged.at;
    if (HWY_LIKELY(image != nullptr && is_near<1>(*image))) {
      move_near<false, N>(*image, ref, active, texels);
    } else {
      far_texels<N> far;
      locate<formats_for<T, Ref>>(ref, active_bits<N>(active), far);
      if constexpr (known == format::unknown) {
        load_far(far, values);
        return values.load();
      } else {
        move_far<false>(far, far.on, describe(known).bytes, texels);
        with_image = mask<N>::from_bits(far.lanes_with(known));
      }
    }
  }
  auto result = [&]() WAVE_LAMBDA {
    if constexpr (known == format::unknown) {
      if (image->format == plain_format<T>) return decode_texels<plain_format<T>, N>(texels);
      values.decode(image->format, texels);
      return values.load();
    } else {
      return decode_texels<known, N>(texels);
    }
  }();
  if constexpr (bindless && describe(known).channels < 4) result.a = keep(with_image, result.a);
  return result;
}

template <class Ref, class T, int N, class M>
WAVE_INLINE void store_texels(const Ref& ref, const rgba<varying<T, N>>& value, const M& active) {
  constexpr format known = Ref::known_format;
  const image_descriptor* image = shared_image<formats_for<T, Ref>, N>(ref.source, active);
  staged_texels<known, N> staged;
  std::byte* row = nullptr;
  const bool in_row = image != nullptr && find_row<N>(*image, ref, active, row);
  const bool near = in_row || (image != nullptr && is_near<1>(*image));
  far_texels<N> far;
  // Before any store, after which the compiler could no longer leave the descriptor in memory.
  if (HWY_UNLIKELY(!near)) locate<formats_for<T, Ref>>(ref, active_bits<N>(active), far);
  if constexpr (known == format::unknown) {
    if (HWY_UNLIKELY(!near)) return store_far(far, channel_planes<T, N>(value));
    if (image->format == plain_format<T>) {
      encode_texels<plain_format<T>>(value, in_row ? row : staged.at);
    } else {
      channel_planes<T, N>(value).encode(image->format, in_row ? row : staged.at);
    }
    if (!in_row) move_near<true, N>(*image, ref, active, staged.at);
  } else {
    encode_texels<known>(value, in_row ? row : staged.at);
    if (HWY_LIKELY(in_row)) return;
    if (HWY_LIKELY(near)) return move_near<true, N>(*image, ref, active, staged.at);
    move_far<true>(far, far.on, describe(known).bytes, staged.at);
  }
}

}  // namespace detail

/// Each lane's texel as an rgba. A lane that is off reads zeros, and then absent channels become 0, 0 and 1.
/// Where the format is known only at run time, name the lane type: load<float>(ref). A lane whose image does
/// not hold that type, or is null, gets four zeros.
template <class T = void, class... Part, mask_argument M = all_lanes_t>
WAVE_INLINE auto load(const texel_ref<Part...>& source, const M& active = {}) {
  using call = detail::call<texel_ref<Part...>, M>;
  using lane = detail::texel_lane<T, texel_ref<Part...>::known_format>;
  lane::require();
  return detail::answer_channels<call>(
      detail::load_texels<typename lane::type, call::lanes>(source, call::active(active)));
}

/// The same, but a lane that is off gets all its channels from `fallback`: a border colour.
template <class T = void, class... Part, mask_argument M = all_lanes_t,
          detail::channels_argument V = detail::braced_texel<T, texel_ref<Part...>, M>>
WAVE_INLINE auto load_or(const texel_ref<Part...>& source, const V& fallback, const M& active = {}) {
  using ref_type = texel_ref<Part...>;
  return detail::with_channels(fallback, [&]<class... C>(const C&... channel) WAVE_LAMBDA {
    using call = detail::call<C..., ref_type, M>;
    using lane = detail::texel_lane<T, ref_type::known_format, typename detail::inferred_lane<V, C...>::type>;
    using U = typename lane::type;
    constexpr int lanes = call::lanes;
    lane::require();
    const auto otherwise =
        detail::fill_channels<U, lanes, describe(ref_type::known_format).channels>(channel...);
    auto value = detail::load_texels<U, lanes>(source, call::active(active));
    const auto on = detail::visit_texels<1, detail::formats_for<U, ref_type>, lanes>(
        source, 0, call::active(active), [](const auto& cells) WAVE_LAMBDA { return cells.on_mask; });
    detail::for_each_register<4>([&](int c)
                                     WAVE_LAMBDA { value[c] = detail::blend(on, value[c], otherwise[c]); });
    return detail::answer_channels<call>(value);
  });
}

/// Converts and writes each lane's texel. `v` is a wave::rgba, a std::array, a list in braces or one value;
/// channels that the format lacks are dropped. Of lanes with the same texel, the highest wins. Not atomic.
/// Where the format is known only at run time, a lane whose image does not hold v's lane type is off.
template <class T = void, class... Part, mask_argument M = all_lanes_t,
          detail::channels_argument V = detail::braced_texel<T, texel_ref<Part...>, M>>
WAVE_INLINE void store(const texel_ref<Part...>& target, const V& v, const M& active = {}) {
  using ref_type = texel_ref<Part...>;
  detail::require_access<ref_type, true>();
  detail::with_channels(v, [&]<class... C>(const C&... channel) WAVE_LAMBDA {
    using call = detail::call<C..., ref_type, M>;
    using lane = detail::texel_lane<T, ref_type::known_format, typename detail::inferred_lane<V, C...>::type>;
    lane::require();
    constexpr int needed = describe(ref_type::known_format).channels;
    detail::store_texels(target, detail::fill_channels<typename lane::type, call::lanes, needed>(channel...),
                         call::active(active));
  });
}

template <class... Part, mask_argument M = all_lanes_t>
WAVE_INLINE void prefetch(const texel_ref<Part...>& target, const M& active = {}) {
  prefetch(target.first_byte(), active);
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
