#include <wave/dispatch.hpp>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <vector>

#include "support/harness.hpp"

struct tbb_executor {
  static int concurrency() { return tbb::this_task_arena::max_concurrency(); }
  void operator()(int count, const auto& job) const { tbb::parallel_for(0, count, job); }
};

// ThreadSanitizer cannot see the synchronisation inside a packaged oneTBB.
TEST_CASE("dispatch runs on oneTBB, within the caller's arena" *
          doctest::skip(wave::common_detail::thread_sanitizer)) {
  std::vector<int> visits(100000);
  const wave::buffer cells{visits};
  std::atomic<int> threads{0};
  const auto kernel = [&](wave::workgroup<8>& group) {
    threads = group.thread_count;
    group.for_each_wave([&](const wave::invocations<8>& w) {
      wave::store(cells[w.global_id.x], wave::load(cells[w.global_id.x]) + 1);
    });
  };
  const wave::grid shape{.groups = wave::groups_for(visits.size(), 60), .group_size = 60};

  wave::dispatch<8>(tbb_executor{}, shape, kernel);
  CHECK(threads == tbb_executor::concurrency());
  tbb::task_arena(1).execute([&] { wave::dispatch<8>(tbb_executor{}, shape, kernel); });
  CHECK(threads == 1);
  CHECK(std::ranges::count(visits, 2) == std::ssize(visits));
}
