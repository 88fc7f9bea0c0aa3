// Printing, lowest lane first: {3, 1, 4, 1} and {1, 0, 0, 1}.
#if defined(WAVE_CORE_PRINT_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_PRINT_HPP
#undef WAVE_CORE_PRINT_HPP
#else
#define WAVE_CORE_PRINT_HPP
#endif

#include <ostream>

#include "wave/core/varying.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

template <class Lanes>
std::ostream& print(std::ostream& out, const Lanes& v) {
  const std::streamsize width = out.width(0);  // a field width applies to each lane
  for (int lane = 0; lane < Lanes::lanes; ++lane) {
    out << (lane == 0 ? "{" : ", ");
    out.width(width);
    out << +v[lane];  // 8-bit lanes are numbers, not characters
  }
  return out << '}';
}

}  // namespace detail

template <class T, int N>
std::ostream& operator<<(std::ostream& out, const varying<T, N>& v) {
  return detail::print(out, v);
}

template <int N>
std::ostream& operator<<(std::ostream& out, const mask<N>& m) {
  return detail::print(out, m);
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
