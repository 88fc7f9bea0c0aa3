// Between a wave's texels, side by side in memory, and lanes of channel values, for a format that is known at
// compile time.
#if defined(WAVE_IMAGE_CODEC_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_CODEC_HPP
#undef WAVE_IMAGE_CODEC_HPP
#else
#define WAVE_IMAGE_CODEC_HPP
#endif

#include <cstddef>
#include <cstdint>

#include "wave/image/conversion.hpp"
#include "wave/image/rgba.hpp"
#include "wave/image/words.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// What a load gives for a channel that the format lacks.
template <class T>
WAVE_INLINE T absent_channel(int channel) {
  return channel == 3 ? T{1} : T{0};
}

/// Whether each word holds two halves that an instruction converts. One shuffle then serves both.
template <format F>
inline constexpr bool converts_half_pairs = arch::has_half_conversion&& describe(F).channels > 1 &&
                                            describe(F).encoding == encoding::sfloat&& describe(F).bits[0] ==
                                                16;

template <format F>
inline constexpr lane_order word_order = converts_half_pairs<F>&& describe(F).channels == 4
                                             ? lane_order::cheapest
                                             : lane_order::ascending;

template <format F, int C, class Words>
WAVE_INLINE auto channel_value(const Words& words) {
  using T = texel_lane_t<F>;
  constexpr int first = describe(F).first_bit[C];
  constexpr int bits = describe(F).bits[C];
  if constexpr (bits == 0) {
    return varying<T, Words::lanes>(absent_channel<T>(C));
  } else if constexpr (converts_half_pairs<F>) {
    return half_in_pair<C % 2, word_order<F>>(words.at[C / 2]);
  } else {
    return reinterpret<T>(decode_channel<describe(F).encoding, first % 32, bits>(words.at[first / 32]));
  }
}

template <format F, int N>
WAVE_INLINE rgba<varying<texel_lane_t<F>, N>> decode_texels(const std::byte* texels) {
  using T = texel_lane_t<F>;
  if constexpr (sizeof(T) == 8) {
    return {varying<T, N>::load(reinterpret_cast<const T*>(texels)), absent_channel<T>(1),
            absent_channel<T>(2), absent_channel<T>(3)};
  } else {
    texel_words<describe(F).bytes, N, word_order<F>> words;
    words.read(texels);
    return {channel_value<F, 0>(words), channel_value<F, 1>(words), channel_value<F, 2>(words),
            channel_value<F, 3>(words)};
  }
}

template <format F, int C, class V, class Words>
WAVE_INLINE void put_channel(const V& value, Words& words) {
  constexpr int first = describe(F).first_bit[C];
  constexpr int bits = describe(F).bits[C];
  if constexpr (bits != 0) {
    const auto code = encode_channel<describe(F).encoding, bits>(reinterpret<std::uint32_t>(value));
    auto& word = words.at[first / 32];
    if constexpr (first % 32 == 0) word = code;
    if constexpr (first % 32 != 0) word = word | code << first % 32;
  }
}

template <format F, class T, int N>
WAVE_INLINE void encode_texels(const rgba<varying<T, N>>& value, std::byte* texels) {
  if constexpr (sizeof(T) == 8) {
    value.r.store(reinterpret_cast<T*>(texels));
  } else {
    texel_words<describe(F).bytes, N, word_order<F>> words;
    if constexpr (converts_half_pairs<F>) {
      words.at[0] = half_pair<word_order<F>>(value.r, value.g);
      if constexpr (describe(F).channels == 4) words.at[1] = half_pair<word_order<F>>(value.b, value.a);
    } else {
      put_channel<F, 0>(value.r, words);
      put_channel<F, 1>(value.g, words);
      put_channel<F, 2>(value.b, words);
      put_channel<F, 3>(value.a, words);
    }
    words.write(texels);
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
