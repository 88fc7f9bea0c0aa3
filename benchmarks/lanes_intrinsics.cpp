// Cross-lane calls at N=64, beside intrinsics written for this instruction set. Both sides keep a wave in
// registers for many rounds, as a shader does, and as the cross-lane workloads of the peers do.
#include <wave/wave.hpp>

#include "harness/suite.hpp"

#if defined(__AVX2__)
#include <immintrin.h>

#include <array>
#include <memory>
#include <random>

namespace bench::lanes {
namespace {

using u32 = std::uint32_t;
using wave_lanes = wave::varying<u32, 64>;

constexpr std::size_t total_lanes = 2048;
constexpr u32 rounds = 32;

// A hand-written step takes one cluster of 16 lanes.
#if defined(__AVX512F__)

using part = u32 __attribute__((vector_size(64)));
using cluster = std::array<part, 1>;

__m512i raw(part x) { return __m512i(x); }
cluster load(const u32* from) { return {part(_mm512_load_si512(from))}; }
void store(cluster x, u32* to) { _mm512_store_si512(to, raw(x[0])); }
cluster each_part(cluster x, cluster y, auto f) { return {f(x[0], y[0])}; }

// The unmasked forms of these intrinsics trip GCC 12's -Wuninitialized, and compile to the same code.
template <int Distance>
part shifted_up(part x) {
  return part(_mm512_maskz_alignr_epi32(0xFFFF, raw(x), _mm512_setzero_si512(), 16 - Distance));
}

part reversed_quads(part x) {
  return __builtin_shufflevector(x, x, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
}

cluster scanned(cluster x) {
  x[0] += shifted_up<1>(x[0]);
  x[0] += shifted_up<2>(x[0]);
  x[0] += shifted_up<4>(x[0]);
  return {x[0] + shifted_up<8>(x[0])};
}

cluster shuffled(cluster x) { return {part(_mm512_maskz_permutexvar_epi32(0xFFFF, raw(x[0]), raw(x[0])))}; }

cluster odd_ranks(cluster x) {
#if defined(__AVX512VPOPCNTDQ__)
  const part below = (1U << part{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}) - 1;
  return {
      part(_mm512_popcnt_epi32(raw(below & u32{_mm512_test_epi32_mask(raw(x[0]), _mm512_set1_epi32(1))})))};
#else
  return {scanned({x[0] & 1})[0] - (x[0] & 1)};
#endif
}

#else

using part = u32 __attribute__((vector_size(32)));
using cluster = std::array<part, 2>;

__m256i raw(part x) { return __m256i(x); }
cluster each_part(cluster x, cluster y, auto f) { return {f(x[0], y[0]), f(x[1], y[1])}; }

cluster load(const u32* from) {
  const auto* parts = reinterpret_cast<const __m256i*>(from);
  return {part(parts[0]), part(parts[1])};
}

void store(cluster x, u32* to) {
  reinterpret_cast<__m256i*>(to)[0] = raw(x[0]);
  reinterpret_cast<__m256i*>(to)[1] = raw(x[1]);
}

part reversed_quads(part x) { return part(_mm256_shuffle_epi32(raw(x), 0x1B)); }

cluster scanned(cluster x) {
  cluster totals{};
  for (std::size_t k = 0; k < 2; ++k) {
    x[k] += part(_mm256_slli_si256(raw(x[k]), 4));
    x[k] += part(_mm256_slli_si256(raw(x[k]), 8));
    totals[k] = part(_mm256_shuffle_epi32(raw(x[k]), 0xFF));
  }
  const auto first = part(_mm256_permute2x128_si256(raw(totals[0]), raw(totals[0]), 0x08));
  const auto middle = part(_mm256_permute2x128_si256(raw(totals[0]), raw(totals[1]), 0x21));
  return {x[0] + first, x[1] + totals[0] + first + middle};
}

cluster shuffled(cluster x) {
  const auto look_up = [&](part index) {
    return part(_mm256_blendv_ps(_mm256_permutevar8x32_ps(__m256(x[0]), raw(index)),
                                 _mm256_permutevar8x32_ps(__m256(x[1]), raw(index)), __m256(index << 28)));
  };
  return {look_up(x[0]), look_up(x[1])};
}

// Both registers' bits go through one scan, in the two halves of each lane.
cluster odd_ranks(cluster x) {
  const part odd = part(_mm256_blend_epi16(raw(x[0]), raw(x[1] << 16), 0xAA)) & 0x10001;
  part sums = odd + part(_mm256_slli_si256(raw(odd), 4));
  sums += part(_mm256_slli_si256(raw(sums), 8));
  const auto totals = part(_mm256_shuffle_epi32(raw(sums), 0xFF));
  const auto swapped = part(_mm256_permute2x128_si256(raw(totals), raw(totals), 0x01));
  sums += part(_mm256_blend_epi32(_mm256_setzero_si256(), raw(swapped), 0xF0)) - odd;
  return {sums & 0xFFFF, (sums >> 16) + ((totals + swapped) & 0xFFFF)};
}

#endif

struct scan {
  static wave_lanes run(const wave_lanes& x, u32 round) {
    return wave::clustered_inclusive_scan<16>(wave::op::add, x) ^ round;
  }
  static cluster by_hand(cluster x, u32 round) {
    return each_part(x, scanned(x), [=](part, part sums) { return sums ^ round; });
  }
};

struct shuffle {
  static wave_lanes run(const wave_lanes& x, u32) { return x + wave::clustered_shuffle<16>(x, x); }
  static cluster by_hand(cluster x, u32) { return each_part(x, shuffled(x), std::plus{}); }
};

struct quad {
  static wave_lanes run(const wave_lanes& x, u32) { return x + x + wave::quad_swizzle<3, 2, 1, 0>(x); }
  static cluster by_hand(cluster x, u32) {
    return each_part(x, x, [](part own, part) { return own + own + reversed_quads(own); });
  }
};

struct rank {
  static wave_lanes run(const wave_lanes& x, u32) { return x + wave::clustered_mbcnt<16>((x & 1) == 1, 1); }
  static cluster by_hand(cluster x, u32) {
    return each_part(x, odd_ranks(x), [](part own, part ranks) { return own + 1 + ranks; });
  }
};

struct alignas(64) arrays {
  std::array<u32, total_lanes> in;
  std::array<u32, total_lanes> out;
};

template <class Step>
[[gnu::flatten]] void with_wave(arrays& data) {
  for (std::size_t i = 0; i < total_lanes; i += 64) {
    auto x = wave_lanes::load(&data.in[i]);
    for (u32 round = 0; round < rounds; ++round) x = Step::run(x, round);
    x.store(&data.out[i]);
  }
}

template <class Step>
[[gnu::flatten]] void with_intrinsics(arrays& data) {
  for (std::size_t i = 0; i < total_lanes; i += 64) {
    cluster a = load(&data.in[i]), b = load(&data.in[i + 16]), c = load(&data.in[i + 32]),
            d = load(&data.in[i + 48]);
    for (u32 round = 0; round < rounds; ++round) {
      a = Step::by_hand(a, round);
      b = Step::by_hand(b, round);
      c = Step::by_hand(c, round);
      d = Step::by_hand(d, round);
    }
    store(a, &data.out[i]);
    store(b, &data.out[i + 16]);
    store(c, &data.out[i + 32]);
    store(d, &data.out[i + 48]);
  }
}

template <class Step>
test_case contest(const std::string& name) {
  return {{.name = name + "/u32/N=64", .baseline = "intrinsics", .goal = 1 / 1.25}, [] {
            const auto data = std::make_shared<arrays>();
            std::mt19937 random{1};
            for (u32& value : data->in) value = static_cast<u32>(random());
            return trial{.lanes = total_lanes * rounds,
                         .wave = [data] { with_wave<Step>(*data); },
                         .baseline = [data] { with_intrinsics<Step>(*data); },
                         .result = [data] { return digest(std::exchange(data->out, {})); }};
          }};
}

}  // namespace
}  // namespace bench::lanes

void add_cases(bench::suite& suite) {
  using namespace bench::lanes;
  suite.insert(suite.end(),
               {contest<scan>("clustered_inclusive_scan<16>"), contest<shuffle>("clustered_shuffle<16>"),
                contest<quad>("quad_swizzle<3210>"), contest<rank>("clustered_mbcnt<16>")});
}

#else
void add_cases(bench::suite&) {}
#endif
