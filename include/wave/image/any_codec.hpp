// The codec for a format that is known only at run time: a table of out-of-line copies of codec.hpp. Each
// works a register at a time, so it is small, and serves all larger wave sizes too.
#if defined(WAVE_IMAGE_ANY_CODEC_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_ANY_CODEC_HPP
#undef WAVE_IMAGE_ANY_CODEC_HPP
#else
#define WAVE_IMAGE_ANY_CODEC_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "wave/image/codec.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// The lanes that loops over a wave of N take at a time.
template <int N>
inline constexpr int step_lanes = HWY_MIN(N, native_lanes);

/// `channels` is four arrays of `lanes` values.
template <format F, int Step>
void decode_planes(const std::byte* texels, texel_lane_t<F>* channels, std::size_t lanes) {
  for (const auto* end = channels + lanes; channels != end;
       channels += Step, texels += Step * describe(F).bytes) {
    const auto value = decode_texels<F, Step>(texels);
    value.r.store(channels);
    value.g.store(channels + lanes);
    value.b.store(channels + 2 * lanes);
    value.a.store(channels + 3 * lanes);
  }
}

template <class T, int N>
WAVE_INLINE rgba<varying<T, N>> load_planes(const T* channels, std::size_t apart) {
  using lanes = varying<T, N>;
  return {lanes::load(channels), lanes::load(channels + apart), lanes::load(channels + 2 * apart),
          lanes::load(channels + 3 * apart)};
}

template <format F, int Step>
void encode_planes(std::byte* texels, const texel_lane_t<F>* channels, std::size_t lanes) {
  for (const auto* end = channels + lanes; channels != end;
       channels += Step, texels += Step * describe(F).bytes) {
    encode_texels<F>(load_planes<texel_lane_t<F>, Step>(channels, lanes), texels);
  }
}

/// Null for a format that does not hold T.
template <class T, int Step, bool Encode, format F>
inline constexpr auto codec_of = [] {
  if constexpr (!contains(formats_holding<T>, F)) {
    return nullptr;
  } else if constexpr (Encode) {
    return &encode_planes<F, Step>;
  } else {
    return &decode_planes<F, Step>;
  }
}();

template <class T, int Step, bool Encode,
          class Rows = std::make_index_sequence<std::extent_v<decltype(formats)>>>
struct codec_table;

template <class T, int Step, bool Encode, std::size_t... Row>
struct codec_table<T, Step, Encode, std::index_sequence<Row...>> {
  using codec = std::conditional_t<Encode, void(std::byte*, const T*, std::size_t),
                                   void(const std::byte*, T*, std::size_t)>;
  static constexpr codec* at[] = {codec_of<T, Step, Encode, format{Row}>...};
};

/// A wave's channel values in memory. The format of each call must hold T.
template <class T, int N>
struct channel_planes {
  using stored = stored_t<T>;
  alignas(register_t<T, N>) stored at[static_cast<std::size_t>(4 * N)];

  WAVE_INLINE channel_planes() {}  // left unset
  WAVE_INLINE explicit channel_planes(const rgba<varying<T, N>>& value) {
    for_each_register<4>([&](int c) WAVE_LAMBDA { reinterpret<stored>(value[c]).store(at + c * N); });
  }

  WAVE_INLINE rgba<varying<T, N>> load() const {
    return load_planes<T, N>(reinterpret_cast<const T*>(at), N);
  }

  WAVE_INLINE void decode(format id, const std::byte* texels) {
    codec_table<stored, step_lanes<N>, false>::at[static_cast<std::size_t>(id)](texels, at, N);
  }

  WAVE_INLINE void encode(format id, std::byte* texels) const {
    codec_table<stored, step_lanes<N>, true>::at[static_cast<std::size_t>(id)](texels, at, N);
  }
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
