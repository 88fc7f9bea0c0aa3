// The patterns of atomics.cpp at other wave sizes, and on 64-bit lanes.
#include "atomics/cases.hpp"

namespace bench::atomics {
namespace {

template <class T>
void add_densities(suite& cases, const contest<T>& sides, pattern addresses, runs_in when) {
  add_case(cases, sides, {addresses}, keeps_up, when);
  add_case(cases, sides, {.addresses = addresses, .percent_active = 10}, keeps_up, runs_in::sweep);
}

template <class Integer, class Float, int N>
void add_size(suite& cases) {
  for (const pattern addresses : all_patterns) {
    const bool has_float_row = addresses == pattern::spans || addresses == pattern::quads;
    add_densities(cases, make_contest<add, Integer, N>(), addresses,
                  has_float_row ? runs_in::sweep : runs_in::every_run);
  }
  add_densities(cases, make_contest<min, Float, N>(), pattern::spans, runs_in::every_run);
  add_densities(cases, make_contest<add, Float, N>(), pattern::spans, runs_in::every_run);
}

}  // namespace
}  // namespace bench::atomics

void add_cases(bench::suite& suite) {
  using bench::atomics::add_size;
  add_size<std::uint32_t, float, 8>(suite);
  add_size<std::uint32_t, float, 16>(suite);
  add_size<std::uint32_t, float, 64>(suite);
  add_size<std::uint64_t, double, 32>(suite);
}
