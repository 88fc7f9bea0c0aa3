// spirv.hpp as a runtime builds it: with no -march flag. `allowed` is the argument of spirv::table.
#pragma once

#include <cstdint>

#include <wave/spirv/instructions.hpp>

namespace bench::shaders {

namespace spirv = wave::spirv;

inline constexpr int wave_size = 32;

#pragma GCC visibility push(default)
spirv::atomic_function find(const spirv::atomic_instruction& asked, std::int64_t allowed);
spirv::subgroup_function find(const spirv::subgroup_instruction& asked, std::int64_t allowed);
spirv::subgroup_function find(const spirv::amd_ballot_instruction& asked, std::int64_t allowed);
spirv::image_function find(const spirv::image_instruction& asked, std::int64_t allowed);
#pragma GCC visibility pop

}  // namespace bench::shaders
