// wave: masked per-lane atomics and wave intrinsics for CPU SIMD code.
// xsimd.hpp, dispatch.hpp and spirv.hpp are separate, because each brings a dependency or a cost.
#if defined(WAVE_WAVE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_WAVE_HPP
#undef WAVE_WAVE_HPP
#else
#define WAVE_WAVE_HPP
#endif

#pragma GCC diagnostic push
// GCC reports names in our generic lambdas as shadowing the user's globals, even those declared later.
#pragma GCC diagnostic ignored "-Wshadow"
// It also cannot see that a vector compare has switched off the lanes whose constant index is out of bounds.
#pragma GCC diagnostic ignored "-Warray-bounds"

#include "wave/atomic/accumulator.hpp"
#include "wave/atomic/append.hpp"
#include "wave/atomic/atomics.hpp"
#include "wave/core/assignment.hpp"
#include "wave/core/print.hpp"
#include "wave/image/access.hpp"
#include "wave/image/atomics.hpp"
#include "wave/image/bindless.hpp"
#include "wave/lanes/ballot.hpp"
#include "wave/lanes/compress.hpp"
#include "wave/lanes/partition.hpp"
#include "wave/lanes/quad.hpp"
#include "wave/lanes/relative_shuffle.hpp"
#include "wave/lanes/scan.hpp"
#include "wave/lanes/swizzle.hpp"
#include "wave/lanes/vote.hpp"
#include "wave/memory/access.hpp"
#include "wave/version.hpp"

#pragma GCC diagnostic pop

#endif
