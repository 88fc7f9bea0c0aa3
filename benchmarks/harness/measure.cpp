#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

#include "tool.hpp"

namespace bench {
namespace {

double seconds_for(const std::function<void()>& pass, long count) {
  const auto start = std::chrono::steady_clock::now();
  for (long i = 0; i < count; ++i) pass();
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

// One of a trial's two ways.
class side {
 public:
  side(const trial& job, const std::function<void()>& pass) : job_{job}, pass_{pass} {}

  std::uint64_t result() const {
    seconds_per_pass();
    return job_.result();
  }

  void calibrate(double turn_seconds) {
    const double pass_seconds = seconds_for([this] { seconds_per_pass(); }, 1);
    passes_ = std::max(1L, std::lround(turn_seconds / pass_seconds));
  }

  double seconds_per_pass() const {
    if (!job_.reset) return seconds_for(pass_, passes_) / static_cast<double>(passes_);
    double total = 0;
    for (long i = 0; i < passes_; ++i) {
      job_.reset();
      total += seconds_for(pass_, 1);
    }
    return total / static_cast<double>(passes_);
  }

 private:
  const trial& job_;
  const std::function<void()>& pass_;
  long passes_ = 1;
};

}  // namespace

measurement measure(benchmark::State& state, const trial& job, double seconds) {
  side wave{job, job.wave};
  side baseline{job, job.baseline};

  // wave goes first, so that it cannot pass on what the baseline left in memory.
  const std::uint64_t wave_result = wave.result();
  if (wave_result != baseline.result()) {
    state.SkipWithError("wave's result differs from the baseline's");
    return {};
  }
  wave.calibrate(seconds / (2 * rounds));
  baseline.calibrate(seconds / (2 * rounds));

  std::vector<double> wave_seconds;
  std::vector<double> baseline_seconds;
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    wave_seconds.push_back(wave.seconds_per_pass());
    baseline_seconds.push_back(baseline.seconds_per_pass());
    ratios.push_back(baseline_seconds.back() / wave_seconds.back());
    state.SetIterationTime(wave_seconds.back());
  }

  const double to_ns_per_lane = 1e9 / static_cast<double>(job.lanes);
  const measurement result{.wave_ns = median(wave_seconds) * to_ns_per_lane,
                           .baseline_ns = median(baseline_seconds) * to_ns_per_lane,
                           .ratio = median(ratios),
                           .correct = true};
  state.counters["ns_per_lane"] = result.wave_ns;
  state.counters["baseline_ns_per_lane"] = result.baseline_ns;
  state.counters["speedup"] = result.ratio;
  return result;
}

}  // namespace bench
