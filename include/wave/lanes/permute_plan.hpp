// The compile-time half of permute.hpp: common rules, and what a rule asks of each register.
#pragma once

#include <cstdint>

namespace wave::common_detail {

template <int By>
struct xor_rule {
  static constexpr int at(int lane) { return lane ^ By; }
};

/// The lane that lies `By` before, within aligned runs of C.
template <int C, int By = 1>
struct previous_rule {
  static constexpr int at(int lane) { return lane % C < By ? -1 : lane - By; }
};

/// Lane `Lane` of each aligned run of C.
template <int C, int Lane>
struct broadcast_rule {
  static constexpr int at(int lane) { return lane / C * C + Lane; }
};

/// For each lane of a register, its source among the lanes of two, or -1. Code is instantiated per value of
/// this, so registers that move alike share it.
struct lane_moves {
  int from[64];
};

struct register_plan {
  int first;
  int second;
  lane_moves moves;
};

/// For register r, of `lanes` lanes, in a wave of n.
constexpr register_plan plan_register(int (*source_of)(int), int n, int lanes, int r) {
  register_plan plan{-1, -1, {}};
  for (int lane = 0; lane < 64; ++lane) {
    const int source = lane < lanes ? source_of(r * lanes + lane) : -1;
    plan.moves.from[lane] = -1;
    if (source < 0 || source >= n) continue;
    if (plan.first < 0) plan.first = source / lanes;
    if (source / lanes != plan.first) plan.second = source / lanes;
    plan.moves.from[lane] = source % lanes + (source / lanes == plan.first ? 0 : lanes);
  }
  if (plan.first < 0) plan.first = r;
  if (plan.second < 0) plan.second = plan.first;
  return plan;
}

constexpr lane_moves blend_moves(std::uint64_t from_first, int lanes) {
  lane_moves moves{};
  for (int lane = 0; lane < lanes; ++lane)
    moves.from[lane] = lane + ((from_first >> lane & 1) != 0 ? 0 : lanes);
  return moves;
}

struct move_traits {
  std::uint64_t filled = 0;  ///< the lanes that have a source
  bool in_place = true;      ///< each is its own
  bool in_block = true;      ///< each lies in its own block of the first register
  bool whole_blocks = true;  ///< each block is a copy of one block, or has no source
};

constexpr move_traits traits_of(const lane_moves& moves, int lanes, int block) {
  move_traits traits;
  for (int lane = 0; lane < lanes; ++lane) {
    const int source = moves.from[lane];
    const int start = moves.from[lane - lane % block];
    traits.whole_blocks &= start < 0 ? source < 0 : start % block == 0 && source == start + lane % block;
    if (source < 0) continue;
    traits.filled |= std::uint64_t{1} << lane;
    traits.in_place &= source == lane;
    traits.in_block &= source / block == lane / block;
  }
  return traits;
}

}  // namespace wave::common_detail
