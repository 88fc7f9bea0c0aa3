// What only an optimiser can break.
#include <array>
#include <cstdint>

#include <wave/wave.hpp>

#include "support/harness.hpp"

namespace {

template <class Narrow, class Wide, int N>
[[gnu::noinline]] void widen_where(std::uint64_t active, const Narrow* from, Wide* to) {
  const auto wide = wave::convert<Wide>(wave::varying<Narrow, N>::load(from));
  wave::select(wave::mask<N>::from_bits(active), wide, wave::varying<Wide, N>::load(to)).store(to);
}

template <class Narrow, class Wide, int N>
void check_masked_widening() {
  test::random random;
  for (const std::uint64_t active : random.masks(N)) {
    const auto from = random.any_array<Narrow, N>();
    auto to = random.any_array<Wide, N>();
    auto expected = to;
    for (std::size_t lane = 0; lane < N; ++lane) {
      if (test::is_on(active, static_cast<int>(lane))) expected[lane] = from[lane];
    }
    widen_where<Narrow, Wide, N>(active, from.data(), to.data());
    test::check_same_bits(to, expected);
  }
}

}  // namespace

TEST_CASE("part of a register is loaded, widened and selected") {
  check_masked_widening<std::uint32_t, std::uint64_t, 2>();
  check_masked_widening<std::int32_t, std::int64_t, 2>();
  check_masked_widening<std::uint16_t, std::uint32_t, 4>();
  check_masked_widening<std::uint8_t, std::uint16_t, 8>();
  check_masked_widening<std::uint8_t, std::uint64_t, 2>();
}
