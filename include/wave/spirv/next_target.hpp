// Compiles the instructions once more, for WAVE_SPIRV_NEXT_TARGET, as a pass of hwy/foreach_target.h would.
// Included several times, so it has no guard.
#ifdef WAVE_SPIRV_NEXT_TARGET

#ifdef HWY_TARGET_TOGGLE
#undef HWY_TARGET_TOGGLE
#else
#define HWY_TARGET_TOGGLE
#endif
#undef HWY_TARGET
#define HWY_TARGET WAVE_SPIRV_NEXT_TARGET

#include "wave/spirv/target_code.hpp"

#undef WAVE_SPIRV_NEXT_TARGET
#endif
