// The tables under test. The tests themselves hold no vector code, so they are compiled once and linked to
// each build of the tables.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include <wave/spirv/instructions.hpp>

#include "support/model.hpp"

namespace test {

namespace spirv = wave::spirv;

/// One wave size on one target.
struct table {
  std::string target;
  std::uint32_t wave_size;
  unsigned widths;
  spirv::atomic_function (*atomic)(const spirv::atomic_instruction&);
  spirv::subgroup_function (*subgroup)(const spirv::subgroup_instruction&);
  spirv::subgroup_function (*amd_ballot)(const spirv::amd_ballot_instruction&);
  spirv::image_function (*image)(const spirv::image_instruction&);

  int lanes() const { return static_cast<int>(wave_size); }
  bool has(spirv::scalar_type type) const { return (widths & type.width) != 0; }
};

inline std::ostream& operator<<(std::ostream& out, const table& t) {
  return out << t.wave_size << " lanes on " << t.target;
}

/// `Find` is a lambda that looks up any kind of instruction.
template <class Find>
table make_table(const char* target, std::uint32_t wave_size, unsigned widths, Find find) {
  return {target, wave_size, widths, find, find, find, find};
}

/// Each test program defines this.
std::vector<table> tables();

inline model::type model_of(spirv::scalar_type type) {
  const bool is_float = type.opcode == spirv::float32.opcode;
  return {static_cast<int>(type.width / 8), type.is_signed || is_float, is_float};
}

}  // namespace test
