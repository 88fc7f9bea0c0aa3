// Opens wave's namespace for the current Highway target.
#if defined(WAVE_ARCH_TARGET_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ARCH_TARGET_HPP
#undef WAVE_ARCH_TARGET_HPP
#else
#define WAVE_ARCH_TARGET_HPP
#endif

#include "wave/arch/config.hpp"

#include <hwy/highway.h>

#if HWY_HAVE_SCALABLE || HWY_TARGET == HWY_SVE_256 || HWY_TARGET == HWY_SVE2_128
#error "wave cannot use SVE or RVV: include wave/arch/config.hpp before any Highway header"
#endif

namespace wave {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Internals live here if they depend on the target, and in wave::common_detail if not.
namespace detail {
using namespace wave::common_detail;
}

/// The 32-bit lanes of one register, and at least a quad.
inline constexpr int native_lanes = HWY_MAX_BYTES < 16 ? 4 : HWY_MAX_BYTES / 4;

/// The Highway target that the calling code is compiled for, such as "AVX2".
inline const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace HWY_NAMESPACE

#if HWY_TARGET == HWY_STATIC_TARGET
using namespace HWY_NAMESPACE;
#endif

}  // namespace wave

#endif
