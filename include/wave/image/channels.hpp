// The front door for a texel's value: one value, an rgba, a std::array, or a list in braces.
#if defined(WAVE_IMAGE_CHANNELS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_CHANNELS_HPP
#undef WAVE_IMAGE_CHANNELS_HPP
#else
#define WAVE_IMAGE_CHANNELS_HPP
#endif

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "wave/image/codec.hpp"
#include "wave/image/coordinates.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// One channel as lanes of T. Halves stand in for floats, which hold them exactly.
template <class T, int N, class V>
WAVE_INLINE varying<T, N> channel_lanes(const V& v) {
  if constexpr (lanes_argument<V> && std::same_as<value_of<V>, half> && std::same_as<T, float>) {
    return promote<float>(as_varying<half, N>(v));
  } else {
    return as_varying<T, N>(v);
  }
}

/// Channels that are left out are filled in as a load would.
template <class T, int N, int Needed, class... V>
WAVE_INLINE rgba<varying<T, N>> fill_channels(const V&... v) {
  constexpr int given = sizeof...(V);
  static_assert(given >= Needed && given <= 4,
                "wave: give a value for each channel of the format, as in wave::rgba{r, g, b, a} or {r, g}");
  if constexpr (given == 4) {
    return {channel_lanes<T, N>(v)...};
  } else if constexpr (given < 4) {
    return fill_channels<T, N, 0>(v..., absent_channel<T>(given));
  } else {
    return {};
  }
}

/// What a list in braces becomes. Its type cannot be deduced, so T and N come from the other arguments.
template <class T, int N, int Needed>
struct braced_channels {
  rgba<varying<T, N>> value;

  template <value_argument... V>
  WAVE_INLINE braced_channels(const V&... v) : value(fill_channels<T, N, Needed>(v...)) {}
};

/// with_channels(v, f) returns f(each channel of v).
template <value_argument V, class F>
WAVE_INLINE auto with_channels(const V& v, const F& f) {
  return f(v);
}

template <value_argument... V, class F>
WAVE_INLINE auto with_channels(const rgba<V...>& v, const F& f) {
  return f(v.r, v.g, v.b, v.a);
}

template <class T, int N, int Needed, class F>
WAVE_INLINE auto with_channels(const braced_channels<T, N, Needed>& v, const F& f) {
  return with_channels(v.value, f);
}

template <value_argument V, std::size_t Count, class F>
WAVE_INLINE auto with_channels(const std::array<V, Count>& v, const F& f) {
  return [&]<std::size_t... C>(std::index_sequence<C...>) WAVE_LAMBDA { return f(v[C]...); }
  (std::make_index_sequence<Count>{});
}

struct ignore_channels {
  void operator()(const auto&...) const {}
};

template <class V>
concept channels_argument = requires(const V& v) {
  with_channels(v, ignore_channels{});
};

template <class Call, class V>
WAVE_INLINE auto answer_channels(const rgba<V>& value) {
  return rgba<decltype(Call::answer(value.r))>{Call::answer(value.r), Call::answer(value.g),
                                               Call::answer(value.b), Call::answer(value.a)};
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
