// A Highway loop that hands its vectors and masks to wave: a histogram of the squares of 0 to 499.
#include <wave/wave.hpp>  // before Highway, so that it gets the full register width

#include <hwy/highway.h>

#include <cstdint>
#include <iostream>
#include <vector>

namespace hn = hwy::HWY_NAMESPACE;

int main() {
  constexpr std::size_t count = 500;
  std::vector<std::uint32_t> counts(4);
  const wave::buffer bins{counts};

  const hn::ScalableTag<std::int32_t> d;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto x = hn::Iota(d, static_cast<std::int32_t>(i));
    const auto bin = hn::ShiftRight<16>(hn::Mul(x, x));
    wave::atomic_add(bins[bin], 1, hn::FirstN(d, count - i));  // lanes may share a bin
  }

  for (const std::uint32_t n : counts) std::cout << n << ' ';
  std::cout << '\n';
}
