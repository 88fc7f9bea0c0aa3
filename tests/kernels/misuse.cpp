// Each case must fail to compile, with the message that CMakeLists.txt expects.
#include <wave/dispatch.hpp>

void misuse([[maybe_unused]] wave::buffer<float> table) {
#if defined(CASE_ACCUMULATOR_OP)
  wave::accumulator products{wave::op::mul, table};
#elif defined(CASE_ACCUMULATOR_TYPE)
  wave::accumulator sums{wave::op::add, table};
  sums.apply(table[wave::lane_id()].as<int>(), 1);
#elif defined(CASE_DISPATCH_WITHOUT_OPENMP)
  wave::dispatch<8>({}, [](wave::workgroup<8>&) {});
#elif defined(CASE_DISPATCH_WAVE_SIZE)
  wave::dispatch<8>([](int, const auto& job) { job(0); }, {}, [](wave::workgroup<16>&) {});
#endif
}
