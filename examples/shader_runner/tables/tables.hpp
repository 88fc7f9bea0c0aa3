// wave's SPIR-V tables, compiled once for the whole program. Only the files beside this one include the
// vector code; each compiles one kind of instruction.
#pragma once

#include <wave/spirv/instructions.hpp>

namespace shader_runner {

namespace spirv = wave::spirv;

inline constexpr unsigned table_sizes = 8 | 32 | 64;
inline constexpr unsigned table_widths = 32;

enum class target { best, baseline };

// As spirv::table::find.
spirv::atomic_function find(const spirv::atomic_instruction& asked, target on = target::best);
spirv::subgroup_function find(const spirv::subgroup_instruction& asked, target on = target::best);
spirv::subgroup_function find(const spirv::amd_ballot_instruction& asked, target on = target::best);
spirv::image_function find(const spirv::image_instruction& asked, target on = target::best);

const char* target_name(target on = target::best);

}  // namespace shader_runner
