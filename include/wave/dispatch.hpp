// dispatch: runs a kernel on a grid of workgroups, on every core. Link to wave::dispatch, or use -fopenmp.
#if defined(WAVE_DISPATCH_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_DISPATCH_HPP
#undef WAVE_DISPATCH_HPP
#else
#define WAVE_DISPATCH_HPP
#endif

#include "wave/wave.hpp"

#include <atomic>
#include <concepts>
#include <cstdint>
#include <exception>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"  // as in wave.hpp

#include "wave/dispatch/executor.hpp"
#include "wave/dispatch/workgroup.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

/// What the threads of one dispatch share.
struct group_runner {
  group_runner(const grid& asked, int lanes, int most_threads)
      : shape(asked),
        local_ids(asked.group_size, static_cast<std::size_t>(lanes)),
        total(volume(asked.groups)),
        threads(static_cast<int>(HWY_MIN(static_cast<std::uint64_t>(most_threads), total))) {
    const std::uint64_t most = HWY_MIN(total, std::uint64_t{UINT32_MAX});  // so that `next` cannot wrap
    chunk = HWY_MIN(asked.groups_per_chunk != 0 ? asked.groups_per_chunk : usual_chunk(), most);
  }

  /// Many chunks even out the threads, but each claim moves a cache line, which a few tiny groups cannot
  /// repay.
  std::uint64_t usual_chunk() const {
    constexpr std::uint64_t invocations_worth_a_claim = 1024;
    const std::uint64_t share = total / static_cast<std::uint64_t>(threads);
    const std::uint64_t least = HWY_MIN(invocations_worth_a_claim / volume(shape.group_size), share / 4);
    return HWY_MAX(HWY_MAX(share / 32, least), 1);
  }

  ~group_runner() {}

  template <int N, class Kernel>
  WAVE_OUTLINE void work(int thread, const Kernel& kernel) {
#ifdef __cpp_exceptions
    try {
      run_groups<N>(thread, kernel);
    } catch (...) {
      if (!failed.exchange(true)) error = std::current_exception();
    }
#else
    run_groups<N>(thread, kernel);
#endif
  }

  template <int N, class Kernel>
  WAVE_INLINE void run_groups(int thread, const Kernel& kernel) {
    constexpr auto relaxed = std::memory_order_relaxed;
    const extent groups = shape.groups;
    workgroup<N> group(shape, local_ids, thread, threads);
    for (std::uint64_t index = 0; (index = next.fetch_add(chunk, relaxed)) < total;) {
      const std::uint64_t row = index / groups.x;
      xyz<std::uint32_t> id{static_cast<std::uint32_t>(index % groups.x),
                            static_cast<std::uint32_t>(row % groups.y),
                            static_cast<std::uint32_t>(row / groups.y)};
      for (const std::uint64_t end = HWY_MIN(index + chunk, total); index < end; ++index) {
        if (failed.load(relaxed)) return;
        group.id = id;
        group.index = index;
        kernel(group);
        group.scratch_.reset();
        if (++id.x < groups.x) continue;
        id = id.y + 1 < groups.y ? xyz<std::uint32_t>{0, id.y + 1, id.z} : xyz<std::uint32_t>{0, 0, id.z + 1};
      }
    }
  }

  const grid shape;
  const local_id_table local_ids;
  const std::uint64_t total;
  const int threads;
  std::uint64_t chunk;
  std::atomic<bool> failed{false};
  std::exception_ptr error;
  alignas(64) std::atomic<std::uint64_t> next{0};
};

}  // namespace detail

/// Calls kernel(workgroup<N>&) once for each group of the grid, on the threads of `run`, and returns when all
/// are done. Threads claim ascending chunks of groups, and run a chunk's groups in ascending order.
///
/// Throws std::invalid_argument for an impossible grid, before any group runs. If a kernel throws, no more
/// groups start, and the first exception reaches the caller once the running ones have ended.
template <int N = native_lanes, executor Executor, class Kernel>
void dispatch(Executor&& run, const grid& shape, const Kernel& kernel) {
  constexpr bool is_kernel = std::invocable<const Kernel&, workgroup<N>&>;
  static_assert(
      is_kernel,
      "wave: the kernel of dispatch<N> must take a wave::workgroup<N>& with the same N, and cannot be a "
      "mutable lambda");
  if constexpr (is_kernel) {
    detail::check_grid(shape);
    if (detail::volume(shape.groups) == 0) return;
    const int threads = shape.threads != 0 ? shape.threads : detail::concurrency_of(run);
    detail::group_runner runner(shape, N, HWY_MAX(threads, 1));
    const auto job = [&](int thread) HWY_ATTR { runner.work<N>(thread, kernel); };
    run(runner.threads, job);
    if (runner.error) std::rethrow_exception(runner.error);
  }
}

/// The same on OpenMP's threads.
///
///     wave::dispatch<32>(wave::grid_for(n, 256), [&](wave::workgroup<32>& group) {
///       group.for_each_wave([&](const wave::invocations<32>& w) { wave::store(w.own(out), 1); });
///     });
template <int N = native_lanes, class Kernel>
void dispatch(const grid& shape, const Kernel& kernel) {
  dispatch<N>(openmp_executor{}, shape, kernel);
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#pragma GCC diagnostic pop

#endif
