#pragma once

#include <wave/spirv.hpp>

#include "shader_runner/tables/tables.hpp"

namespace shader_runner {

using table = spirv::table<table_sizes, table_widths>;

/// A table asks the CPU for its features when it is made, so each is made once.
inline const table& table_for(target on) {
  static const table best;
  static const table baseline{HWY_STATIC_TARGET};
  return on == target::best ? best : baseline;
}

}  // namespace shader_runner
