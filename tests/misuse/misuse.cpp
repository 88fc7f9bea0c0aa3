// Each case must fail to compile, with the one error that CMakeLists.txt expects.
#include <cstdint>
#include <wave/wave.hpp>

struct operands {
  wave::varying<std::uint32_t, 8> index;
  wave::varying<float, 8> value;
  wave::buffer<std::uint32_t> counts;
  wave::buffer<float> sums;
  wave::buffer<const std::uint32_t> constants;
};

void misuse([[maybe_unused]] const operands& x) {
#if defined(CASE_CLUSTER_SIZE)
  wave::clustered_inclusive_scan<3>(wave::op::add, x.value);
#elif defined(CASE_SEGMENT_SIZE)
  wave::shuffle_up(x.value, 1, wave::segment<16>(x.value));
#elif defined(CASE_QUAD_SELECTOR)
  wave::quad_swizzle<0, 1, 2, 4>(x.value);
#elif defined(CASE_QUAD_OF_TWO)
  wave::fwidth(wave::varying<float, 2>(1));
#elif defined(CASE_SWIZZLE_MASK)
  wave::masked_swizzle<31, 0, 32>(x.value);
#elif defined(CASE_MASK_LANES)
  wave::shuffle(x.value, x.index, wave::mask<16>::full());
#elif defined(CASE_REF_LANES)
  wave::atomic_add(x.sums[wave::lane_id<4>()], x.value);
#elif defined(CASE_NO_LANES)
  wave::atomic_add(x.counts[0], 1);
#elif defined(CASE_BITWISE_ATOMIC_ON_FLOATS)
  wave::atomic_or(x.sums[x.index], x.value);
#elif defined(CASE_BITWISE_SCAN_OF_FLOATS)
  wave::exclusive_scan(wave::op::bit_xor, x.value);
#elif defined(CASE_ATOMIC_ON_CONST)
  wave::atomic_add(x.constants[x.index], 1);
#elif defined(CASE_LOSSY_SCALAR)
  wave::atomic_add(x.counts[x.index], 0.5F);
#endif
}
