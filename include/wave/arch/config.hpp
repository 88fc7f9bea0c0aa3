// Compiler settings, and the choices that must be made before Highway is first included.
// Include this before hwy/foreach_target.h on Arm and RISC-V, to keep scalable targets out.
#pragma once

#if !defined(HIGHWAY_HWY_DETECT_TARGETS_H_) && !defined(WAVE_KEEP_HIGHWAY_TARGET)

// Highway drops to a narrower target when the flags lack AES, BMI2 or F16C, none of which wave needs.
// Under dynamic dispatch each target brings its own flags, so nothing is given up there.
#ifndef HWY_TARGET_INCLUDE
#if defined(__SSE4_2__) && !(defined(__AES__) && defined(__PCLMUL__)) && !defined(HWY_DISABLE_PCLMUL_AES)
#define HWY_DISABLE_PCLMUL_AES
#endif
#if defined(__AVX2__) && !(defined(__BMI2__) && defined(__FMA__)) && !defined(HWY_DISABLE_BMI2_FMA)
#define HWY_DISABLE_BMI2_FMA
#endif
#if defined(__AVX2__) && !defined(__F16C__) && !defined(HWY_DISABLE_F16C)
#define HWY_DISABLE_F16C
#endif
// On Arm, GCC would compile Highway for "+crypto" to allow dispatch, and then refuse to inline it into code
// built without that.
#if defined(__aarch64__) && !defined(__ARM_FEATURE_CRYPTO) && !defined(TOOLCHAIN_MISS_SYS_AUXV_H)
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif
#endif

// Scalable vectors cannot be class members.
#if (defined(__aarch64__) || defined(__riscv)) && !defined(HWY_DISABLED_TARGETS)
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

#endif

// With -march=native on a recent CPU, Highway 1.0.3 picks this target and then fails unless it was asked for.
#if defined(__AVX512VBMI2__) && defined(__AVXVNNI__) && !defined(HWY_WANT_AVX3_DL)
#define HWY_WANT_AVX3_DL
#endif

#include <hwy/base.h>
#include <hwy/detect_targets.h>

#include <cstddef>

#if !defined(HWY_TARGET_INCLUDE) && !defined(WAVE_KEEP_HIGHWAY_TARGET) && \
    ((defined(__AVX2__) && HWY_STATIC_TARGET > HWY_AVX2) ||               \
     (defined(__SSE4_2__) && HWY_STATIC_TARGET > HWY_SSE4)) &&            \
    !defined(HWY_COMPILE_ONLY_SCALAR) && !defined(HWY_COMPILE_ONLY_EMU128) && HWY_DISABLED_TARGETS == 0
#pragma message( \
    "wave: warning: Highway was included first and chose a narrower target than these flags allow. Include wave before Highway, add -maes -mpclmul -mbmi2 -mfma -mf16c, or define WAVE_KEEP_HIGHWAY_TARGET.")
#endif

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "wave needs a little-endian CPU"
#endif

/// For functions outside the per-target namespaces. An out-of-line copy would be shared by files built for
/// different ISAs, and the linker could hand AVX-512 code to a baseline caller.
#define WAVE_ANY_TARGET inline __attribute__((always_inline))

/// For per-target functions and lambdas. Unoptimised builds call them, which compiles far faster. So do Arm
/// builds that included Highway first and got its "+crypto".
#if defined(__OPTIMIZE__) && !(HWY_ARCH_ARM_A64 && HWY_HAVE_RUNTIME_DISPATCH && \
                               !defined(__ARM_FEATURE_CRYPTO) && !defined(HWY_TARGET_INCLUDE))
#define WAVE_INLINE inline __attribute__((always_inline))
#define WAVE_LAMBDA HWY_ATTR __attribute__((always_inline))
#else
#define WAVE_INLINE inline
#define WAVE_LAMBDA HWY_ATTR
#endif

/// For per-target code that all call sites share.
#define WAVE_OUTLINE __attribute__((noinline))

namespace wave::common_detail {

/// The bytes of a cache line.
inline constexpr std::size_t line_bytes = 64;

/// The flags let the compiler estimate quotients and square roots.
#if defined(__FAST_MATH__) || defined(__RECIPROCAL_MATH__) || __FINITE_MATH_ONLY__
inline constexpr bool loose_math = true;
#else
inline constexpr bool loose_math = false;
#endif

// Highway 1.0.3 notices only Clang's sanitizers.
#ifdef __SANITIZE_THREAD__
inline constexpr bool thread_sanitizer = true;
#else
inline constexpr bool thread_sanitizer = HWY_IS_TSAN;
#endif

/// Sanitizers cannot see inside asm or masked vector accesses, so their builds use neither.
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool sanitizer = true;
#else
inline constexpr bool sanitizer = thread_sanitizer || HWY_IS_ASAN || HWY_IS_MSAN;
#endif

}  // namespace wave::common_detail
