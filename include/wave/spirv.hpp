// SPIR-V's atomic, subgroup, derivative and image instructions as plain function pointers, for interpreters
// and JIT compilers. spirv/table.hpp has the look-up, and spirv/instructions.hpp what it takes and gives.
#if defined(WAVE_SPIRV_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_SPIRV_HPP
#undef WAVE_SPIRV_HPP
#else
#define WAVE_SPIRV_HPP
#endif

#include "wave/arch/config.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"  // as in wave.hpp

// On the one-lane target, which is a last resort, forced inlining would make the code four times slower to
// compile.
#pragma push_macro("WAVE_INLINE")
#pragma push_macro("WAVE_LAMBDA")
#if HWY_TARGET == HWY_SCALAR
#undef WAVE_INLINE
#undef WAVE_LAMBDA
#define WAVE_INLINE inline
#define WAVE_LAMBDA
#endif
#include "wave/spirv/target_code.hpp"
#pragma pop_macro("WAVE_INLINE")
#pragma pop_macro("WAVE_LAMBDA")

// That was the target of the compiler's flags. Under hwy/foreach_target.h the others come with their own
// passes. Elsewhere they are made here, because that header cannot follow wave.hpp or be used twice in a
// file.
#if !defined(HWY_TARGET_INCLUDE) && WAVE_SPIRV_TARGETS != HWY_STATIC_TARGET

#define WAVE_SPIRV_ADDS(TARGET) ((WAVE_SPIRV_TARGETS & ~HWY_STATIC_TARGET & (TARGET)) != 0)

#if WAVE_SPIRV_ADDS(HWY_SSE4)
#define WAVE_SPIRV_NEXT_TARGET HWY_SSE4
#include "wave/spirv/next_target.hpp"
#endif
#if WAVE_SPIRV_ADDS(HWY_AVX2)
#define WAVE_SPIRV_NEXT_TARGET HWY_AVX2
#include "wave/spirv/next_target.hpp"
#endif
#if WAVE_SPIRV_ADDS(HWY_AVX3)
#define WAVE_SPIRV_NEXT_TARGET HWY_AVX3
#include "wave/spirv/next_target.hpp"
#endif

// The guards of headers outside these passes stay in step only if their number is even. Nothing of the target
// that makes it so is instantiated.
#ifdef HWY_TARGET_TOGGLE
#if HWY_STATIC_TARGET == HWY_SSSE3
#define WAVE_SPIRV_NEXT_TARGET HWY_SCALAR
#else
#define WAVE_SPIRV_NEXT_TARGET HWY_SSSE3
#endif
#include "wave/spirv/next_target.hpp"
#endif

#undef WAVE_SPIRV_ADDS

// Back to HWY_NAMESPACE and the other macros of the first target.
#undef HWY_TARGET
#define HWY_TARGET HWY_STATIC_TARGET
#undef HWY_SET_MACROS_PER_TARGET
#include <hwy/ops/set_macros-inl.h>

#endif

#pragma GCC diagnostic pop

#endif
