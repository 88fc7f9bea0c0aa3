// AVX-512 written for each workload, knowing its pattern and checking no bounds: a limit, not a peer.
#include <immintrin.h>

#include <array>
#include <atomic>
#include <bit>

#include "runner.hpp"

namespace peers {
namespace {

using std::size_t;
using lanes = u32 __attribute__((vector_size(64)));  // the operators work on 32-bit lanes
constexpr size_t width = 16;
constexpr size_t registers = 4;  // in flight at once, so that their latencies overlap

__m512i raw(lanes x) { return std::bit_cast<__m512i>(x); }
lanes typed(__m512i x) { return std::bit_cast<lanes>(x); }
lanes load(const u32& first) { return typed(_mm512_loadu_si512(&first)); }
__mmask16 odd_lanes(lanes x) { return _mm512_test_epi32_mask(raw(x), _mm512_set1_epi32(1)); }
u32 count(u32 bits) { return static_cast<u32>(std::popcount(bits)); }
u32 fetch_add(u32& cell, u32 value) {
  return std::atomic_ref{cell}.fetch_add(value, std::memory_order_relaxed);
}
__m128 load_four(const u32& first) { return *reinterpret_cast<const volatile __m128*>(&first); }

// Replaces four floats by combine(old, operand) in one 16-byte compare-exchange.
void update_four(u32& first, __m128 operand, auto combine) {
  while (true) {
    const __m128 old = load_four(first);
    const __m128i next = _mm_castps_si128(combine(old, operand));
    long long low = _mm_castps_si128(old)[0];
    long long high = _mm_castps_si128(old)[1];
    bool done = false;
    asm volatile("lock cmpxchg16b %1"
                 : "=@ccz"(done), "+m"(*reinterpret_cast<__m128*>(&first)), "+a"(low), "+d"(high)
                 : "b"(next[0]), "c"(next[1])
                 : "memory");
    if (done) return;
  }
}

void append(buffers memory, size_t begin, size_t end) {
  for (size_t i = begin; i < end; i += registers * width) {
    std::array<__mmask16, registers> odd;
    u32 total = 0;
    for (size_t k = 0; k < registers; ++k) {
      odd[k] = odd_lanes(load(memory.value[i + k * width]));
      total += count(odd[k]);
    }
    u32 slot = fetch_add(memory.target[0], total);
    for (size_t k = 0; k < registers; ++k) {
      const __m512i packed = _mm512_maskz_compress_epi32(odd[k], raw(load(memory.value[i + k * width])));
      _mm512_mask_storeu_epi32(&memory.out[slot], static_cast<__mmask16>((1U << count(odd[k])) - 1), packed);
      slot += count(odd[k]);
    }
  }
}

void private_histogram(buffers memory, size_t begin, size_t end) {
  std::array<u32, bins> counts{};
  for (size_t i = begin; i < end; ++i) ++counts[memory.index[i]];
  for (u32 bin = 0; bin < bins; ++bin) fetch_add(memory.target[bin], counts[bin]);
}

void hist_runs(buffers memory, size_t begin, size_t end) {
  const auto differs_from_next = [](lanes x, lanes following) -> u32 {
    return _mm512_cmpneq_epi32_mask(raw(x), _mm512_alignr_epi32(raw(following), raw(x), 1));
  };
  for (size_t i = begin; i < end; i += 2 * width) {
    const lanes low = load(memory.index[i]);
    const lanes high = load(memory.index[i + width]);
    u32 start = 0;
    for (u32 run_ends = differs_from_next(low, high) | differs_from_next(high, high) << width | 1U << 31;
         run_ends != 0; run_ends &= run_ends - 1) {
      const auto last = static_cast<u32>(std::countr_zero(run_ends));
      fetch_add(memory.target[memory.index[i + last]], last + 1 - start);
      start = last + 1;
    }
  }
}

template <size_t PrefetchAhead>
void scatter(buffers memory, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    if (PrefetchAhead > 0 && i + PrefetchAhead < end)
      __builtin_prefetch(&memory.target[memory.index[i + PrefetchAhead]], 1);
    memory.out[i] = fetch_add(memory.target[memory.index[i]], memory.value[i]);
  }
}

void depth_min(buffers memory, size_t begin, size_t end) {
  for (size_t first = begin; first < end; first += registers * width) {
    std::atomic_thread_fence(std::memory_order_seq_cst);  // makes the dropped writes sound
    for (size_t i = first; i < first + registers * width; i += 4) {
      u32& pixels = memory.target[i % frame_pixels];
      const __m128 depths = load_four(memory.value[i]);
      if (_mm_movemask_ps(_mm_cmplt_ps(depths, load_four(pixels))) == 0) continue;
      update_four(pixels, depths, [](__m128 a, __m128 b) { return _mm_min_ps(a, b); });
    }
  }
}

void splat_fadd(buffers memory, size_t begin, size_t end) {
  std::vector<float> sums(memory.target.size());
  for (size_t i = begin; i < end; i += splat_width) {
    float* span = &sums[memory.index[i / splat_width]];
    _mm512_storeu_ps(span, _mm512_loadu_ps(span) + _mm512_loadu_ps(&memory.value[i]));
  }
  for (size_t i = 0; i < sums.size(); i += 4)
    update_four(memory.target[i], _mm_loadu_ps(&sums[i]), std::plus{});
}

template <int Distance>
lanes shifted_up(lanes x) {
  return typed(_mm512_alignr_epi32(raw(x), _mm512_setzero_si512(), width - Distance));
}

lanes scan(lanes x, u32 round) {
  x += shifted_up<1>(x);
  x += shifted_up<2>(x);
  x += shifted_up<4>(x);
  return (x + shifted_up<8>(x)) ^ round;
}

lanes shuffle(lanes x, u32 /*round*/) { return x + typed(_mm512_permutexvar_epi32(raw(x), raw(x))); }

lanes quad(lanes x, u32 /*round*/) { return x + x + typed(_mm512_shuffle_epi32(raw(x), _MM_PERM_ABCD)); }

lanes ballot_rank(lanes x, u32 /*round*/) {
  const lanes lane_ids{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const lanes lanes_below = (1U << lane_ids) - 1;
  return x + 1 + typed(_mm512_popcnt_epi32(raw(lanes_below & u32{odd_lanes(x)})));
}

template <lanes (*Step)(lanes, u32)>
void in_rounds(buffers memory, size_t begin, size_t end) {
  for (size_t i = begin; i < end; i += registers * width) {
    lanes x[registers];
    for (size_t k = 0; k < registers; ++k) x[k] = load(memory.value[i + k * width]);
    for (u32 round = 0; round < rounds; ++round) {
      for (lanes& subgroup : x) subgroup = Step(subgroup, round);
    }
    for (size_t k = 0; k < registers; ++k) _mm512_storeu_si512(&memory.out[i + k * width], raw(x[k]));
  }
}

}  // namespace
}  // namespace peers

int main(int argc, char** argv) {
  using namespace peers;
  run_ranges(argc, argv,
             {{"append", append},
              {"hist_global", private_histogram},
              {"hist_runs", hist_runs},
              {"hist_shared", private_histogram},
              {"scatter_l2", scatter<0>},
              {"scatter_big", scatter<48>},
              {"depth_min", depth_min},
              {"splat_fadd", splat_fadd},
              {"scan", in_rounds<scan>},
              {"shuffle", in_rounds<shuffle>},
              {"quad", in_rounds<quad>},
              {"ballot_rank", in_rounds<ballot_rank>}});
}
