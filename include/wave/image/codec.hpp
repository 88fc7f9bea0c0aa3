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
#include "wave/lanes/permute.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// The even lanes and then the odd ones; or the way back.
template <int N, bool Back>
struct unzip_rule {
  static constexpr int at(int lane) {
    return Back ? lane / 2 + lane % 2 * (N / 2) : lane % (N / 2) * 2 + lane / (N / 2);
  }
};

template <bool Back, int N>
WAVE_INLINE void unzip(word_lanes<N>& low, word_lanes<N>& high) {
  if constexpr (N > 1) {
    const auto both = permute<unzip_rule<2 * N, Back>>(concat(low, high));
    low = lower_half(both);
    high = upper_half(both);
  }
}

/// Word k of every lane's texel, for texels of `Bytes`. Those of one or two bytes are zero-extended.
template <std::size_t Bytes, int N>
struct texel_words {
  static constexpr int count = (Bytes + 3) / 4;
  word_lanes<N> at[static_cast<std::size_t>(count)];

  WAVE_INLINE void read(const std::byte* texels) {
    if constexpr (count == 1) {
      using U = unsigned_sized<Bytes>;
      at[0] = resize<std::uint32_t>(varying<U, N>::load(reinterpret_cast<const U*>(texels)));
    } else {
      for_each_register<N / lanes>([&](int r) WAVE_LAMBDA {
        const auto* from = reinterpret_cast<const std::uint32_t*>(texels) + r * count * lanes;
        piece part[static_cast<std::size_t>(count)];
        for_each_register<count>([&](int k) WAVE_LAMBDA { part[k] = piece::load(from + k * lanes); });
        transpose<false>(part);
        for_each_register<count>([&](int k) WAVE_LAMBDA { at[k].registers[r] = part[k].registers[0]; });
      });
    }
  }

  WAVE_INLINE void write(std::byte* texels) const {
    if constexpr (count == 1) {
      using U = unsigned_sized<Bytes>;
      resize<U>(at[0]).store(reinterpret_cast<U*>(texels));
    } else {
      for_each_register<N / lanes>([&](int r) WAVE_LAMBDA {
        auto* to = reinterpret_cast<std::uint32_t*>(texels) + r * count * lanes;
        piece part[static_cast<std::size_t>(count)];
        for_each_register<count>([&](int k) WAVE_LAMBDA { part[k].registers[0] = at[k].registers[r]; });
        transpose<true>(part);
        for_each_register<count>([&](int k) WAVE_LAMBDA { part[k].store(to + k * lanes); });
      });
    }
  }

 private:
  static constexpr int lanes = register_lanes<std::uint32_t, N>;
  using piece = word_lanes<lanes>;

  /// From the order in memory to a register for each word; or back.
  template <bool Back>
  WAVE_INLINE static void transpose(piece* part) {
    if constexpr (count == 4 && Back) across<Back>(part);
    unzip<Back>(part[0], part[1]);
    if constexpr (count == 4) unzip<Back>(part[2], part[3]);
    if constexpr (count == 4 && !Back) across<Back>(part);
  }

  template <bool Back>
  WAVE_INLINE static void across(piece* part) {
    unzip<Back>(part[0], part[2]);
    unzip<Back>(part[1], part[3]);
  }
};

/// What a load gives for a channel that the format lacks.
template <class T>
WAVE_INLINE T absent_channel(int channel) {
  return channel == 3 ? T{1} : T{0};
}

template <format F, int N>
WAVE_INLINE rgba<varying<texel_lane_t<F>, N>> decode_texels(const std::byte* texels) {
  using T = texel_lane_t<F>;
  constexpr const format_info& texel = describe(F);
  if constexpr (sizeof(T) == 8) {
    return {varying<T, N>::load(reinterpret_cast<const T*>(texels)), absent_channel<T>(1),
            absent_channel<T>(2), absent_channel<T>(3)};
  } else {
    texel_words<texel.bytes, N> words;
    words.read(texels);
    const auto channel = [&]<int C>() WAVE_LAMBDA {
      if constexpr (C < texel.channels) {
        constexpr int first = texel.first_bit[C];
        constexpr int bits = texel.bits[C];
        return reinterpret<T>(decode_channel<texel.encoding>(words.at[first / 32], first % 32, bits));
      } else {
        return varying<T, N>(absent_channel<T>(C));
      }
    };
    return {channel.template operator()<0>(), channel.template operator()<1>(),
            channel.template operator()<2>(), channel.template operator()<3>()};
  }
}

template <format F, class T, int N>
WAVE_INLINE void encode_texels(const rgba<varying<T, N>>& value, std::byte* texels) {
  constexpr const format_info& texel = describe(F);
  if constexpr (sizeof(T) == 8) {
    value.r.store(reinterpret_cast<T*>(texels));
  } else {
    texel_words<texel.bytes, N> words;
    const auto channel = [&]<int C>(const varying<T, N>& v) WAVE_LAMBDA {
      if constexpr (C < texel.channels) {
        constexpr int first = texel.first_bit[C];
        constexpr int bits = texel.bits[C];
        const auto code = encode_channel<texel.encoding>(reinterpret<std::uint32_t>(v), bits);
        words.at[first / 32] = words.at[first / 32] | code << first % 32;
      }
    };
    channel.template operator()<0>(value.r);
    channel.template operator()<1>(value.g);
    channel.template operator()<2>(value.b);
    channel.template operator()<3>(value.a);
    words.write(texels);
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
