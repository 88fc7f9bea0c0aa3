// Texel loads and stores with wave, and the scalar loop that does the same: it checks each texel's bounds and
// converts it exactly, with its format known at compile time. Both move only the channels that the format
// has.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#ifdef __F16C__
#include <immintrin.h>
#endif

#include "workload.hpp"

namespace bench::images {

using wave::encoding;

inline float from_half(std::uint32_t bits) {
#ifdef __F16C__
  return _cvtsh_ss(static_cast<std::uint16_t>(bits));
#else
  return wave::half::from_bits(static_cast<std::uint16_t>(bits));
#endif
}

inline std::uint32_t to_half(float value) {
#ifdef __F16C__
  return static_cast<std::uint16_t>(_mm_cvtsi128_si32(_mm_cvtps_ph(_mm_set1_ps(value), 0)));
#else
  return wave::half{value}.bits();
#endif
}

template <int Fraction>
std::uint32_t to_small_float(float value) {
  constexpr std::uint32_t infinity = 31 << Fraction;
  constexpr int dropped = 23 - Fraction;
  if (std::isnan(value)) return infinity | 1 << (Fraction - 1);
  if (value < 0x1p-14F)
    return value > 0 ? static_cast<std::uint32_t>(std::lrint(value * (1 << (14 + Fraction)))) : 0;
  if (std::isinf(value)) return infinity;
  const std::uint32_t bits = std::bit_cast<std::uint32_t>(value) - (112U << 23);
  return std::min((bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped, infinity - 1);
}

/// One channel of a texel, in the smallest word that holds it.
template <wave::format F, int C>
struct channel {
  using lane = wave::texel_lane_t<F>;
  static constexpr wave::format_info format = wave::describe(F);
  static constexpr int bits = format.bits[C];
  static constexpr bool packed = format.bits[0] % 8 != 0;
  static constexpr int shift = packed ? format.first_bit[C] : 0;
  static constexpr int offset = packed ? 0 : format.first_bit[C] / 8;
  static constexpr std::int32_t most = bits < 32 ? (1 << bits % 32) - 1 : 0;
  using word = wave::common_detail::unsigned_sized<format.alignment>;

  static lane load(const std::byte* texel) {
    word stored = 0;
    std::memcpy(&stored, texel + offset, sizeof stored);
    if constexpr (bits >= 32) {
      return std::bit_cast<lane>(stored);
    } else {
      const auto code = static_cast<std::int32_t>(stored >> shift & most);
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign is wanted
      const std::int32_t with_sign = static_cast<std::make_signed_t<word>>(stored);
      switch (format.encoding) {
        case encoding::unorm: return static_cast<lane>(static_cast<float>(code) / most);
        case encoding::snorm:
          return static_cast<lane>(static_cast<float>(std::max(with_sign, -most / 2)) / (most >> 1));
        case encoding::uint: return static_cast<lane>(code);
        case encoding::sint: return static_cast<lane>(with_sign);
        default:
          return static_cast<lane>(from_half(static_cast<std::uint32_t>(code) << std::max(15 - bits, 0)));
      }
    }
  }

  static word code_of(lane value) {
    if constexpr (bits >= 32) {
      return std::bit_cast<word>(value);
    } else if constexpr (format.encoding == encoding::unorm) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): in double the product is exact
      return static_cast<word>((value > 0 ? double{std::min(value, 1.0F)} : 0) * most + 0.5);
    } else if constexpr (format.encoding == encoding::snorm) {
      const double scaled = std::isnan(value) ? 0 : double{std::clamp(value, -1.0F, 1.0F)} * (most >> 1);
      return static_cast<word>(static_cast<int>(scaled + std::copysign(0.5, scaled)));
    } else if constexpr (format.encoding == encoding::uint) {
      return static_cast<word>(std::min<lane>(value, most));
    } else if constexpr (format.encoding == encoding::sint) {
      return static_cast<word>(std::clamp(value, ~(most >> 1), most >> 1));
    } else if constexpr (format.encoding == encoding::sfloat) {
      return static_cast<word>(to_half(value));
    } else {
      return to_small_float<bits - 5>(value);
    }
  }
};

template <wave::format F>
[[gnu::always_inline]] inline void for_each_channel(const auto& visit) {
  [&]<int... C>(std::integer_sequence<int, C...>) __attribute__((always_inline)) {
    (visit(channel<F, C>{}, std::size_t{C}), ...);
  }
  (std::make_integer_sequence<int, wave::describe(F).channels>{});
}

/// N is 0 for no mask. With Table, each lane looks up its image, and takes it to have format F and two
/// dimensions.
template <wave::format F, int N, bool Table>
[[gnu::always_inline]] inline std::byte* texel_or_null(const arrays& data, std::size_t i) {
  if constexpr (N != 0) {
    if ((data.masks[i / N] >> i % N & 1) == 0) return nullptr;
  }
  if (Table && data.slot[i] >= data.images.size()) return nullptr;
  const plain_image image =
      Table ? data.plain_images[data.slot[i]] : plain_image{data.texels.data(), data.width, data.height};
  if (data.x[i] >= image.width || data.y[i] >= image.height) return nullptr;
  return image.texels + (std::size_t{data.y[i]} * image.width + data.x[i]) * wave::describe(F).bytes;
}

template <wave::format F, int N, bool Table>
void load_loop(arrays given) {
  using lane = wave::texel_lane_t<F>;
  const arrays data = given;
  for_each_step<1>(data, [&](std::size_t i) WAVE_LAMBDA {
    if (const std::byte* texel = texel_or_null<F, N, Table>(data, i)) [[likely]] {
      for_each_channel<F>(
          [&](auto c, std::size_t plane) { static_cast<lane*>(data.out[plane])[i] = c.load(texel); });
    } else {
      for_each_channel<F>([&](auto, std::size_t plane) { static_cast<lane*>(data.out[plane])[i] = 0; });
    }
  });
}

template <wave::format F, int N, bool Table>
void store_loop(arrays given) {
  const arrays data = given;
  for_each_step<1>(data, [&](std::size_t i) WAVE_LAMBDA {
    std::byte* texel = texel_or_null<F, N, Table>(data, i);
    if (texel == nullptr) [[unlikely]]
      return;
    typename channel<F, 0>::word word = 0;
    for_each_channel<F>([&]<class Channel>(Channel, std::size_t plane) {
      const auto code = Channel::code_of(static_cast<const typename Channel::lane*>(data.in[plane])[i]);
      if constexpr (Channel::packed) word |= code << Channel::shift;
      if constexpr (!Channel::packed) std::memcpy(texel + Channel::offset, &code, sizeof code);
    });
    if constexpr (channel<F, 0>::packed) std::memcpy(texel, &word, sizeof word);
  });
}

template <class Naming, class T, int Channels, int N, bool Masked = false>
void load_waves(arrays given) {
  const arrays data = given;
  const Naming naming{given};
  for_each_step<N>(data, [&](std::size_t i) WAVE_LAMBDA {
    const auto texel = wave::load<T>(naming.template at<N>(data, i), active_at<Masked, N>(data, i));
    texel.r.store(static_cast<T*>(data.out[0]) + i);
    if constexpr (Channels > 1) texel.g.store(static_cast<T*>(data.out[1]) + i);
    if constexpr (Channels > 2) texel.b.store(static_cast<T*>(data.out[2]) + i);
    if constexpr (Channels > 3) texel.a.store(static_cast<T*>(data.out[3]) + i);
  });
}

template <class Naming, class T, int Channels, int N, bool Masked = false>
void store_waves(arrays given) {
  const arrays data = given;
  const Naming naming{given};
  for_each_step<N>(data, [&](std::size_t i) WAVE_LAMBDA {
    const auto value = [&](std::size_t plane) __attribute__((always_inline)) {
      using lanes = wave::varying<T, N>;
      return plane < Channels ? lanes::load(static_cast<const T*>(data.in[plane]) + i) : lanes{};
    };
    wave::store(naming.template at<N>(data, i), wave::rgba{value(0), value(1), value(2), value(3)},
                active_at<Masked, N>(data, i));
  });
}

/// The two kernels of one side.
struct accesses {
  kernel load;
  kernel store;
};

template <wave::format F, int N = 0, bool Table = false>
inline constexpr accesses by_loop{load_loop<F, N, Table>, store_loop<F, N, Table>};

template <class Naming, wave::format F, int N, bool Masked = false>
inline constexpr accesses by_wave{
    load_waves<Naming, wave::texel_lane_t<F>, wave::describe(F).channels, N, Masked>,
    store_waves<Naming, wave::texel_lane_t<F>, wave::describe(F).channels, N, Masked>};

inline void add_accesses(suite& cases, const label& about, const shape& job, accesses with_wave,
                         accesses baseline) {
  label named = about;
  named.name = "load/" + about.name;
  add_case(cases, named, job, with_wave.load, baseline.load);
  named.name = "store/" + about.name;
  add_case(cases, named, job, with_wave.store, baseline.store);
}

/// Along a row, the three commonest formats must be three times as fast as the loop, and none slower.
constexpr double row_goal(wave::format id) {
  return id == wave::format::rgba8 || id == wave::format::rgba16f || id == wave::format::r32f ? 3 : 1;
}

}  // namespace bench::images
