// counter: a GPU's atomic counter, at one locked instruction per wave.
#if defined(WAVE_ATOMIC_COUNTER_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_COUNTER_HPP
#undef WAVE_ATOMIC_COUNTER_HPP
#else
#define WAVE_ATOMIC_COUNTER_HPP
#endif

#include <atomic>
#include <cstdint>

#include "wave/atomic/cell_access.hpp"
#include "wave/atomic/counter_view.hpp"
#include "wave/lanes/mbcnt.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

using wave::counter;

/// The body of counter's increment and decrement. Not forced inline, because its caller has no target.
template <bool Up, mask_argument M>
inline auto step_counter(std::bool_constant<Up>, std::uintptr_t cell, const M& active,
                         std::memory_order order) {
  using call = detail::call<M>;
  const auto on = call::flags(active);
  const auto lanes = static_cast<std::uint32_t>(detail::count_lanes(on.bits()));
  const auto rank = mbcnt(on);
  const std::uint32_t old =
      lanes == 0 ? 0 : detail::atomic_access(order).apply(op::add, cell, Up ? lanes : 0 - lanes);
  return call::answer(detail::keep(on, Up ? old + rank : (old - 1) - rank));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// A Highway mask finds its target through its own namespace, and lane_bits, which has none, the static one.
namespace hwy::HWY_NAMESPACE {
using wave::HWY_NAMESPACE::step_counter;  // NOLINT(misc-unused-using-decls)
}
#if HWY_TARGET == HWY_STATIC_TARGET
namespace wave {
using HWY_NAMESPACE::step_counter;  // NOLINT(misc-unused-using-decls)
}
#endif

#endif
