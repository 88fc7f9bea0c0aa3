// Runs two threads against each other.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

namespace test {

/// Repeats `round` until it returns false or WAVE_RACE_SECONDS (0.05) have passed. True if it never did.
bool holds_in_every_round(const std::function<bool()>& round);

/// Runs both at once, from a common start.
void race(const std::function<void()>& first, const std::function<void()>& second);

/// Runs `main`, and `background` again and again until it returns.
void race_against(const std::function<void()>& background, const std::function<void()>& main);

/// Where two threads wait for each other.
class meeting_point {
 public:
  /// Each thread counts its own visits from 1.
  void arrive(std::uint32_t visit);

 private:
  alignas(64) std::atomic<std::uint32_t> arrivals_{0};
};

/// Gives up the core now and then, in case the thread that is waited for shares it.
void wait_until(const std::function<bool()>& ready);

}  // namespace test
