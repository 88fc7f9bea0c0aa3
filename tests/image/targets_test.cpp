// Views belong to no target, so they cross Highway's dynamic dispatch.
#include <cstdint>
#include <span>
#include <vector>

#include <wave/arch/config.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/targets_test.cpp"
#include <hwy/foreach_target.h>
#include <wave/wave.hpp>

HWY_BEFORE_NAMESPACE();
namespace image_targets::HWY_NAMESPACE {
namespace w = wave::HWY_NAMESPACE;

/// Counts the texels of a row that are more red than green.
std::int64_t count_red(w::image<w::format::rgba8, w::dim::d2> picture, std::span<const w::any_image> counts) {
  for (std::uint32_t first = 0; first < picture.size().width; first += 4) {
    const auto at = picture.texel(w::lane_id<4>() + first, 1);
    const auto colour = w::load(at);
    const auto count = w::bindless(counts, w::select(colour.r > colour.g, 1, 0)).as<std::uint32_t>();
    const auto cell = count.texel(0);
    w::atomic_store(
        cell, w::atomic_load(cell) + w::inclusive_scan(w::op::add, w::select(colour.r > colour.g, 1U, 0U)),
        at.in_bounds());
  }
  return HWY_TARGET;
}

}  // namespace image_targets::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "support/harness.hpp"

namespace image_targets {
HWY_EXPORT(count_red);

TEST_CASE("every target of this CPU works on the same views") {
  std::vector<std::uint32_t> colours{0, 0, 0, 0, 0, 0, 0xFF, 0xFF00, 0x0102, 0x0201, 0x80, 0x01};
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(hwy::TargetName(target));
    std::vector<std::uint32_t> count(1);
    const std::vector<wave::any_image> counts{{},
                                              {wave::format::r32ui, wave::dim::buffer, count, {.width = 1}}};
    hwy::SetSupportedTargetsForTest(target);
    CHECK(HWY_DYNAMIC_DISPATCH(count_red)({colours, {.width = 6, .height = 2}}, counts) == target);
    CHECK(count[0] == 4);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace image_targets
#endif
