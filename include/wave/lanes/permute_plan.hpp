// The compile-time half of permute.hpp: common rules, and what a rule asks of each register.
#pragma once

#include <cstdint>

#include "wave/core/lane_bits.hpp"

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

/// The same move for lanes of half the size. Lanes without a source stay.
constexpr lane_moves in_halves(const lane_moves& moves) {
  lane_moves halves{};
  for (int lane = 0; lane < 64; ++lane)
    halves.from[lane] = moves.from[lane / 2] < 0 ? -1 : 2 * moves.from[lane / 2] + lane % 2;
  return halves;
}

/// The block that the first source of block `which` lies in, or -1.
constexpr int source_block(const lane_moves& moves, int which, int block) {
  for (int lane = which * block; lane < (which + 1) * block; ++lane) {
    if (moves.from[lane] >= 0) return moves.from[lane] / block;
  }
  return -1;
}

/// What is left to do once each source block is in the place where it is needed.
constexpr lane_moves within_blocks(lane_moves moves, int block) {
  for (int lane = 0; lane < 64; ++lane) {
    if (moves.from[lane] >= 0) moves.from[lane] = lane / block * block + moves.from[lane] % block;
  }
  return moves;
}

/// Gives each lane without a source the same lane of register `which`.
constexpr lane_moves filled_from(lane_moves moves, int lanes, int which) {
  for (int lane = 0; lane < lanes; ++lane) {
    if (moves.from[lane] < 0) moves.from[lane] = which * lanes + lane;
  }
  return moves;
}

struct move_traits {
  std::uint64_t filled = 0;  ///< the lanes that have a source
  bool in_place = true;      ///< each is its own
  bool in_block = true;      ///< each lies in its own block of the first register
  bool by_block = true;      ///< no block has sources in more than one block
  bool in_first = true;      ///< all lie in the first register
  bool one_source = true;    ///< all are the same lane
};

constexpr move_traits traits_of(const lane_moves& moves, int lanes, int block) {
  move_traits traits;
  for (int lane = 0; lane < lanes; ++lane) {
    const int source = moves.from[lane];
    traits.one_source &= source == moves.from[0];
    if (source < 0) continue;
    traits.in_first &= source < lanes;
    traits.filled |= std::uint64_t{1} << lane;
    traits.by_block &= source / block == source_block(moves, lane / block, block);
    traits.in_place &= source == lane;
    traits.in_block &= source / block == lane / block;
  }
  return traits;
}

/// For registers of two blocks: whether to move whole blocks and then lanes within them. Where one permute
/// across the register can replace both steps, that is quicker.
constexpr bool goes_by_block(const lane_moves& moves, int lanes, int lane_bytes) {
  const int block = lanes / 2;
  const move_traits traits = traits_of(moves, lanes, block);
  const bool one_permute = lane_bytes >= 4 && traits.in_first && traits.filled == first_bits(lanes);
  const bool whole_blocks = traits_of(within_blocks(moves, block), lanes, block).in_place;
  return !traits.in_block && traits.by_block && (whole_blocks || !one_permute);
}

}  // namespace wave::common_detail
