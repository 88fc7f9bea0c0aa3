// wave inside foreach_target.h. The views are made outside, and every target must leave the same results.
#include <array>
#include <cstdint>
#include <string>
#include <vector>

// Three kinds of register are enough: each further target only adds build time.
#define HWY_DISABLED_TARGETS (~(HWY_BASELINE_TARGETS | HWY_AVX2 | HWY_AVX3))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamic_dispatch/targets_test.cpp"
#include <hwy/foreach_target.h>

#include <wave/wave.hpp>

#include "support/harness.hpp"

#ifndef TEST_DYNAMIC_DISPATCH_JOB
#define TEST_DYNAMIC_DISPATCH_JOB
namespace test {

using u32 = std::uint32_t;
constexpr u32 count = 64;

struct job {
  wave::buffer<const u32> keys;
  wave::buffer<u32> bins;
  wave::counter inside;
  wave::image<wave::format::r32ui, wave::dim::d2> picture;
  u32* tickets;
  u32* sums;
};

}  // namespace test
#endif

HWY_BEFORE_NAMESPACE();
namespace test::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace wv = wave::HWY_NAMESPACE;

const char* run(const job& work) {
  const hn::ScalableTag<u32> d;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto bin = work.bins[hn::LoadU(d, work.keys.data() + i)];
    hn::StoreU(wv::atomic_add(bin, 1), d, work.tickets + i);
    work.inside.increment(bin.in_bounds());
  }

  // A container's members have no target, yet construct and copy waves.
  std::vector<wv::varying<u32, 16>> waves(count / 16);
  for (u32 i = 0; i < count; i += 16) waves[i / 16] = wv::load(work.keys.run<16>(i));
  u32 row = 0;
  for (const auto& keys : std::vector(waves)) {
    const auto on = work.bins[keys].in_bounds();
    wv::inclusive_scan(wave::op::add, wv::rotate(keys, row), on).store(work.sums + 16 * row);
    wv::store(work.picture.texel(wv::lane_id<16>(), row++), wv::quad_swap_diagonal(keys));
  }
  return wv::target_name();
}

}  // namespace test::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace test {

HWY_EXPORT(run);

struct results {
  std::array<u32, 5> bins{};
  std::array<u32, count> tickets{};
  std::array<u32, count> sums{};
  std::array<u32, count> texels{};
  u32 inside = 0;
};

results one_lane_at_a_time(const std::array<u32, count>& keys) {
  results out;
  u32 sum = 0;
  for (u32 i = 0; i < count; ++i) {
    out.texels[i] = keys[i ^ 3];
    if (i % 16 == 0) sum = 0;
    if (keys[i] >= out.bins.size()) continue;
    out.tickets[i] = out.bins[keys[i]]++;
    out.sums[i] = sum += keys[i / 16 * 16 + (i + i / 16) % 16];
    ++out.inside;
  }
  return out;
}

TEST_CASE("every target of one program gives the scalar results") {
  random source;
  std::array<u32, count> keys{};
  for (u32& key : keys) key = source.below(7);
  const results expected = one_lane_at_a_time(keys);

  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    results out;
    const std::string name = HWY_DYNAMIC_DISPATCH(run)({keys,
                                                        out.bins,
                                                        wave::counter(out.inside),
                                                        {out.texels, {.width = 16, .height = count / 16}},
                                                        out.tickets.data(),
                                                        out.sums.data()});
    CAPTURE(name);
    CHECK(name == hwy::TargetName(target));
    CHECK(out.inside == expected.inside);
    check_same_bits(out.bins, expected.bins);
    check_same_bits(out.tickets, expected.tickets);
    check_same_bits(out.sums, expected.sums);
    check_same_bits(out.texels, expected.texels);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace test
#endif
