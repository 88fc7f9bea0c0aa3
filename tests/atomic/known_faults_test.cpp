// Small inputs, with their answers written out, for faults that other implementations have shipped.
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include <wave/wave.hpp>

#include "support/guarded.hpp"
#include "support/harness.hpp"

namespace {

namespace op = wave::op;
using test::model::bits_of;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Checks the cell's last value and the lanes' old ones, after four lanes reach it through per-lane indices.
template <class T, class Op>
void check_one_cell(Op how, T cell, std::array<T, 4> v, std::uint64_t active, T last, std::array<T, 4> old,
                    int line = __builtin_LINE()) {
  const auto ref = wave::buffer<T>(&cell, 1)[wave::varying<std::uint32_t, 4>(0)];
  const auto seen =
      wave::atomic_apply(how, ref, wave::varying<T, 4>::load(v.data()), wave::mask<4>::from_bits(active));
  test::check_same_bits(seen.to_array(), old, __FILE__, line);
  test::check_same_bits(std::array{cell}, std::array{last}, __FILE__, line);
}

/// The cell after one lane's atomic.
template <class T, class Op>
T after(Op how, T cell, T v) {
  wave::atomic_apply(how, wave::buffer<T>(&cell, 1)[0], v, wave::mask<1>::full());
  return cell;
}

}  // namespace

TEST_CASE("float max does not start from 0") {
  check_one_cell<float>(op::max, -1000, {-1, -2, -3, -4}, 0xF, -1, {-1000, -1, -1, -1});
}

TEST_CASE_TEMPLATE("floats are not ordered as their bits", T, wave::half, float, double) {
  CHECK(bits_of(after<T>(op::max, -1, 511)) == bits_of<T>(511));
  CHECK(bits_of(after<T>(op::min, 1, -2)) == bits_of<T>(-2));
  CHECK(bits_of(after<T>(op::min, -1, -2)) == bits_of<T>(-2));
  const std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(T) - 1);
  CHECK(bits_of(after<T>(op::min, 0, test::model::from_bits<T>(sign))) == sign);
  CHECK(bits_of(after<T>(op::max, test::model::from_bits<T>(sign), 0)) == 0);
}

TEST_CASE("a NaN in memory ends the loop, and loses to a number") {
  CHECK(is_nan(test::model::type_of<float>, bits_of(after(op::add, not_a_number, 1.0F))));
  check_one_cell<float>(op::max, not_a_number, {not_a_number, 3, not_a_number, 2}, 0xF, 3,
                        {not_a_number, not_a_number, 3, 3});
  CHECK(bits_of(after(op::min, not_a_number, 3.0F)) == bits_of(3.0F));
}

TEST_CASE("each lane gets the value before its own update") {
  check_one_cell<int>(op::min, 5, {3, 9}, 0b11, 3, {5, 3});
  check_one_cell<int>(op::min, 4, {3, 5}, 0b11, 3, {4, 3});
  check_one_cell<int>(op::sub, 100, {1, 2, 3, 4}, 0xF, 90, {100, 99, 97, 94});
  check_one_cell<float>(op::sub, 100, {1, 2, 3, 4}, 0xF, 90, {100, 99, 97, 94});
}

TEST_CASE("off lanes take no part and get 0") {
  check_one_cell<int>(op::sub, 7, {-1, -1, -1, -1}, 0b0101, 9, {7, 0, 8, 0});
  check_one_cell<int>(op::min, 7, {1, 1, 1, 0}, 0b0111, 1, {7, 1, 1, 0});
  check_one_cell<int>(op::min, 7, {}, 0, 7, {});
}

TEST_CASE("tickets are handed out once") {
  std::uint32_t next = 0;
  std::array<std::uint32_t, 64> tickets{};
  std::iota(tickets.begin(), tickets.end(), 0U);
  const auto cell = wave::buffer<std::uint32_t>(&next, 1)[0];
  test::check_same_bits(wave::atomic_add(cell, 1, wave::mask<64>::full()).to_array(), tickets);

  next = 0;
  for (std::uint32_t& ticket : tickets) ticket = ticket % 2 == 0 ? ticket / 2 : 0;
  test::check_same_bits(wave::atomic_add(cell, 1, (wave::lane_id<64>() & 1) == 0).to_array(), tickets);
  CHECK(next == 32);
}

TEST_CASE("min and max follow the sign of the type, or of as<U>()") {
  CHECK(after(op::max, 1U, 0x80000000U) == 0x80000000U);
  CHECK(after<std::int64_t>(op::min, 1, -1) == -1);
  std::uint32_t cell = 1;
  wave::atomic_min(wave::buffer<std::uint32_t>(&cell, 1)[0].as<std::int32_t>(), -1, wave::mask<1>::full());
  CHECK(cell == UINT32_MAX);
}

TEST_CASE("the wrapping decrement has a rule of its own") {
  check_one_cell<unsigned>(op::dec_wrap, 1, {3, 3, 3}, 0b111, 2, {1, 0, 3});
  CHECK(after(op::dec_wrap, 9U, 3U) == 3);
}

TEST_CASE("off lanes may name any address") {
  const auto nowhere = wave::unchecked(static_cast<int*>(nullptr), wave::lane_id<4>());
  CHECK(wave::atomic_min(nowhere, 1, wave::mask<4>::none()).to_array() == std::array<int, 4>{});
}

TEST_CASE("indices are scaled in 64 bits") {
  const test::guarded_memory memory(((std::size_t{1} << 30) + 1) * sizeof(float));
  const std::span<float> cells = memory.as<float>();
  wave::atomic_sub(wave::buffer{cells}[wave::lane_id<4>() << 29], -1, wave::mask<4>::from_bits(0b1110));
  test::check_same_bits(std::array{cells[0], cells[1U << 29], cells[1U << 30]}, std::array{0.0F, 1.0F, 1.0F});
}

TEST_CASE("indices that wrap around are not neighbours") {
  const test::guarded_memory memory((std::size_t{1} << 32) + 64);
  const std::span<std::uint8_t> cells = memory.as<std::uint8_t>().subspan(8);
  wave::atomic_add(wave::buffer{cells}[wave::lane_id<16>() - 4], 1);
  CHECK(std::array{cells[UINT32_MAX], cells[0], cells[11], cells[std::size_t{1} << 32]} ==
        std::array<std::uint8_t, 4>{1, 1, 1, 0});
}
