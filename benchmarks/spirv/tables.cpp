#include <wave/spirv.hpp>

#include "tables.hpp"

namespace bench::shaders {

spirv::atomic_function find(const spirv::atomic_instruction& asked, std::int64_t allowed) {
  return spirv::table<wave_size, 32>(allowed).find(asked);
}

spirv::subgroup_function find(const spirv::subgroup_instruction& asked, std::int64_t allowed) {
  return spirv::table<wave_size, 32>(allowed).find(asked);
}

spirv::subgroup_function find(const spirv::amd_ballot_instruction& asked, std::int64_t allowed) {
  return spirv::table<wave_size, 32>(allowed).find(asked);
}

spirv::image_function find(const spirv::image_instruction& asked, std::int64_t allowed) {
  return spirv::table<wave_size, 32>(allowed).find(asked);
}

}  // namespace bench::shaders
