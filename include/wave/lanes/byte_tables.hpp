// Facts about every mask of eight lanes, for targets that cannot count or pack lanes in one instruction.
#pragma once

#include <cstdint>

namespace wave::common_detail {

/// A row for each mask, and a byte for each lane.
struct byte_table {
  std::uint8_t at[256][8];
};

/// How many of the mask's lanes lie below each lane.
inline constexpr byte_table byte_ranks = [] {
  byte_table table{};
  for (unsigned bits = 0; bits < 256; ++bits) {
    std::uint8_t* row = table.at[bits];
    for (int lane = 1; lane < 8; ++lane)
      row[lane] = static_cast<std::uint8_t>(row[lane - 1] + (bits >> (lane - 1) & 1));
  }
  return table;
}();

/// The mask's lanes, and then the others.
inline constexpr byte_table byte_orders = [] {
  byte_table table{};
  for (unsigned bits = 0; bits < 256; ++bits) {
    int on = 0;
    int off = __builtin_popcount(bits);
    for (std::uint8_t lane = 0; lane < 8; ++lane)
      table.at[bits][(bits >> lane & 1) != 0 ? on++ : off++] = lane;
  }
  return table;
}();

/// Broadcasting a count from memory takes no shuffle, unlike broadcasting the result of popcnt.
inline constexpr auto byte_counts = [] {
  struct {
    std::uint32_t at[256];
  } table{};
  for (unsigned bits = 1; bits < 256; ++bits) table.at[bits] = table.at[bits / 2] + bits % 2;
  return table;
}();

}  // namespace wave::common_detail
