#include <wave/dispatch.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <stdexcept>
#include <thread>
#include <vector>

#include "support/harness.hpp"

namespace {

using std::uint32_t;
using group8 = wave::workgroup<8>;
using wave8 = wave::invocations<8>;

const auto on_new_threads = [](int count, const auto& job) {
  std::vector<std::jthread> threads;
  threads.reserve(static_cast<std::size_t>(count));
  for (int worker = 0; worker < count; ++worker) threads.emplace_back(job, worker);
};

/// global_id, local_id, local_index, wave_index, group id, group index, first_index.
using record = std::array<uint32_t, 13>;

std::vector<record> expected_ids(const wave::grid& shape, uint32_t lanes) {
  const wave::extent size = shape.group_size;
  const wave::extent groups = shape.groups;
  const uint32_t invocations = size.x * size.y * size.z;
  std::vector<record> all;
  for (uint32_t g = 0; g < groups.x * groups.y * groups.z; ++g) {
    const uint32_t gx = g % groups.x, gy = g / groups.x % groups.y, gz = g / groups.x / groups.y;
    for (uint32_t i = 0; i < invocations || i % lanes != 0; ++i) {
      const uint32_t x = i % size.x, y = i / size.x % size.y, z = i / size.x / size.y;
      all.push_back({gx * size.x + x, gy * size.y + y, gz * size.z + z, x, y, z, i, i / lanes, gx, gy, gz, g,
                     g * invocations + i - i % lanes});
      if (i >= invocations) std::fill_n(all.back().begin(), 7, ~0U);
    }
  }
  return all;
}

template <int N>
void check_ids(const wave::grid& shape) {
  const auto expected = expected_ids(shape, N);
  std::vector<record> actual(expected.size());
  std::atomic<std::size_t> lanes_run{0};
  std::atomic<int> wrong_masks{0};
  wave::dispatch<N>(shape, [&](wave::workgroup<N>& group) {
    std::size_t next = group.index * group.wave_count * N;  // so waves out of order show too
    group.for_each_wave([&](const wave::invocations<N>& w) {
      lanes_run += N;
      for (int i = 0; i < N; ++i) {
        wrong_masks += w.active[i] != (w.local_index[i] != ~0U);
        actual[next++] = {w.global_id.x[i],
                          w.global_id.y[i],
                          w.global_id.z[i],
                          w.local_id.x[i],
                          w.local_id.y[i],
                          w.local_id.z[i],
                          w.local_index[i],
                          w.wave_index,
                          group.id.x,
                          group.id.y,
                          group.id.z,
                          static_cast<uint32_t>(group.index),
                          static_cast<uint32_t>(w.first_index)};
      }
    });
  });
  CHECK(lanes_run == expected.size());
  CHECK(wrong_masks == 0);
  CHECK(std::ranges::mismatch(actual, expected).in1 - actual.begin() == std::ssize(actual));
}

}  // namespace

TEST_CASE("every invocation runs once, with the ids of a compute shader") {
  const wave::grid shapes[]{{},
                            {.groups = 5, .group_size = 64},
                            {.groups = 300, .group_size = 3, .threads = 3},
                            {.groups = {4, 3}, .group_size = 37, .threads = 64},
                            {.groups = {3, 5}, .group_size = {16, 4}, .threads = 1},
                            {.groups = {3, 4, 5}, .group_size = {5, 3, 2}, .groups_per_chunk = 7},
                            {.groups = {1, 1, 9}, .group_size = {1, 1, 11}, .groups_per_chunk = ~0ULL}};
  for (const wave::grid& shape : shapes) {
    CAPTURE(&shape - shapes);
    check_ids<4>(shape);
    check_ids<32>(shape);
  }
}

TEST_CASE("shared and per-lane memory start as zeros, last across barriers, and are reused") {
  constexpr uint32_t size = 1001;
  constexpr uint32_t groups = 40;
  std::vector<uint32_t> reversed(groups * size);
  std::vector<const void*> places(groups);
  const wave::buffer out{reversed};
  wave::dispatch<8>({.groups = groups, .group_size = size, .threads = 3}, [&](group8& group) {
    const auto tile = group.shared<uint32_t>(size);
    const auto own = group.per_lane<uint32_t>();
    const auto odd = group.per_lane<bool>();
    places[group.index] = tile.data();
    group.for_each_wave([&](const wave8& w) {
      own[w] += w.global_id.x;
      odd[w] ^= (w.local_index & 1) != 0;
      wave::atomic_add(tile[w.local_index], w.global_id.x);
    });
    group.shared<double>(group.index * 1000);  // growing must not move what is in use
    group.for_each_wave([&](const wave8& w) {
      wave::store(out[own[w]], wave::load(tile[size - 1 - w.local_index], odd[w]), w.active);
    });
  });
  std::vector<uint32_t> expected(reversed.size());
  for (uint32_t i = 0; i < expected.size(); ++i)
    expected[i] = i % size % 2 * (i - i % size + size - 1 - i % size);
  test::check_same_bits(reversed, expected);

  wave::dispatch<8>({.groups = groups, .threads = 1}, [&](group8& group) {
    places[group.index] = group.shared<float>(3000).data();
    group.shared<float>(5000);
  });
  CHECK(std::ranges::count(places, places.back()) >= groups - 1);
}

TEST_CASE("for_each_wave can run only the first invocations, up to the largest group") {
  wave::dispatch<8>({.group_size = {1024, 1024}}, [](group8& group) {
    for (const long count : {-1L, 0L, 8L, 13L, 1L << 40}) {
      long lanes = 0;
      group.for_each_wave(count, [&](const wave8& w) { lanes += __builtin_popcountll(w.active.bits()); });
      CHECK(lanes == std::clamp(count, 0L, 1L << 20));
    }
  });
}

TEST_CASE("for_each_wave_below stops at the end of the data, and own leaves inactive lanes out") {
  for (const int count : {-1, 0, 1, 8, 13, 14, 38, 39, 1000}) {
    CAPTURE(count);
    std::vector<int> visits(45);
    const wave::buffer cells{visits};
    wave::dispatch<8>(wave::grid_for(30, 13), [&](group8& group) {
      group.for_each_wave_below(
          count, [&](const wave8& w) { wave::store(w.own(cells), wave::load(w.own(cells)) + 1); });
    });
    for (int i = 0; i < 45; ++i) CHECK(cells.data()[i] == (i < std::min(count, 39) ? 1 : 0));
  }
}

TEST_CASE("groups start in ascending order, so one may wait for the one before") {
  std::atomic<std::uint64_t> turn{0};
  wave::dispatch<8>(on_new_threads, {.groups = {10, 10}, .threads = 4}, [&](group8& group) {
    while (turn != group.index) std::this_thread::yield();
    ++turn;
  });
  CHECK(turn == 100);
}

TEST_CASE("per_thread makes one object per thread and lambda, and destroys it before dispatch returns") {
  std::array<uint32_t, 8> cells{};
  const wave::buffer table{cells};
  std::array<std::atomic<int>, 3> made{};
  std::atomic<int> mixed_up{0};
  wave::dispatch<8>(on_new_threads, {.groups = 1000, .group_size = 8, .threads = 3}, [&](group8& group) {
    auto& counts = group.per_thread([&] {
      ++made.at(static_cast<std::size_t>(group.thread_index));
      return wave::accumulator{wave::op::add, table};
    });
    const int& first = group.per_thread([&] { return group.thread_index; });
    const int& second = group.per_thread([&] { return group.thread_count; });
    mixed_up += first != group.thread_index || second != 3;
    group.for_each_wave([&](const wave8& w) { counts.apply(table[w.local_index], 1); });
  });
  CHECK(std::ranges::count(cells, 1000U) == 8);
  CHECK(mixed_up == 0);
  for (const auto& count : made) CHECK(count <= 1);
}

TEST_CASE("an executor that names no concurrency gets a job for each core") {
  int jobs = 0;
  const auto in_turn = [&](int count, const auto& job) {
    for (jobs = 0; jobs < count; ++jobs) job(jobs);
  };
  std::vector<std::uint32_t> storage(std::size_t{1} << 16);
  wave::dispatch<16>(in_turn, wave::grid_for(storage.size(), 16), [&](wave::workgroup<16>& group) {
    group.for_each_wave([&](const auto& w) { wave::store(w.own(wave::buffer{storage}), 1); });
  });
  CHECK(jobs == static_cast<int>(std::thread::hardware_concurrency()));
  CHECK(storage == std::vector<std::uint32_t>(storage.size(), 1));
}

TEST_CASE("an empty grid does nothing") {
  for (const wave::extent groups : {wave::extent{0}, wave::extent{~0U, 0}, wave::extent{7, 7, 0}}) {
    wave::dispatch<8>({.groups = groups, .group_size = 64}, [](group8&) { FAIL_CHECK("a group ran"); });
  }
}

TEST_CASE("groups_for rounds up") {
  constexpr wave::extent groups = wave::groups_for({1920, 1080}, {16, 16});
  CHECK((groups.x == 120 && groups.y == 68 && groups.z == 1));
  CHECK(wave::groups_for(~0U, 256).x == 1U << 24);
  CHECK(wave::groups_for(0, 256).x == 0);
}

#ifdef __cpp_exceptions
TEST_CASE("an impossible grid or shared size throws before any work") {
  const auto run = [](const wave::grid& shape, std::size_t shared = 0) {
    wave::dispatch<8>(shape, [&](group8& group) {
      group.shared<float>(shared);
      FAIL_CHECK("a group ran");
    });
  };
  CHECK_THROWS_WITH_AS(run({.groups = -2}), "wave: a grid's sizes must be from 0 to 4294967295, not -2",
                       std::invalid_argument);
  CHECK_THROWS_AS(run({.groups = {1, 1ULL << 32}}), std::invalid_argument);
  CHECK_THROWS_AS(wave::groups_for(5, {1, 0}), std::invalid_argument);
  const wave::grid impossible[]{{.group_size = {8, 0}},
                                {.group_size = {1024, 1025}},
                                {.group_size = {1U << 31, 1U << 31, 4}},
                                {.groups = {1, 1 << 24}, .group_size = {1, 256}},
                                {.groups = {~0U, ~0U, ~0U}},
                                {.threads = -1},
                                {.threads = wave::max_threads + 1}};
  for (const wave::grid& shape : impossible) CHECK_THROWS_AS(run(shape), std::invalid_argument);
  for (const std::size_t count : {wave::max_group_bytes / 4 + 1, SIZE_MAX / 4 + 2, SIZE_MAX}) {
    CHECK_THROWS_AS(run({.groups = 100}, count), std::invalid_argument);
  }
}

TEST_CASE("a kernel's exception stops the dispatch and reaches the caller") {
  const auto kernel = [](group8& group) {
    group.for_each_wave([&](const wave8&) {
      if (group.index == 5) throw std::range_error("group 5");
    });
  };
  const wave::grid endless{.groups = {~0U, 1 << 20}, .threads = 4};
  CHECK_THROWS_WITH_AS(wave::dispatch<8>(endless, kernel), "group 5", std::range_error);
  CHECK_THROWS_WITH_AS(wave::dispatch<8>(on_new_threads, endless, kernel), "group 5", std::range_error);
}
#endif

TEST_CASE("a kernel can dispatch") {
  std::atomic<int> inner_groups{0};
  wave::dispatch<8>({.groups = 6, .threads = 2}, [&](group8&) {
    wave::dispatch<8>({.groups = 7, .threads = 2}, [&](group8&) { ++inner_groups; });
  });
  CHECK(inner_groups == 42);
}

// LLVM 14's OpenMP runtime leaks a few blocks of its own.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:libomp.so"; }
