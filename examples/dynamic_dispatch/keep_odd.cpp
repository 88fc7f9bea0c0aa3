// One binary for many CPUs: Highway compiles this file once per target, and picks the best at run time.
#include <cstdint>
#include <iostream>
#include <vector>

// Each target costs build time. This also keeps out SVE and RVV, which wave cannot use.
#define HWY_DISABLED_TARGETS (~(HWY_BASELINE_TARGETS | HWY_AVX2 | HWY_AVX3))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamic_dispatch/keep_odd.cpp"
#include <hwy/foreach_target.h>

#include <wave/wave.hpp>  // after foreach_target.h, so that every pass sees it

HWY_BEFORE_NAMESPACE();
namespace app::HWY_NAMESPACE {

namespace wv = wave::HWY_NAMESPACE;  // wave, compiled for this pass's target

// Views and counters belong to no target, so they can be arguments.
const char* keep_odd(wave::buffer<const std::int32_t> in, wave::buffer<std::int32_t> out,
                     wave::counter kept) {
  for (std::size_t i = 0; i < in.size(); i += 16) {
    const auto x = wv::load(in.run<16>(i));  // lanes past the end read 0
    wv::append(kept, out, x, (x & 1) == 1);
  }
  return wv::target_name();
}

}  // namespace app::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace app {

HWY_EXPORT(keep_odd);

void run() {
  const std::vector<std::int32_t> digits{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};
  std::vector<std::int32_t> odd(digits.size());
  std::uint32_t count = 0;
  std::cout << HWY_DYNAMIC_DISPATCH(keep_odd)(digits, odd, wave::counter{count}) << " kept";
  for (std::uint32_t i = 0; i < count; ++i) std::cout << ' ' << odd[i];
  std::cout << '\n';
}

}  // namespace app

int main() { app::run(); }
#endif
