// x86-64 instructions that Highway lacks.
#if defined(WAVE_ARCH_X86_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ARCH_X86_HPP
#undef WAVE_ARCH_X86_HPP
#else
#define WAVE_ARCH_X86_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/arch/target.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::arch {

/// Masks live in their own registers, one bit per lane whatever the lane's size.
inline constexpr bool masks_are_bits = HWY_TARGET <= HWY_AVX3;

/// Highway's TableLookupBytes is an instruction.
inline constexpr bool has_byte_lookup = HWY_TARGET <= HWY_SSSE3;

/// Highway's Floor, Ceil, Trunc and Round are single, exact instructions.
inline constexpr bool has_rounding = HWY_TARGET <= HWY_SSE4;

/// Highway's half conversions are instructions. Its emulation loses infinities.
#ifdef HWY_DISABLE_F16C
inline constexpr bool has_half_conversion = false;
#else
inline constexpr bool has_half_conversion = HWY_TARGET <= HWY_AVX2;
#endif

/// Highway's MaskedLoad and BlendedStore leave the memory of off lanes alone.
template <class T>
inline constexpr bool has_masked_access =
    !common_detail::sanitizer && (HWY_TARGET <= HWY_AVX3 || (HWY_TARGET == HWY_AVX2 && sizeof(T) >= 4));

/// AMD's manual lets vmaskmov fault on an unmapped page that only off lanes reach.
inline constexpr bool masked_access_may_fault = HWY_TARGET > HWY_AVX3;

/// Every read-modify-write orders all earlier and later accesses, whatever order was asked for.
inline constexpr bool locked_is_full_fence = !common_detail::thread_sanitizer;

/// Bytes in the widest compare-exchange. Every CPU with SSSE3 has cmpxchg16b; the first x86-64 ones do not.
inline constexpr std::size_t widest_atomic = HWY_TARGET <= HWY_SSSE3 && !common_detail::sanitizer ? 16 : 8;

/// Several times cheaper than the mfence that Clang emits. The slot lies below the stack pointer so that no
/// live value waits for it, and keeps its contents.
WAVE_INLINE void full_fence() { asm volatile("lock orl $0, -64(%%rsp)" ::: "memory", "cc"); }

/// Fetches a line ready to be written. The builtin does that only under -mprfchw, which x86-64-v4 lacks; CPUs
/// without the instruction skip it.
WAVE_INLINE void prefetch_to_write(std::uintptr_t address) {
  asm volatile("prefetchw (%0)" : : "r"(address));
}

/// Hides a float or register from the optimiser, so that it is neither fused nor reassociated.
template <class T>
WAVE_INLINE void pin(T& raw) {
  if constexpr (std::is_array_v<T>) {
    asm("" : "+m"(raw));
  } else if constexpr (HWY_TARGET <= HWY_AVX3) {
    asm("" : "+v"(raw));
  } else {
    asm("" : "+x"(raw));
  }
}

#if HWY_TARGET < HWY_EMU128
template <class V>
concept float_register = (std::is_same_v<hn::TFromV<V>, float>);

template <float_register V>
WAVE_INLINE V divide(V a, V b) {
  if constexpr (HWY_TARGET <= HWY_AVX2) {
    asm("vdivps %1, %0, %0" : "+x"(a.raw) : "x"(b.raw));
  } else {
    asm("divps %1, %0" : "+x"(a.raw) : "x"(b.raw));
  }
  return a;
}

template <float_register V>
WAVE_INLINE V square_root(V v) {
  if constexpr (HWY_TARGET <= HWY_AVX2) {
    asm("vsqrtps %0, %0" : "+x"(v.raw));
  } else {
    asm("sqrtps %0, %0" : "+x"(v.raw));
  }
  return v;
}
#endif

/// Reads an aligned double word without tearing either half. Intel and AMD both make the whole load atomic on
/// CPUs with AVX.
template <class Word>
WAVE_INLINE Word load_double_word(std::uintptr_t address) {
  if constexpr (HWY_TARGET <= HWY_AVX2) {
    Word seen;
    asm volatile("vmovdqa %1, %0" : "=x"(seen) : "m"(*reinterpret_cast<const char(*)[16]>(address)));
    return seen;
  } else {
    const auto* words = reinterpret_cast<const std::uint64_t*>(address);
    return Word{__atomic_load_n(words, __ATOMIC_RELAXED), __atomic_load_n(words + 1, __ATOMIC_RELAXED)};
  }
}

/// Written in asm because the builtin needs -mcx16.
template <class Word>
WAVE_INLINE bool compare_exchange_double_word(std::uintptr_t address, Word seen, Word desired) {
  std::uint64_t low = seen[0];
  std::uint64_t high = seen[1];
  bool exchanged = false;
  asm volatile("lock cmpxchg16b %1"
               : "=@ccz"(exchanged), "+m"(*reinterpret_cast<Word*>(address)), "+a"(low), "+d"(high)
               : "b"(desired[0]), "c"(desired[1])
               : "memory");
  return exchanged;
}

#if HWY_TARGET == HWY_AVX2
WAVE_INLINE std::uint64_t bits_of_four(const hn::Mask256<std::uint32_t>* m) {
  const __m256i bytes =
      _mm256_packs_epi16(_mm256_packs_epi32(m[0].raw, m[1].raw), _mm256_packs_epi32(m[2].raw, m[3].raw));
  const __m256i in_order = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(in_order));
}
#elif HWY_TARGET > HWY_AVX2 && HWY_TARGET < HWY_EMU128
WAVE_INLINE std::uint64_t bits_of_four(const hn::Mask128<std::uint32_t>* m) {
  const __m128i bytes =
      _mm_packs_epi16(_mm_packs_epi32(m[0].raw, m[1].raw), _mm_packs_epi32(m[2].raw, m[3].raw));
  return static_cast<std::uint32_t>(_mm_movemask_epi8(bytes));
}
#endif

#if HWY_TARGET <= HWY_SSE4
WAVE_INLINE std::uint16_t least(hn::Vec128<std::uint16_t> v) {
  return static_cast<std::uint16_t>(_mm_cvtsi128_si32(_mm_minpos_epu16(v.raw)));
}
#endif

// Highway's TableLookupLanes wants indices already in range and has no two-table or 16-bit form.
#if HWY_TARGET <= HWY_AVX2
using u32x8 = hn::Vec256<std::uint32_t>;
using u64x4 = hn::Vec256<std::uint64_t>;

WAVE_INLINE u32x8 permute(u32x8 table, u32x8 index) {
  return {_mm256_permutevar8x32_epi32(table.raw, index.raw)};
}

WAVE_INLINE u32x8 permute_in_block(u32x8 table, u32x8 index) {
  return {_mm256_castps_si256(_mm256_permutevar_ps(_mm256_castsi256_ps(table.raw), index.raw))};
}

WAVE_INLINE u64x4 permute(u64x4 table, u64x4 index) {
#if HWY_TARGET <= HWY_AVX3
  return {_mm256_permutexvar_epi64(index.raw, table.raw)};
#else
  const __m256i even = _mm256_shuffle_epi32(_mm256_add_epi64(index.raw, index.raw), 0xA0);
  return {_mm256_permutevar8x32_epi32(table.raw, _mm256_or_si256(even, _mm256_set1_epi64x(1LL << 32)))};
#endif
}
#endif

#if HWY_TARGET == HWY_AVX2
template <int Scale>
WAVE_INLINE u32x8 gather(std::uintptr_t base, u32x8 index, hn::Mask256<std::uint32_t> on) {
  return {_mm256_mask_i32gather_epi32(_mm256_setzero_si256(), reinterpret_cast<const int*>(base), index.raw,
                                      on.raw, Scale)};
}

template <int Scale>
WAVE_INLINE u64x4 gather(std::uintptr_t base, u64x4 index, hn::Mask256<std::uint64_t> on) {
  return {_mm256_mask_i64gather_epi64(_mm256_setzero_si256(), reinterpret_cast<const long long*>(base),
                                      index.raw, on.raw, Scale)};
}
#endif

#if HWY_TARGET <= HWY_AVX3
using u16x16 = hn::Vec256<std::uint16_t>;
using u16x32 = hn::Vec512<std::uint16_t>;
using u32x16 = hn::Vec512<std::uint32_t>;
using u64x8 = hn::Vec512<std::uint64_t>;

WAVE_INLINE u16x16 permute(u16x16 table, u16x16 index) {
  return {_mm256_permutexvar_epi16(index.raw, table.raw)};
}
WAVE_INLINE u16x32 permute(u16x32 table, u16x32 index) {
  return {_mm512_permutexvar_epi16(index.raw, table.raw)};
}
// The unmasked 32- and 64-bit intrinsics trip GCC 12's -Wuninitialized; these compile to the same code.
WAVE_INLINE u32x16 permute(u32x16 table, u32x16 index) {
  return {_mm512_maskz_permutexvar_epi32(0xFFFF, index.raw, table.raw)};
}
WAVE_INLINE u64x8 permute(u64x8 table, u64x8 index) {
  return {_mm512_maskz_permutexvar_epi64(0xFF, index.raw, table.raw)};
}

WAVE_INLINE u32x16 permute_in_block(u32x16 table, u32x16 index) {
  return {_mm512_castps_si512(_mm512_maskz_permutevar_ps(0xFFFF, _mm512_castsi512_ps(table.raw), index.raw))};
}

WAVE_INLINE u16x32 permute(u16x32 low, u16x32 high, u16x32 index) {
  return {_mm512_permutex2var_epi16(low.raw, index.raw, high.raw)};
}
WAVE_INLINE u32x16 permute(u32x16 low, u32x16 high, u32x16 index) {
  return {_mm512_permutex2var_epi32(low.raw, index.raw, high.raw)};
}
WAVE_INLINE u64x8 permute(u64x8 low, u64x8 high, u64x8 index) {
  return {_mm512_permutex2var_epi64(low.raw, index.raw, high.raw)};
}

WAVE_INLINE u32x16 compress(u32x16 v, hn::Mask512<std::uint32_t> on) {
  return {_mm512_maskz_compress_epi32(on.raw, v.raw)};
}
WAVE_INLINE u64x8 compress(u64x8 v, hn::Mask512<std::uint64_t> on) {
  return {_mm512_maskz_compress_epi64(on.raw, v.raw)};
}
WAVE_INLINE u32x16 expand(u32x16 v, hn::Mask512<std::uint32_t> on) {
  return {_mm512_maskz_expand_epi32(on.raw, v.raw)};
}
WAVE_INLINE u64x8 expand(u64x8 v, hn::Mask512<std::uint64_t> on) {
  return {_mm512_maskz_expand_epi64(on.raw, v.raw)};
}

// Unoptimised GCC expands these intrinsics to macros that convert the mask to a signed type.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
template <int Scale>
WAVE_INLINE u32x16 gather(std::uintptr_t base, u32x16 index, hn::Mask512<std::uint32_t> on) {
  return {_mm512_mask_i32gather_epi32(_mm512_setzero_si512(), on.raw, index.raw,
                                      reinterpret_cast<const void*>(base), Scale)};
}

template <int Scale>
WAVE_INLINE u64x8 gather(std::uintptr_t base, u64x8 index, hn::Mask512<std::uint64_t> on) {
  return {_mm512_mask_i64gather_epi64(_mm512_setzero_si512(), on.raw, index.raw,
                                      reinterpret_cast<const void*>(base), Scale)};
}
#pragma GCC diagnostic pop

// Highway uses vpopcnt only on a target that also needs AVX-VNNI, which Ice Lake and Zen 4 lack.
#if HWY_TARGET <= HWY_AVX3_DL || defined(__AVX512VPOPCNTDQ__)
WAVE_INLINE u32x16 popcount(u32x16 v) { return {_mm512_popcnt_epi32(v.raw)}; }
WAVE_INLINE u64x8 popcount(u64x8 v) { return {_mm512_popcnt_epi64(v.raw)}; }
#endif
#endif

}  // namespace wave::HWY_NAMESPACE::arch
HWY_AFTER_NAMESPACE();

#endif
