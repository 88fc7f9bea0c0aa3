// atomic_add on one register of lanes, called with wave's own types, Highway vectors and xsimd batches.
#include <wave/xsimd.hpp>

#include "atomics/cases.hpp"

namespace bench::atomics {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using u32 = std::uint32_t;

// `add_register(memory, index, value, old)` handles N lanes. Operands are never 0, so masking by that keeps
// every lane active without the compiler knowing.
template <int N>
void add_door(suite& cases, const char* name, auto add_register) {
  contest<u32> sides = make_contest<add, u32, N>([](arrays<u32> data) {
    const wave::buffer<u32> memory{data.table};
    for (std::size_t i = 0; i < data.masks.size() * N; i += N) {
      decltype(add_register){}(memory, data.index + i, data.value + i, data.old + i);
    }
  });
  sides.operation = name;
  for (const pattern addresses : all_patterns) {
    const bool usual = addresses == pattern::one_address || addresses == pattern::scattered;
    add_case(cases, sides, {addresses}, keeps_up, usual ? runs_in::every_run : runs_in::sweep);
  }
}

void add_all(suite& cases) {
  add_door<wave::native_lanes>(
      cases, "varying_add", [](const auto& memory, const u32* index, const u32* value, u32* old) {
        using lanes = wave::varying<u32>;
        const lanes operand = lanes::load(value);
        wave::atomic_add(memory[lanes::load(index)], operand, operand != 0U).store(old);
      });

  using tag = hn::ScalableTag<u32>;
  add_door<hn::MaxLanes(tag{})>(
      cases, "highway_add", [](const auto& memory, const u32* index, const u32* value, u32* old) {
        const tag d;
        const auto operand = hn::LoadU(d, value);
        hn::StoreU(wave::atomic_add(memory[hn::LoadU(d, index)], operand, hn::Ne(operand, hn::Zero(d))), d,
                   old);
      });

  using batch = xsimd::batch<u32>;
  add_door<batch::size>(
      cases, "xsimd_add", [](const auto& memory, const u32* index, const u32* value, u32* old) {
        const batch operand = batch::load_unaligned(value);
        wave::atomic_add(memory[batch::load_unaligned(index)], operand, operand != batch(0U))
            .store_unaligned(old);
      });
}

}  // namespace
}  // namespace bench::atomics

void add_cases(bench::suite& suite) { bench::atomics::add_all(suite); }
