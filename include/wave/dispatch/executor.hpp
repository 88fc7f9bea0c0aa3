// Where a dispatch's threads come from.
#pragma once

#include <thread>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "wave/arch/config.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void __tsan_acquire(void*), __tsan_release(void*);

namespace wave {

namespace common_detail {

struct any_job {
  void operator()(int worker) const;
};

}  // namespace common_detail

/// run(count, job) calls job(0) to job(count - 1), once each and on any threads, and returns when all have.
/// They need not run at the same time, and never throw. An optional member concurrency() gives the count for
/// a grid that names none.
template <class E>
concept executor = requires(E& run, const common_detail::any_job& job) {
  run(1, job);
};

/// The default executor. It obeys OMP_NUM_THREADS and the rest of OpenMP's settings.
struct openmp_executor {
#ifdef _OPENMP
  WAVE_ANY_TARGET static int concurrency() { return omp_get_max_threads(); }

  // ThreadSanitizer cannot see how OpenMP hands over its arguments, starts its threads or waits for them.
  template <class Job>
  __attribute__((no_sanitize("thread"))) void operator()(int count, const Job& job) const {
    if (count == 1) return job(0);
    constexpr bool tell = common_detail::thread_sanitizer;
    [[maybe_unused]] char start = 0;
    [[maybe_unused]] char end = 0;
    if constexpr (tell) __tsan_release(&start);
#pragma omp parallel for num_threads(count) schedule(static, 1)
    for (int worker = 0; worker < count; ++worker) {
      if constexpr (tell) __tsan_acquire(&start);
      job(worker);
      if constexpr (tell) __tsan_release(&end);
    }
    if constexpr (tell) __tsan_acquire(&end);
  }
#else
  template <class Job>
  void operator()(int, const Job&) const {
    static_assert(
        sizeof(Job) == 0,
        "wave: dispatch gets its threads from OpenMP; link to the CMake target wave::dispatch, compile "
        "with -fopenmp, or pass an executor as the first argument");
  }
#endif
};

namespace common_detail {

template <class E>
WAVE_ANY_TARGET int concurrency_of(E& run) {
  if constexpr (requires { run.concurrency(); }) {
    return static_cast<int>(run.concurrency());
  } else {
    static const unsigned cores = std::thread::hardware_concurrency();  // which takes microseconds
    return static_cast<int>(cores);
  }
}

}  // namespace common_detail
}  // namespace wave
