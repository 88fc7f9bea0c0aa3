// The six address patterns that have speed goals, at N=32 on 32-bit lanes, and what changes with sparse
// masks, two threads, the size of the table, and workgroup memory.
#include "atomics/cases.hpp"

namespace bench::atomics {
namespace {

struct min_or_skip : min {
  static constexpr const char* name = "min_or_skip";
  static constexpr const char* baseline = "loop that skips losing writes";
  static float lane(float& cell, float value) {
    const std::atomic_ref shared{cell};
    float old = shared.load(relaxed);
    while (value < old && !shared.compare_exchange_weak(old, value, relaxed)) {
    }
    return old;
  }
};

struct workgroup_add : add {
  static constexpr const char* name = "workgroup_add";
};

struct unlocked_add : add {
  static constexpr const char* name = "workgroup_add_unlocked";
  static constexpr const char* baseline = "loop with no lock";
  static std::uint32_t lane(std::uint32_t& cell, std::uint32_t value) {
    return std::exchange(cell, cell + value);
  }
};

template <class T>
void add_variations(suite& cases, const contest<T>& sides, pattern addresses) {
  add_case(cases, sides, {.addresses = addresses, .percent_active = 50}, keeps_up, runs_in::sweep);
  add_case(cases, sides, {.addresses = addresses, .percent_active = 10}, keeps_up, runs_in::every_run);
  add_case(cases, sides, {.addresses = addresses, .percent_active = 3}, keeps_up, runs_in::sweep);
  add_case(cases, sides, {.addresses = addresses, .threads = 2}, keeps_up, runs_in::every_run);
}

void add_all(suite& cases) {
  using enum pattern;
  using enum runs_in;
  const auto int_add = make_contest<add, std::uint32_t, 32>();
  const auto float_add = make_contest<add, float, 32>();
  const auto float_min = make_contest<min, float, 32>();

  add_case(cases, int_add, {one_address}, 5, every_run);
  add_case(cases, int_add, {runs}, 3, every_run);
  add_case(cases, int_add, {hot_cells}, 2, every_run);
  add_case(cases, float_min, {spans}, 3, every_run);
  add_case(cases, float_add, {spans}, 1.7, every_run);
  add_case(cases, int_add, {scattered}, 0.92, every_run);

  for (const pattern addresses : {spans, quads}) add_case(cases, int_add, {addresses}, keeps_up, every_run);
  for (const pattern addresses : all_patterns) {
    add_case(cases, make_contest<min_or_skip, float, 32>(float_min.with_wave), {addresses}, 0,
             addresses == spans ? every_run : sweep);
    if (addresses == spans) continue;
    add_case(cases, float_min, {addresses}, keeps_up, sweep);
    add_case(cases, float_add, {addresses}, keeps_up, sweep);
  }

  for (const pattern addresses : {one_address, runs, hot_cells, scattered})
    add_variations(cases, int_add, addresses);
  add_variations(cases, float_min, spans);
  add_variations(cases, float_add, spans);

  for (const std::size_t kib : {1U, 4U, 1U << 10, 8U << 10, 128U << 10}) {
    add_case(cases, int_add, {.addresses = scattered, .cells = kib * 256}, keeps_up,
             kib == 1 || kib == 8 << 10 ? every_run : sweep);
  }

  const auto in_workgroup =
      make_contest<workgroup_add, std::uint32_t, 32, wave::workgroup_memory<std::uint32_t>>();
  for (const pattern addresses : all_patterns) {
    const runs_in when = addresses == runs || addresses == scattered ? every_run : sweep;
    add_case(cases, in_workgroup, {addresses}, keeps_up, when);
    add_case(cases, make_contest<unlocked_add, std::uint32_t, 32>(in_workgroup.with_wave), {addresses}, 0,
             when);
  }
}

}  // namespace
}  // namespace bench::atomics

void add_cases(bench::suite& suite) { bench::atomics::add_all(suite); }
