// A shader that is ready to run, and the state of one wave that runs it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <spirv/unified1/spirv.hpp>
#include <wave/image/image.hpp>

#include "shader_runner/basics.hpp"

namespace shader_runner {

/// A value lives in registers: one for each of its words, with a word for each lane.
using reg = word;

/// The memory of one variable. Lanes have their own copies, `lane_stride` bytes apart, unless that is 0.
struct region {
  std::byte* data;
  word bytes;
  word lane_stride;
};

/// Lanes that will go on from the same step.
struct lane_group {
  word position;
  lane_set lanes;
};

struct wave_state {
  word width;  ///< of a register
  std::vector<word> registers;
  std::vector<word> private_memory;
  std::vector<region> regions;
  std::span<const wave::any_image> images;

  std::span<const word> labels;
  word position = 0;                ///< of the next step
  lane_set active = 0;              ///< the lanes that will run it
  std::vector<lane_group> waiting;  ///< the other lanes, the earliest position last
  bool at_barrier = false;

  word* operator[](reg r) { return &registers[std::size_t{r} * width]; }

  /// Makes `lanes` wait at a position, with any that are there already.
  void park(lane_set lanes, word at);

  /// A value that all active lanes share.
  word uniform(reg r) { return (*this)[r][std::countr_zero(active)]; }

  /// Inactive lanes keep their values, which they may need after a loop that others are still in.
  void write(reg to, const word* values) {
    word* out = (*this)[to];
    for_each_lane([&](int lane) { out[lane] = values[lane]; });
  }

  template <class F>
  void for_each_lane(const F& visit) const {
    for (lane_set left = active; left != 0; left &= left - 1) visit(std::countr_zero(left));
  }
};

using step = std::function<void(wave_state&)>;

/// Where a variable lives. Its region is its place in program::variables.
struct variable_slot {
  enum class home { invocation, workgroup, descriptor };

  id name;
  home in;
  word offset;  ///< in the memory of an invocation or workgroup
  word bytes;
  spv::BuiltIn builtin;  ///< spv::BuiltInMax for none
};

struct program {
  word wave_size;
  word width;  ///< of a register: the wave size, or the next one that the tables have
  std::array<word, 3> group_size;

  /// The lanes at the earliest position always run first. Callees come before their callers, and the block
  /// where a branch or loop ends comes after all others in it, so lanes that part meet again as soon as they
  /// can.
  std::vector<step> steps;
  std::vector<word> labels;  ///< the position of each block
  word start = 0;

  word register_count = 0;
  std::vector<std::pair<reg, word>> constants;
  std::vector<variable_slot> variables;
  word invocation_bytes = 0;
  word workgroup_bytes = 0;
};

}  // namespace shader_runner
