// Ordinary flags must give the full register, although Highway alone would drop to a narrower one.
#include <wave/arch/target.hpp>

static_assert(wave::native_lanes == EXPECTED_LANES);
static_assert(HWY_TARGET <= HWY_SSE4);
