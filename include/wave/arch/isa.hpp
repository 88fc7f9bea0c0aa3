// What the current target offers beyond Highway. Each ISA's file defines the same constants. The functions
// declared here are optional: callers probe for an overload with `requires` and otherwise use portable code.
#if defined(WAVE_ARCH_ISA_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ARCH_ISA_HPP
#undef WAVE_ARCH_ISA_HPP
#else
#define WAVE_ARCH_ISA_HPP
#endif

#include "wave/arch/target.hpp"

namespace wave::HWY_NAMESPACE::arch {

/// Stops the compiler from turning the enclosing branch into selects.
WAVE_ANY_TARGET void keep_branch() { asm volatile(""); }

struct absent;

/// permute(table, index) and permute(low, high, index): lane i gets the table's lane index[i], modulo its
/// size.
void permute(absent*);

/// permute_in_block(table, index): the same within each 16 bytes, which is quicker.
void permute_in_block(absent*);

/// compress(v, on) packs the lanes that are on, and expand(v, on) spreads lanes out to them. Others get 0.
void compress(absent*);
void expand(absent*);

/// gather<Scale>(base, index, on): loads base + Scale * signed index[i] in the lanes that are on, 0
/// elsewhere.
template <int Scale>
void gather(absent*);

/// bits_of_four(masks): the bits of four masks of 32-bit lanes, more cheaply than one by one.
void bits_of_four(absent*);

/// least(v): the smallest of eight unsigned 16-bit lanes, in one instruction.
void least(absent*);

/// divide(a, b) and square_root(v) on floats, which -ffast-math cannot turn into estimates.
void divide(absent*);
void square_root(absent*);

/// popcount(v), in one instruction.
void popcount(absent*);

}  // namespace wave::HWY_NAMESPACE::arch

#if HWY_ARCH_X86_64
#include "wave/arch/x86.hpp"
#else
#include "wave/arch/portable.hpp"
#endif

#endif
