// Answers worked out by hand, from the GPU languages' rules and from faults that other libraries have had.
// They also keep the model honest.
#include <array>
#include <bit>
#include <limits>

#include "lanes/shapes.hpp"

namespace test {
namespace {

namespace op = wave::op;

template <class T, int N>
using lanes = std::array<T, static_cast<std::size_t>(N)>;

template <class T, int N>
[[gnu::noinline]] void check_lanes(const wave::varying<T, N>& actual,
                                   const std::type_identity_t<lanes<T, N>>& expected,
                                   int line = __builtin_LINE()) {
  check_same_bits(actual.to_array(), expected, __FILE__, line);
}

template <class T>
[[gnu::noinline]] wave::varying<T, 4> four(T a, T b, T c, T d) {
  return wave::varying<T, 4>::load(std::array{a, b, c, d}.data());
}

wave::varying<u32, 8> digits() {
  return wave::varying<u32, 8>::load(lanes<u32, 8>{3, 1, 4, 1, 5, 9, 2, 6}.data());
}

}  // namespace

TEST_CASE("AMD's ballot set") {
  const auto active = to_mask<8>(0xB6);
  check_lanes(wave::quad_swizzle(digits(), 0xB1, active), {0, 0, 0, 0, 9, 5, 0, 0});
  check_lanes(wave::write_invocation(digits(), 0, 4, active), {0, 1, 4, 0, 0, 9, 0, 6});
  check_lanes(wave::quad_swizzle<1, 0, 3, 2>(wave::lane_id<8>()), {1, 0, 3, 2, 5, 4, 7, 6});
  CHECK(to_model(wave::masked_swizzle<24, 3, 1>(wave::lane_id<64>()))[37] == 34);
  CHECK(to_model(wave::masked_swizzle<31, 0, 1>(wave::lane_id<64>()))[33] == 32);
}

TEST_CASE("swizzle patterns pack and print as NIR's do") {
  CHECK(wave::quad_pattern{{1, 0, 3, 2}}.packed() == 0xB1);
  CHECK(to_string(wave::quad_pattern::unpack(0xB1)) == "1032");
  CHECK(wave::masked_pattern{24, 3, 1}.packed() == 0x478);
  CHECK(to_string(wave::masked_pattern::unpack(0x41F)) == "((id & 31) | 0) ^ 1");
}

TEST_CASE("64 lanes use all 64 bits") {
  CHECK(wave::ballot(wave::lane_id<64>() >= 32) == 0xFFFFFFFF00000000);
  CHECK(to_model(wave::lanemask_le<64>())[63] == ~u64{0});
  CHECK(to_model(wave::lanemask_gt<64>())[63] == 0);
  for (const u64 bits : {~u64{0}, u64{0xFFFFFFFF}}) {
    const model::lanes counts = to_model(wave::mbcnt<64>(bits, 5));
    CHECK(counts[0] == 5);
    CHECK(counts[40] == (bits == ~u64{0} ? 45 : 37));
  }
}

TEST_CASE("segments behave as CUDA's do") {
  const auto v = digits();
  check_lanes(wave::shuffle_up<1>(v, wave::segment<4>(v)), {3, 3, 1, 4, 5, 5, 9, 2});
  check_lanes(wave::shuffle_xor<4>(v, wave::segment<4>(v)), {3, 1, 4, 1, 3, 1, 4, 1});
  check_lanes(wave::rotate<1>(v, wave::segment<4>()), {1, 4, 1, 3, 9, 2, 6, 5});
  check_lanes(wave::clustered_shuffle<8>(wave::lane_id<16>(), 9),
              {1, 1, 1, 1, 1, 1, 1, 1, 9, 9, 9, 9, 9, 9, 9, 9});
}

TEST_CASE("votes and scans skip inactive lanes") {
  const auto lane = wave::lane_id<8>();
  CHECK(wave::vote_all(lane < 4, to_mask<8>(0x0F)));
  CHECK_FALSE(wave::vote_any(lane >= 4, to_mask<8>(0x0F)));
  check_lanes(wave::inclusive_scan(op::add, lane + 1, to_mask<8>(0xA5)), {1, 0, 4, 0, 0, 10, 0, 18});
  check_lanes(wave::exclusive_scan(op::add, lane + 1, to_mask<8>(0xA5)), {0, 0, 1, 0, 0, 4, 0, 10});
  CHECK(wave::reduce(op::add, 1, to_mask<8>(0xA5)) == 4);
}

TEST_CASE("partitioned scans follow match") {
  const auto active = to_mask<8>(0xB6);
  const auto groups = wave::match(digits() & 1, active);
  check_lanes(groups, {0, 0x32, 0x84, 0, 0x32, 0x32, 0, 0x84});
  check_lanes(wave::partitioned_exclusive_scan(op::add, digits(), groups, active), {0, 0, 0, 0, 1, 6, 0, 4});
}

TEST_CASE("float edges") {
  const auto nan = std::bit_cast<float>(0x7FC00000);
  const auto lowest = std::bit_cast<float>(0xFF800000);
  for (const auto& v : {four(nan, 3.F, 1.F, 2.F), four(3.F, nan, 1.F, 2.F), four(3.F, 1.F, nan, 2.F),
                        four(3.F, 1.F, 2.F, nan)}) {
    CHECK(wave::reduce(op::min, v) == 1);
  }
  CHECK(std::bit_cast<u32>(wave::reduce(op::max, four(lowest, lowest, lowest, lowest))) == 0xFF800000);
  check_lanes(wave::exclusive_scan(op::max, four(1.F, -2.F, 3.F, 4.F), to_mask<4>(0b0110)),
              {0, lowest, -2, 0});
  CHECK(wave::reduce(op::add, four(1e8F, 1.F, -1e8F, 1.F)) == 0);
}

TEST_CASE("helper lanes feed derivatives") {
  check_lanes(wave::ddx_fine(four(1.F, 3.F, 5.F, 9.F)), {2, 2, 4, 4});
  check_lanes(wave::ddy_fine(four(1.F, 3.F, 5.F, 9.F)), {4, 6, 4, 6});
}

}  // namespace test
