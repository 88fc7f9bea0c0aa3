#include "shader_runner/tables/table.hpp"

namespace shader_runner {

spirv::subgroup_function find(const spirv::subgroup_instruction& asked, target on) {
  return table_for(on).find(asked);
}

spirv::subgroup_function find(const spirv::amd_ballot_instruction& asked, target on) {
  return table_for(on).find(asked);
}

}  // namespace shader_runner
