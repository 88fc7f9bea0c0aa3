// Races that are the user's fault, which ThreadSanitizer must still report: user_race
// workgroup|store|relaxed.
#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>
#include <thread>

#include <wave/wave.hpp>

int main(int argc, char** argv) {
  const std::string_view fault = argc > 1 ? argv[1] : "";
  std::array<std::uint32_t, 8> cells{};
  int message = 0;
  const auto lane = wave::lane_id<8>();
  const auto work = [&](bool sends) {
    if (fault == "workgroup") {
      wave::atomic_add(wave::workgroup_memory{cells}[lane], 1);
    } else if (fault == "store") {
      wave::store(wave::buffer{cells}[lane], lane, lane > 0);
    } else if (sends) {
      message = 1;
      wave::atomic_add(wave::buffer{cells}[lane], 1);  // publishes nothing without release
    } else {
      while (std::atomic_ref(cells[0]).load(std::memory_order_acquire) == 0) std::this_thread::yield();
      ++message;
    }
  };
  const std::jthread first(work, true);
  const std::jthread second(work, false);
}
