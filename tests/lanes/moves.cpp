// Calls that move lanes. Their code depends on the lane's size and on how many registers a wave or cluster
// fills, so the shapes are chosen to reach each path on each instruction set.
#include "lanes/calls.hpp"

namespace test::calls {

TEST_CASE("broadcasts and write_invocation") {
  check<masked<u32, 64>, broadcast, broadcast_first, write_invocation>();
  check<unmasked<double, 16>, broadcast, broadcast_first, write_invocation, shuffle_by_scalar>();
  check<masked<double, 16>, broadcast>();
  check<masked<half, 4>, broadcast, write_invocation>();
  check<masked<i8, 32>, broadcast, broadcast_first, write_invocation>();
  check<masked<float, 1>, broadcast, broadcast_first>();
}

TEST_CASE("shuffle") {
  check<masked<u32, 64>, shuffle, clustered_shuffle<16>>();
  check<unmasked<float, 32, i32>, shuffle, clustered_shuffle<4>, clustered_shuffle<2>>();
  check<masked<i16, 16>, in_segment<per_lane, 8, or_other>, in_segment<scalar, 4>>();
  check<unmasked<double, 16>, shuffle, clustered_shuffle<8>, clustered_shuffle<2>>();
  check<unmasked<u64, 64, i8>, shuffle>();
  check<masked<i32, 8, i64>, shuffle, clustered_shuffle<1>>();
  check<masked<half, 4>, shuffle>();
  check<unmasked<i16, 64, u16>, shuffle, clustered_shuffle<16>, clustered_shuffle<4>>();
  check<masked<i8, 32>, shuffle, clustered_shuffle<16>>();
  check<unmasked<u8, 64, u8>, shuffle>();
  check<masked<i64, 2, u64>, shuffle>();
  check<masked<float, 1>, shuffle>();
}

TEST_CASE("shuffles by a constant distance") {
  check<masked<u32, 64>, up<1>, rotate<-11, 32>>();
  check<unmasked<float, 32, i32>, down<5>, flip<21>, up<3, 16, or_other>, down<32>, up<-1>>();
  check<unmasked<double, 16>, rotate<3>, flip<4, 4, or_other>, down<1, 2>>();
  check<masked<i32, 8, i64>, up<4>, down<1, 4, or_other>, flip<8>>();
  check<masked<half, 4>, rotate<65>, down<1>>();
  check<unmasked<i16, 64, u16>, down<9>, up<2, 8>>();
  check<masked<i8, 32>, up<17, 32, or_other>, flip<19>>();
  check<masked<i64, 2, u64>, up<1>>();
}

TEST_CASE("shuffles by one run-time distance") {
  check<masked<u32, 64>, up<scalar, 32, or_other>>();
  check<unmasked<float, 32, i32>, down<scalar>, rotate<scalar>, flip<scalar, 16>, up<scalar, 4, or_other>>();
  check<unmasked<double, 16>, up<scalar>, down<scalar, 8, or_other>, flip<scalar>, rotate<scalar, 8>>();
  check<masked<i32, 8, i64>, down<scalar>, flip<scalar, 2, or_other>, rotate<scalar, 4>>();
  check<masked<half, 4>, up<scalar>>();
  check<unmasked<i16, 64, u16>, rotate<scalar>, flip<scalar>>();
  check<masked<i8, 32>, down<scalar>>();
  check<masked<float, 1>, rotate<scalar>>();
}

TEST_CASE("shuffles by a distance per lane") {
  check<unmasked<float, 32, i32>, rotate<per_lane, 8>>();
  check<masked<i32, 8, i64>, up<per_lane>, flip<per_lane, 4, or_other>>();
  check<unmasked<u8, 64, u8>, down<per_lane>, flip<per_lane>>();
  check<masked<i64, 2, u64>, down<per_lane, 2, or_other>>();
}

TEST_CASE("swizzles") {
  check<masked<u32, 64>, quad_swizzle<1, 0, 3, 2>, masked_swizzle<24, 3, 1>, packed_masked_swizzle>();
  check<unmasked<float, 32, i32>, masked_swizzle<31, 0, 15>, packed_quad_swizzle>();
  check<unmasked<double, 16>, quad_swizzle<3, 0, 0, 2>, masked_swizzle<13, 2, 4>, packed_quad_swizzle,
        packed_masked_swizzle>();
  check<masked<i32, 8, i64>, masked_swizzle<31, 0, 16>, masked_swizzle<0, 5, 0>, packed_masked_swizzle>();
  check<masked<half, 4>, quad_swizzle<2, 2, 1, 0>, packed_quad_swizzle>();
  check<unmasked<i16, 64, u16>, masked_swizzle<27, 0, 9>, packed_masked_swizzle>();
  check<masked<i8, 32>, packed_quad_swizzle, packed_masked_swizzle>();
  check<masked<i64, 2, u64>, masked_swizzle<1, 0, 1>>();
}

TEST_CASE("quad reads") {
  check<masked<i32, 8, i64>, quad_broadcast<2>, quad_broadcast_by_scalar, quad_broadcast_per_lane,
        swap_horizontal, swap_vertical, swap_diagonal>();
  check<unmasked<double, 16>, quad_broadcast_by_scalar, quad_broadcast_per_lane>();
  check<unmasked<u8, 64, u8>, quad_broadcast_per_lane, swap_diagonal>();
}

TEST_CASE("derivatives") {
  check<unmasked<float, 32, i32>, ddx_fine, ddy_fine, ddx_coarse, ddy_coarse>();
  check<unmasked<double, 16>, fwidth>();
  check<masked<half, 4>, fwidth_coarse>();
  check<masked<i32, 8, i64>, fwidth>();
}

TEST_CASE("compress and expand") {
  check<masked<u32, 64>, compress, expand>();
  check<masked<double, 16>, compress, expand>();
  check<masked<i16, 16>, compress>();
  check<masked<i32, 8, i64>, compress, expand>();
  check<masked<half, 4>, compress, expand>();
  check<masked<i8, 32>, compress, expand>();
  check<masked<i64, 2, u64>, compress, expand>();
  check<masked<float, 1>, compress, expand>();
}

}  // namespace test::calls
