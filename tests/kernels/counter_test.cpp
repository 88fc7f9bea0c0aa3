#include <wave/wave.hpp>

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

#include "support/harness.hpp"

namespace {

using std::uint32_t;

template <int N>
void check_steps() {
  for (const uint32_t start : {0U, 7U, 0xFFFFFFFEU}) {
    for (const std::uint64_t active : test::random().masks(N)) {
      INFO("N = ", N, ", start ", start, ", mask ", active);
      uint32_t count = start;
      uint32_t model = start;
      const wave::counter c{count};
      std::array<uint32_t, static_cast<std::size_t>(N)> expected{};

      for (std::size_t i = 0; i < N; ++i)
        expected[i] = test::is_on(active, static_cast<int>(i)) ? model-- - 1 : 0;
      test::check_same_bits(c.decrement(wave::mask<N>::from_bits(active)).to_array(), expected);
      CHECK(c.read() == model);

      model = count = start;
      for (std::size_t i = 0; i < N; ++i)
        expected[i] = test::is_on(active, static_cast<int>(i)) ? model++ : 0;
      test::check_same_bits(c.increment(wave::mask<N>::from_bits(active)).to_array(), expected);
      CHECK(count == model);
    }
  }
}

}  // namespace

TEST_CASE("increment returns the old count and decrement the new") {
  check_steps<1>();
  check_steps<8>();
  check_steps<64>();
}

TEST_CASE("a counter takes every kind of mask, and other atomics") {
  namespace hn = hwy::HWY_NAMESPACE;
  uint32_t count = 10;
  const wave::counter c{count};
  CHECK(hn::GetLane(c.increment(hn::FirstN(hn::ScalableTag<uint32_t>(), 1))) == 10);
  CHECK(c.increment(wave::lane_bits<4>(0b1010), std::memory_order_acq_rel)[3] == 12);
  CHECK(wave::atomic_add(c.cell(), 5, wave::mask<4>::full())[3] == 28);
  CHECK(c.read(std::memory_order_acquire) == 33);
}

TEST_CASE("threads draw each ticket once") {
  constexpr std::size_t each = 3 * 20000;
  uint32_t count = 0;
  std::vector<uint32_t> tickets(4 * each);
  {
    std::array<std::jthread, 4> threads;
    for (std::size_t t = 0; t < threads.size(); ++t) {
      threads[t] = std::jthread([&, t] {
        const auto three = wave::mask<8>::first(3);
        for (std::size_t i = 0; i < each; i += 3)
          wave::counter{count}.increment(three).store(&tickets[t * each + i], three);
      });
    }
  }
  std::vector<uint32_t> times_drawn(tickets.size());
  for (const uint32_t ticket : tickets) ++times_drawn.at(ticket);
  CHECK(std::ranges::count(times_drawn, 1U) == count);
  CHECK(count == tickets.size());
}
