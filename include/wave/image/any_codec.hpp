// The codec for a format that is known only at run time. It follows the format's row of the table, a register
// at a time, so one out-of-line copy serves all formats of a lane type and all larger wave sizes.
#if defined(WAVE_IMAGE_ANY_CODEC_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_ANY_CODEC_HPP
#undef WAVE_IMAGE_ANY_CODEC_HPP
#else
#define WAVE_IMAGE_ANY_CODEC_HPP
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "wave/image/codec.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// The lanes that loops over a wave of N take at a time.
template <int N>
inline constexpr int step_lanes = HWY_MIN(N, native_lanes);

/// Calls visit<Bytes>() for a texel size that is known only at run time.
template <class F>
WAVE_INLINE void with_texel_bytes(std::size_t bytes, const F& visit) {
  switch (bytes) {
    case 1: return visit.template operator()<1>();
    case 2: return visit.template operator()<2>();
    case 4: return visit.template operator()<4>();
    case 8: return visit.template operator()<8>();
    default: return visit.template operator()<16>();
  }
}

/// Calls visit<Kind>() for an encoding whose values are Ts.
template <class T, class F>
WAVE_INLINE void with_encoding(encoding kind, const F& visit) {
  if constexpr (integer_lane<T>) {
    visit.template operator()<std::is_signed_v<T> ? encoding::sint : encoding::uint>();
  } else {
    switch (kind) {
      case encoding::unorm: return visit.template operator()<encoding::unorm>();
      case encoding::snorm: return visit.template operator()<encoding::snorm>();
      case encoding::ufloat: return visit.template operator()<encoding::ufloat>();
      default: return visit.template operator()<encoding::sfloat>();
    }
  }
}

/// Calls visit(first) for each Step lanes of a wave.
template <int Step, class F>
WAVE_INLINE void for_each_step(std::size_t lanes, const F& visit) {
  std::size_t first = 0;
  do {
    visit(first);
    first += Step;
  } while (first < lanes);
}

/// `planes` has room for four arrays of `lanes` words.
template <int Step>
WAVE_OUTLINE void split_words(std::size_t bytes, const std::byte* texels, std::uint32_t* planes,
                              std::size_t lanes) {
  with_texel_bytes(bytes, [&]<std::size_t Bytes>() WAVE_LAMBDA {
    for_each_step<Step>(lanes, [&](std::size_t first) WAVE_LAMBDA {
      texel_words<Bytes, Step> words;
      words.read(texels + first * Bytes);
      for_each_register<decltype(words)::count>([&](int k) WAVE_LAMBDA {
        words.at[k].store(planes + static_cast<std::size_t>(k) * lanes + first);
      });
    });
  });
}

template <int Step>
WAVE_OUTLINE void join_words(std::size_t bytes, const std::uint32_t* planes, std::byte* texels,
                             std::size_t lanes) {
  with_texel_bytes(bytes, [&]<std::size_t Bytes>() WAVE_LAMBDA {
    for_each_step<Step>(lanes, [&](std::size_t first) WAVE_LAMBDA {
      texel_words<Bytes, Step> words;
      for_each_register<decltype(words)::count>([&](int k) WAVE_LAMBDA {
        words.at[k] = word_lanes<Step>::load(planes + static_cast<std::size_t>(k) * lanes + first);
      });
      words.write(texels + first * Bytes);
    });
  });
}

/// Fills four arrays of `lanes` values, one for each channel.
template <int Step, class T>
WAVE_OUTLINE void decode_any(format id, const std::byte* texels, T* channels, std::size_t lanes) {
  const format_info& texel = formats[static_cast<std::size_t>(id)];
  if constexpr (sizeof(T) == 8) {
    __builtin_memcpy(channels, texels, lanes * sizeof(T));
  } else {
    auto* planes = reinterpret_cast<std::uint32_t*>(channels);
    split_words<Step>(texel.bytes, texels, planes, lanes);
    with_encoding<T>(texel.encoding, [&]<encoding Kind>() WAVE_LAMBDA {
      // In place: no channel comes from a later word than its own, so the last goes first.
      for (std::size_t c = texel.channels; c-- > 0;) {
        const int first_bit = texel.first_bit[c] % 32;
        const int bits = texel.bits[c];
        const std::uint32_t* words = planes + texel.first_bit[c] / 32U * lanes;
        for_each_step<Step>(lanes, [&](std::size_t first) WAVE_LAMBDA {
          decode_channel<Kind>(word_lanes<Step>::load(words + first), first_bit, bits)
              .store(planes + c * lanes + first);
        });
      }
    });
  }
  for (std::size_t c = texel.channels; c < 4; ++c) {
    const auto fill = pinned(varying<T, Step>(absent_channel<T>(static_cast<int>(c))));
    for_each_step<Step>(lanes,
                        [&](std::size_t first) WAVE_LAMBDA { fill.store(channels + c * lanes + first); });
  }
}

/// The way back.
template <int Step, class T>
WAVE_OUTLINE void encode_any(format id, const T* channels, std::byte* texels, std::size_t lanes) {
  const format_info& texel = formats[static_cast<std::size_t>(id)];
  if constexpr (sizeof(T) == 8) {
    __builtin_memcpy(texels, channels, lanes * sizeof(T));
  } else {
    const auto* values = reinterpret_cast<const std::uint32_t*>(channels);
    alignas(word_lanes<Step>) std::uint32_t planes[4 * 64];
    with_encoding<T>(texel.encoding, [&]<encoding Kind>() WAVE_LAMBDA {
      for (std::size_t c = 0; c < texel.channels; ++c) {
        const int first_bit = texel.first_bit[c] % 32;
        const int bits = texel.bits[c];
        std::uint32_t* words = planes + texel.first_bit[c] / 32U * lanes;
        for_each_step<Step>(lanes, [&](std::size_t first) WAVE_LAMBDA {
          auto code = encode_channel<Kind>(word_lanes<Step>::load(values + c * lanes + first), bits);
          if (first_bit != 0) code = code << first_bit | word_lanes<Step>::load(words + first);
          code.store(words + first);
        });
      }
    });
    join_words<Step>(texel.bytes, planes, texels, lanes);
  }
}

/// A wave's channel values in memory, as decode_any and encode_any take them.
template <class T, int N>
struct channel_planes {
  alignas(register_t<T, N>) T at[static_cast<std::size_t>(4 * N)];

  WAVE_INLINE channel_planes() {}  // left unset
  WAVE_INLINE explicit channel_planes(const rgba<varying<T, N>>& value) {
    for_each_register<4>([&](int c) WAVE_LAMBDA { value[c].store(at + c * N); });
  }

  WAVE_INLINE rgba<varying<T, N>> load() const {
    using lanes = varying<T, N>;
    return {lanes::load(at), lanes::load(at + N), lanes::load(at + 2 * N), lanes::load(at + 3 * N)};
  }

  WAVE_INLINE void decode(format id, const std::byte* texels) {
    decode_any<step_lanes<N>>(id, texels, at, N);
  }
  WAVE_INLINE void encode(format id, std::byte* texels) const {
    encode_any<step_lanes<N>>(id, at, texels, N);
  }
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
