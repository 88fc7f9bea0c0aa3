// A loop that waits on atomic_load must see another thread's store, whatever the optimiser does.
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

#include <wave/wave.hpp>

#include "races/race.hpp"
#include "support/doctest.hpp"

namespace {

/// `name(cells)` gives the ref to wait on.
bool sees_the_store(const auto& name) {
  std::array<std::uint32_t, 8> storage{};
  bool seen = false;
  test::race(
      [&] {
        // Enough turns for many seconds. A clock in the loop would keep the compiler from hoisting the read.
        const auto ref = name(wave::buffer{storage});
        std::uint32_t value = 0;
        for (std::uint64_t turns = std::uint64_t{1} << 34; turns > 0 && value == 0; --turns) {
          value = wave::atomic_load(ref, wave::mask<4>::first(1))[0];
        }
        seen = value != 0;
      },
      [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        std::atomic_ref(storage[0]).store(1, std::memory_order_relaxed);
      });
  return seen;
}

bool always_sees_the_store(const auto& name) {
  return test::holds_in_every_round([&] { return sees_the_store(name); });
}

}  // namespace

TEST_CASE("through a scalar index") {
  CHECK(always_sees_the_store([](auto cells) { return cells[0]; }));
}

TEST_CASE("through a run") {
  CHECK(always_sees_the_store([](auto cells) { return cells.template run<4>(0); }));
}
