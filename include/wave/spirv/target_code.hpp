// Offers the current target's code to spirv::table.
#if defined(WAVE_SPIRV_TARGET_CODE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_SPIRV_TARGET_CODE_HPP
#undef WAVE_SPIRV_TARGET_CODE_HPP
#else
#define WAVE_SPIRV_TARGET_CODE_HPP
#endif

#include <concepts>

#include "wave/spirv/atomics.hpp"
#include "wave/spirv/ballots.hpp"
#include "wave/spirv/images.hpp"
#include "wave/spirv/scans.hpp"
#include "wave/spirv/shuffles.hpp"
#include "wave/spirv/table.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::spirv_detail {

template <int N, unsigned Widths>
WAVE_INLINE subgroup_function choose_subgroup(const decoded& asked) {
  if (asked.width == 0) return choose_ballot<N>(asked);
  return for_width<subgroup_function, Widths>(asked.width, [&](auto lane) WAVE_LAMBDA {
    using U = decltype(lane);
    if (const subgroup_function found = choose_scan<U, N>(asked)) return found;
    if (const subgroup_function found = choose_shuffle<U, N>(asked)) return found;
    return choose_comparison<U, N>(asked);
  });
}

struct target_code {
  template <class Function, int N, unsigned Widths>
  [[gnu::cold]] static Function choose(const decoded& asked) {
    if constexpr (std::same_as<Function, atomic_function>) return choose_atomic<N, Widths>(asked);
    if constexpr (std::same_as<Function, subgroup_function>) return choose_subgroup<N, Widths>(asked);
    if constexpr (std::same_as<Function, image_function>) return choose_image<N, Widths>(asked);
  }
};

}  // namespace wave::HWY_NAMESPACE::spirv_detail
HWY_AFTER_NAMESPACE();

template <>
struct wave::spirv::detail::code_for<HWY_TARGET> : wave::HWY_NAMESPACE::spirv_detail::target_code {};

#endif
