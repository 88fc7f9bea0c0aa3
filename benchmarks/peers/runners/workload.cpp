#include "workload.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "plain_rounds.hpp"

namespace peers {
namespace {

using u64 = std::uint64_t;

// SplitMix64's finalizer.
u64 mix(u64 bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

float to_float(u32 bits) { return std::bit_cast<float>(bits); }
u32 to_bits(float number) { return std::bit_cast<u32>(number); }

}  // namespace

workload::workload(const std::string& kernel, u32 lanes_per_subgroup)
    : name_{kernel.substr(0, kernel.find("_hand"))},
      index_(name_ == "depth_min" ? 8 * frame_pixels : 1 << 22),
      value_(index_.size()) {
  if (name_ == "append") {
    make_append();
  } else if (name_.starts_with("hist_")) {
    make_histogram(name_ == "hist_runs");
  } else if (name_.starts_with("scatter_")) {
    make_scatter(name_ == "scatter_big" ? 1 << 25 : 1 << 16);
  } else if (name_ == "depth_min") {
    make_depth_min();
  } else if (name_ == "splat_fadd") {
    make_splat();
  } else {
    make_rounds(lanes_per_subgroup);
  }
}

u32 workload::random() { return static_cast<u32>(mix(random_state_ += 0x9e3779b97f4a7c15) >> 32); }

void workload::make_append() {
  for (u32& value : value_) {
    value = random();
    expected_target_[0] += value & 1;
  }
}

void workload::make_histogram(bool in_runs) {
  expected_target_.resize(bins);
  for (std::size_t i = 0; i < items();) {
    const u32 bin = random() % bins;
    for (u32 left = in_runs ? 1 + random() % 64 : 1; left > 0 && i < items(); --left) {
      index_[i++] = bin;
      ++expected_target_[bin];
    }
  }
}

void workload::make_scatter(u32 cells) {
  expected_target_.resize(cells);
  for (std::size_t i = 0; i < items(); ++i) {
    index_[i] = random() % cells;
    value_[i] = 1 + random() % 255;
    expected_target_[index_[i]] += value_[i];
  }
}

// Item i lands on pixel i modulo the frame. Each 16 items share a depth in [0, 1).
void workload::make_depth_min() {
  cleared_word_ = to_bits(1);
  expected_target_.assign(frame_pixels, cleared_word_);
  for (std::size_t i = 0; i < items(); ++i) {
    value_[i] = i % 16 != 0 ? value_[i - 1] : to_bits(static_cast<float>(random() >> 8) * 0x1p-24F);
    u32& depth = expected_target_[i % frame_pixels];
    depth = to_bits(std::min(to_float(depth), to_float(value_[i])));
  }
}

// index_ holds the start of each span. Values are multiples of 1/4, so sums are exact in any order.
void workload::make_splat() {
  constexpr u32 spans = 1 << 14;
  expected_target_.resize(spans * splat_width);
  for (std::size_t i = 0; i < items(); ++i) {
    if (i % splat_width == 0) index_[i / splat_width] = random() % spans * splat_width;
    value_[i] = to_bits(static_cast<float>(1 + random() % 16) / 4);
    u32& sum = expected_target_[index_[i / splat_width] + i % splat_width];
    sum = to_bits(to_float(sum) + to_float(value_[i]));
  }
}

void workload::make_rounds(u32 lanes_per_subgroup) {
  using enum cross_lane;
  const auto reference = name_ == "scan"          ? plain_rounds<scan, subgroup_size>
                         : name_ == "shuffle"     ? plain_rounds<shuffle, subgroup_size>
                         : name_ == "quad"        ? plain_rounds<quad, subgroup_size>
                         : name_ == "ballot_rank" ? plain_rounds<ballot_rank, subgroup_size>
                                                  : nullptr;
  if (reference == nullptr) throw std::invalid_argument{"no workload " + name_};
  if (name_ != "quad" && lanes_per_subgroup != subgroup_size) throw not_applicable{};
  std::ranges::generate(value_, [this] { return random(); });
  expected_out_.resize(items());
  reference({index_, value_, expected_target_, expected_out_}, 0, items());
}

void workload::write_inputs(const buffers& memory) const {
  std::ranges::copy(index_, memory.index.begin());
  std::ranges::copy(value_, memory.value.begin());
  std::ranges::fill(memory.out, 0xdeadbeef);
}

void workload::clear_target(const buffers& memory) const { std::ranges::fill(memory.target, cleared_word_); }

bool workload::is_correct(const buffers& memory) const {
  if (!std::ranges::equal(memory.target, expected_target_)) return false;
  if (name_ == "append") return appended_each_odd_value(memory);
  if (name_.starts_with("scatter_")) return old_values_chain(memory);
  return expected_out_.empty() || std::ranges::equal(memory.out, expected_out_);
}

// Results that depend on the order of the atomics are compared as multisets, through a sum of hashes.

bool workload::appended_each_odd_value(const buffers& memory) const {
  u64 difference = 0;
  for (const u32 value : value_) difference += (value & 1) * mix(value);
  for (const u32 kept : memory.out.first(memory.target[0])) difference -= mix(kept);
  return difference == 0;
}

// The steps from old to new value that a cell's items report must lead from 0 to its total.
bool workload::old_values_chain(const buffers& memory) const {
  const auto state = [](u64 cell, u32 content) { return mix(cell << 32 | content); };
  u64 difference = 0;
  for (std::size_t i = 0; i < items(); ++i) {
    difference += state(index_[i], memory.out[i] + value_[i]) - state(index_[i], memory.out[i]);
  }
  for (std::size_t cell = 0; cell < target_size(); ++cell)
    difference -= state(cell, memory.target[cell]) - state(cell, 0);
  return difference == 0;
}

}  // namespace peers
