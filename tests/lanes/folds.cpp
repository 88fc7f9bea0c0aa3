// Calls that combine or count lanes. Every op meets every kind of lane, and every call every path.
#include "lanes/calls.hpp"

namespace test::calls {

TEST_CASE("integer reductions and scans") {
  check<masked<u32, 64>, reduce<op::min>, inclusive<op::add>, clustered_exclusive<16, op::add>>();
  check<unmasked<i32, 32>, exclusive<op::max>, clustered_reduce<16, op::add>,
        clustered_inclusive<4, op::mul>>();
  check<masked<i32, 8>, reduce<op::bit_and>, inclusive<op::mul>, exclusive<op::bit_xor>,
        exclusive<op::bit_and>, clustered_reduce<2, op::bit_or>, clustered_exclusive<1, op::min>>();
  check<masked<i64, 16>, reduce<op::add>, inclusive<op::min>, clustered_exclusive<8, op::bit_or>>();
  check<masked<u64, 2>, reduce<op::mul>, exclusive<op::max>>();
  check<unmasked<i16, 32>, reduce<op::min>, reduce<op::max>, exclusive<op::add>,
        clustered_inclusive<16, op::mul>>();
  check<masked<u16, 4>, inclusive<op::min>, reduce<op::bit_xor>>();
  check<masked<u16, 8>, reduce<op::min>, reduce<op::max>>();
  check<unmasked<u8, 64>, reduce<op::add>, inclusive<op::add>, clustered_reduce<32, op::max>>();
  check<masked<i8, 16>, exclusive<op::min>, reduce<op::mul>>();
}

TEST_CASE("float reductions and scans keep the documented order") {
  check<unmasked<float, 64>, reduce<op::add>, inclusive<op::add>, clustered_inclusive<32, op::min>>();
  check<masked<float, 16>, reduce<op::max>, exclusive<op::add>, exclusive<op::min>,
        clustered_reduce<8, op::mul>, clustered_exclusive<4, op::max>>();
  check<masked<double, 16>, reduce<op::add>, inclusive<op::mul>, clustered_reduce<8, op::add>>();
  check<unmasked<double, 4>, reduce<op::min>, inclusive<op::min>, exclusive<op::max>, exclusive<op::mul>>();
  check<masked<half, 8>, reduce<op::mul>, exclusive<op::add>, inclusive<op::max>>();
  check<masked<float, 1>, reduce<op::add>, exclusive<op::min>>();
}

TEST_CASE("partitions") {
  check<masked<u32, 64>, match, for_each_unique, partitioned_exclusive<op::add>>();
  check<masked<float, 16>, match, partitioned_reduce<op::add>, partitioned_exclusive<op::min>>();
  check<unmasked<double, 4>, match, for_each_unique, partitioned_inclusive<op::mul>,
        partitioned_reduce<op::max>>();
  check<masked<i64, 16>, match, partitioned_inclusive<op::bit_and>>();
  check<masked<half, 8>, match, partitioned_exclusive<op::add>>();
  check<masked<i8, 16>, match, for_each_unique, partitioned_reduce<op::min>>();
  check<masked<float, 1>, match>();
}

TEST_CASE("votes") {
  check<masked<u32, 64>, elect, ballot, vote_any, vote_all, vote_equal, quad_any, whole_quads>();
  check<unmasked<i32, 32>, ballot, vote_any, vote_all, vote_equal, quad_all>();
  check<masked<u16, 4>, elect, vote_all, vote_equal, quad_any, quad_all>();
  check<masked<u64, 2>, elect, ballot, vote_all, vote_equal>();
  check<masked<float, 16>, vote_equal, quad_all>();
  check<unmasked<double, 4>, vote_equal>();
  check<masked<half, 8>, vote_equal>();
  check<masked<float, 1>, vote_any, vote_equal>();
}

TEST_CASE("mbcnt") {
  check<masked<u32, 64>, mbcnt, mbcnt_of_bits, mbcnt_of_lanes, clustered_mbcnt<16>, clustered_mbcnt<32>>();
  check<masked<float, 16>, mbcnt, clustered_mbcnt<8>, clustered_mbcnt<2>>();
  check<masked<i32, 8>, mbcnt_of_bits, mbcnt_of_lanes, clustered_mbcnt<4>>();
  check<masked<u64, 2>, mbcnt, mbcnt_of_bits>();
  check<masked<float, 1>, mbcnt>();
}

TEST_CASE("ballot queries and lane masks") {
  check<masked<u32, 64>, ballot_queries, inclusive_bit_count, bit_extract_per_lane, lanemask_le,
        lanemask_gt>();
  check<masked<i32, 8, i64>, ballot_queries, inclusive_bit_count, exclusive_bit_count, inverse_ballot,
        bit_extract_per_lane, lanemask_eq, lanemask_lt, lanemask_le, lanemask_gt, lanemask_ge>();
}

}  // namespace test::calls
