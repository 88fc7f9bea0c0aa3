#include "shader_runner/tables/table.hpp"

namespace shader_runner {

spirv::atomic_function find(const spirv::atomic_instruction& asked, target on) {
  return table_for(on).find(asked);
}

}  // namespace shader_runner
