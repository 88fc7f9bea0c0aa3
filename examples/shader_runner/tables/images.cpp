#include "shader_runner/tables/table.hpp"

namespace shader_runner {

spirv::image_function find(const spirv::image_instruction& asked, target on) {
  return table_for(on).find(asked);
}

const char* target_name(target on) { return table_for(on).target_name(); }

}  // namespace shader_runner
