// A kernel under Highway's dynamic dispatch, with its counter and views made outside.
#include <wave/arch/config.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dispatch/targets_test.cpp"
#include <hwy/foreach_target.h>

#include <wave/dispatch.hpp>

#include <array>
#include <string>
#include <vector>

#include "support/harness.hpp"

HWY_BEFORE_NAMESPACE();
namespace test::HWY_NAMESPACE {

namespace wv = wave::HWY_NAMESPACE;

const char* keep_and_count(const wave::counter& kept, const wave::counter& seen,
                           wave::buffer<std::uint32_t> odd, wave::buffer<std::uint32_t> bins) {
  wv::dispatch<4>({.groups = 100, .group_size = 30}, [&](wv::workgroup<4>& group) HWY_ATTR {
    auto& counts = group.per_thread([&]() HWY_ATTR { return wv::accumulator{wave::op::add, bins}; });
    group.for_each_wave([&](const wv::invocations<4>& w) HWY_ATTR {
      wv::append(kept, odd, w.global_id.x, w.active & ((w.global_id.x & 1) != 0));
      seen.increment(w.active);
      counts.apply(bins[w.global_id.x & 3], 1, w.active);
    });
  });
  return wv::target_name();
}

}  // namespace test::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace test {

HWY_EXPORT(keep_and_count);

TEST_CASE("a kernel gives the same result on every target of one program") {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::uint32_t kept = 0;
    std::uint32_t seen = 0;
    std::vector<std::uint32_t> odd(3000);
    std::array<std::uint32_t, 4> bins{};
    const std::string name =
        HWY_DYNAMIC_DISPATCH(keep_and_count)(wave::counter{kept}, wave::counter{seen}, odd, bins);
    CHECK(name == hwy::TargetName(target));
    std::uint32_t sum = 0;
    for (const std::uint32_t id : odd) sum += id;
    CHECK((kept == 1500 && seen == 3000 && sum == 1500 * 1500));
    CHECK(bins == std::array<std::uint32_t, 4>{750, 750, 750, 750});
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace test
#endif
