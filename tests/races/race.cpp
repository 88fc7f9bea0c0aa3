#include "races/race.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

namespace test {

bool holds_in_every_round(const std::function<bool()>& round) {
  const char* wanted = std::getenv("WAVE_RACE_SECONDS");
  const std::chrono::duration<double> allowed{wanted != nullptr ? std::strtod(wanted, nullptr) : 0.05};
  const auto start = std::chrono::steady_clock::now();
  while (round()) {
    if (std::chrono::steady_clock::now() - start > allowed) return true;
  }
  return false;
}

void race(const std::function<void()>& first, const std::function<void()>& second) {
  meeting_point start;
  const std::jthread other([&] {
    start.arrive(1);
    second();
  });
  start.arrive(1);
  first();
}

void race_against(const std::function<void()>& background, const std::function<void()>& main) {
  std::atomic<bool> finished{false};
  race(
      [&] {
        main();
        finished.store(true, std::memory_order_relaxed);
      },
      [&] {
        while (!finished.load(std::memory_order_relaxed)) background();
      });
}

void meeting_point::arrive(std::uint32_t visit) {
  arrivals_.fetch_add(1);
  wait_until([&] { return arrivals_.load() >= 2 * visit; });
}

void wait_until(const std::function<bool()>& ready) {
  for (unsigned spins = 1; !ready(); ++spins) {
    if (spins % 1024 == 0) std::this_thread::yield();
  }
}

}  // namespace test
