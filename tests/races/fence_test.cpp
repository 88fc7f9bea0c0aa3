// A min that changes nothing is still a write, so a release fence before it must publish earlier stores.
//
//     data = 1                        flag -= 1, acquiring
//     release fence                   seen = data
//     old = atomic_min(flag, large)
//
// If `old` is the flag's first value, the min came first, and then `seen` must be 1.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include <wave/wave.hpp>

#include "races/race.hpp"
#include "support/doctest.hpp"

#if defined(__SANITIZE_THREAD__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wtsan"  // it cannot follow fences, but every access here is atomic
#endif

namespace {

constexpr int lanes = 8;
constexpr std::uint32_t first_value = 5;
constexpr std::uint32_t large = 9;
using flags = wave::buffer<std::uint32_t>;

struct trial {
  alignas(64) std::atomic<int> data{0};
  alignas(64) std::array<std::uint32_t, 16> flag{};
  alignas(64) std::uint32_t old = 0;
  alignas(64) int seen = 0;
};

/// Lane 0 of `no_op_min` must name cell 0.
bool publishes(wave::varying<std::uint32_t, lanes> (*no_op_min)(flags)) {
  return test::holds_in_every_round([&] {
    std::vector<trial> trials(2000);
    for (trial& each : trials) each.flag.fill(first_value);
    test::meeting_point both;
    // Delays that differ from trial to trial sweep the two threads past each other.
    const auto in_step = [&](std::uint32_t delay_stride, const auto& body) {
      std::uint32_t visit = 0;
      for (trial& each : trials) {
        both.arrive(++visit);
        for (volatile std::uint32_t delay = visit * delay_stride % 199; delay > 0;) delay = delay - 1;
        body(each);
      }
    };
    test::race(
        [&] {
          in_step(7, [&](trial& each) {
            each.data.store(1, std::memory_order_relaxed);
            std::atomic_thread_fence(std::memory_order_release);
            each.old = no_op_min(each.flag)[0];
          });
        },
        [&] {
          in_step(31, [](trial& each) {
            std::atomic_ref(each.flag[0]).fetch_sub(1, std::memory_order_acquire);
            each.seen = each.data.load(std::memory_order_relaxed);
          });
        });
    return std::ranges::none_of(trials,
                                [](const trial& each) { return each.old == first_value && each.seen == 0; });
  });
}

auto min_at(flags cells, const wave::varying<std::uint32_t, lanes>& index) {
  return wave::atomic_min(cells[index], large);
}

}  // namespace

TEST_CASE("on a scalar index") {
  CHECK(publishes([](flags cells) { return wave::atomic_min(cells[0], large, wave::mask<lanes>::full()); }));
}

TEST_CASE("on repeats") {
  CHECK(publishes([](flags cells) { return min_at(cells, 0); }));
}

TEST_CASE("on a span") {
  CHECK(publishes([](flags cells) { return min_at(cells, wave::lane_id<lanes>()); }));
}

TEST_CASE("on scattered cells") {
  CHECK(publishes([](flags cells) { return min_at(cells, wave::lane_id<lanes>() * 2); }));
}
