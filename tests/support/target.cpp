#include "support/precompiled.hpp"

const char* test::target_name() { return hwy::TargetName(HWY_TARGET); }
