// The twelve workloads: their inputs, and the check that every contender's result must pass.
//
//   append       keep the odd values, packed in any order        depth_min    float min, 8 layers of a frame
//   hist_global  256 bins, random                                splat_fadd   float add to spans of 16
//   hist_runs    256 bins, in runs of 1 to 64                    scan         | 64 dependent rounds
//   hist_shared  hist_global through workgroup memory            shuffle      | of one cross-lane
//   scatter_l2   add to a 256 KiB table, keeping old values      quad         | operation
//   scatter_big  the same on 128 MiB                             ballot_rank  |
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <vector>

namespace peers {

using u32 = std::uint32_t;

inline constexpr u32 rounds = ROUNDS;
inline constexpr u32 subgroup_size = 16;  ///< In scan, shuffle and ballot_rank.
inline constexpr u32 workgroup_size = 256;
inline constexpr u32 bins = 256;
inline constexpr u32 items_per_histogram_group = 16384;
inline constexpr u32 frame_pixels = 1 << 20;
inline constexpr u32 splat_width = 16;

/// Every kernel sees the same four buffers of 32-bit words. Floats are stored as their bits.
struct buffers {
  std::span<u32> index;
  std::span<u32> value;
  std::span<u32> target;  ///< What the atomics update.
  std::span<u32> out;     ///< One result per item.
};

/// Thrown when a contender lacks a kernel, or would compute another result with its size of subgroup.
struct not_applicable : std::exception {};

class workload {
 public:
  /// `kernel` is a workload's name, perhaps followed by "_hand".
  workload(const std::string& kernel, u32 lanes_per_subgroup);

  std::size_t items() const { return value_.size(); }
  std::size_t target_size() const { return expected_target_.size(); }
  std::size_t workgroups() const {
    return items() / (name_ == "hist_shared" ? items_per_histogram_group : workgroup_size);
  }

  /// What a run's time is divided by: items, times rounds where there are any.
  std::size_t steps() const { return items() * (expected_out_.empty() ? 1 : rounds); }

  void write_inputs(const buffers& memory) const;
  void clear_target(const buffers& memory) const;
  bool is_correct(const buffers& memory) const;

 private:
  void make_append();
  void make_histogram(bool in_runs);
  void make_scatter(u32 cells);
  void make_depth_min();
  void make_splat();
  void make_rounds(u32 lanes_per_subgroup);
  bool appended_each_odd_value(const buffers& memory) const;
  bool old_values_chain(const buffers& memory) const;
  u32 random();

  std::string name_;
  std::uint64_t random_state_ = 1;
  u32 cleared_word_ = 0;
  std::vector<u32> index_;
  std::vector<u32> value_;
  std::vector<u32> expected_target_{0};
  std::vector<u32> expected_out_;
};

}  // namespace peers
