// Accumulators, append and dispatch, beside the locked per-lane loop on as many threads.
#include <wave/dispatch.hpp>

#include <algorithm>
#include <atomic>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "harness/suite.hpp"
#include "harness/threads.hpp"

namespace bench::kernels {
namespace {

using std::size_t;
using u32 = std::uint32_t;
constexpr auto relaxed = std::memory_order_relaxed;
constexpr u32 group_size = 16384;
constexpr u32 span_length = 16;
constexpr size_t kib = 256;  // cells
constexpr size_t mib = 1024 * kib;

enum class pattern {
  scattered,
  runs,    ///< Of one cell, 30 long on average.
  spans,   ///< Of 16 consecutive cells, from any start.
  skewed,  ///< Nine in ten go to a thousand cells.
  tiles,   ///< Each 4,096 items stay within 32 x 32 pixels of a picture 2,048 wide.
};

struct shape {
  pattern addresses;
  size_t cells;
  int threads = 2;
  size_t items = 1 << 19;
};

template <class T>
struct job {
  explicit job(const shape& asked)
      : index(asked.items), value(asked.items), table(asked.cells), threads(asked.threads) {
    std::mt19937 random;
    const auto below = [&](size_t limit) { return static_cast<u32>(random() % limit); };
    u32 start = 0;
    for (u32 i = 0; i < asked.items; ++i) {
      u32 offset = 0;
      switch (asked.addresses) {
        case pattern::scattered: start = below(asked.cells); break;
        case pattern::runs: start = below(30) == 0 ? below(asked.cells) : start; break;
        case pattern::spans:
          offset = i % span_length;
          if (offset == 0) start = below(asked.cells - span_length + 1);
          break;
        case pattern::skewed:
          start =
              below(10) == 0 ? below(asked.cells) : static_cast<u32>(below(1000) * 2654435761U % asked.cells);
          break;
        case pattern::tiles:
          if (i % 4096 == 0) start = below(asked.cells - 32 * 2048);
          offset = below(32) * 2048 + below(32);
          break;
      }
      index[i] = start + offset;
      value[i] = static_cast<T>(1 + below(16));  // so that float sums are exact in any order
    }
  }

  wave::grid grid() const {
    const size_t size = std::min<size_t>(index.size(), group_size);
    return wave::grid_for(index.size(), size, threads);
  }

  /// The baselines' loop: each thread takes one range of the items.
  void for_each_item(const auto& body) const {
    on_threads(threads, [&](int thread) {
      const auto edge = [&](int k) {
        return index.size() * static_cast<size_t>(k) / static_cast<size_t>(threads);
      };
      for (size_t i = edge(thread), end = edge(thread + 1); i < end; ++i) body(i);
    });
  }

  std::vector<u32> index;
  std::vector<T> value;
  std::vector<T> table;
  int threads;
};

void count_in_loop(job<u32>& work) {
  work.for_each_item([index = work.index.data(), table = work.table.data()](size_t i) {
    std::atomic_ref{table[index[i]]}.fetch_add(1, relaxed);
  });
}

void count_in_accumulator(job<u32>& work) {
  const wave::buffer index{work.index};
  const wave::buffer bins{work.table};
  wave::dispatch<64>(work.grid(), [=](wave::workgroup<64>& group) {
    auto& counts = group.per_thread([&] { return wave::accumulator{wave::op::add, bins}; });
    group.for_each_wave(
        [&](const wave::invocations<64>& w) { counts.apply(bins[wave::load(w.own(index))], 1, w.active); });
  });
}

void count_in_workgroups(job<u32>& work) {
  const wave::buffer index{work.index};
  const wave::buffer bins{work.table};
  wave::dispatch<64>(work.grid(), [=](wave::workgroup<64>& group) {
    const auto counts = group.shared<u32>(bins.size());
    group.for_each_wave([&](const wave::invocations<64>& w) {
      wave::atomic_add(counts[wave::load(w.own(index))], 1, w.active);
    });
    group.for_each_wave(bins.size(), [&](const wave::invocations<64>& w) {
      wave::atomic_add(bins[w.local_index], wave::load(counts[w.local_index]));
    });
  });
}

/// The groups' bins meet in an accumulator, so that only each thread's total is contended.
void count_in_workgroups_and_accumulator(job<u32>& work) {
  const wave::buffer index{work.index};
  const wave::buffer bins{work.table};
  wave::dispatch<64>(work.grid(), [=](wave::workgroup<64>& group) {
    const auto counts = group.shared<u32>(bins.size());
    auto& totals = group.per_thread([&] { return wave::accumulator{wave::op::add, bins}; });
    group.for_each_wave([&](const wave::invocations<64>& w) {
      wave::atomic_add(counts[wave::load(w.own(index))], 1, w.active);
    });
    group.for_each_wave(bins.size(), [&](const wave::invocations<64>& w) {
      totals.apply(bins[w.local_index], wave::load(counts[w.local_index]));
    });
  });
}

void add_in_loop(job<float>& work) {
  work.for_each_item([index = work.index.data(), value = work.value.data(), table = work.table.data()](
                         size_t i) { std::atomic_ref{table[index[i]]}.fetch_add(value[i], relaxed); });
}

void max_in_loop(job<float>& work) {
  work.for_each_item(
      [index = work.index.data(), value = work.value.data(), table = work.table.data()](size_t i) {
        const std::atomic_ref cell{table[index[i]]};
        for (float old = cell.load(relaxed);
             !cell.compare_exchange_weak(old, std::max(old, value[i]), relaxed);) {
        }
      });
}

template <class Op>
void floats_in_accumulator(job<float>& work) {
  const wave::buffer index{work.index};
  const wave::buffer value{work.value};
  const wave::buffer table{work.table};
  wave::dispatch<16>(work.grid(), [=](wave::workgroup<16>& group) {
    auto& held = group.per_thread([&] { return wave::accumulator{Op{}, table}; });
    group.for_each_wave([&](const wave::invocations<16>& w) {
      held.apply(table[wave::load(w.own(index))], wave::load(w.own(value)), w.active);
    });
  });
}

// For append, the table's last cell is the count.
void append_in_loop(job<u32>& work) {
  work.for_each_item(
      [index = work.index.data(), out = work.table.data(), count = &work.table.back()](size_t i) {
        if ((index[i] & 1) != 0) out[std::atomic_ref{*count}.fetch_add(1, relaxed)] = index[i];
      });
}

template <int N>
void append_in_waves(job<u32>& work) {
  const wave::buffer items{work.index};
  const wave::buffer out{work.table.data(), items.size()};
  const wave::counter count{work.table.back()};
  wave::dispatch<N>(work.grid(), [=](wave::workgroup<N>& group) {
    group.for_each_wave([&](const wave::invocations<N>& w) {
      const auto x = wave::load(w.own(items));
      wave::append(count, out, x, (x & 1) != 0);
    });
  });
}

std::string name_of(const shape& asked) {
  constexpr const char* patterns[]{"scattered", "runs", "spans", "skewed", "tiles"};
  const std::string size = asked.cells < mib ? std::to_string(asked.cells / kib) + "KiB"
                                             : std::to_string(asked.cells / mib) + "MiB";
  return std::string(patterns[static_cast<int>(asked.addresses)]) + "/" + size +
         (asked.items < group_size ? "/items=" + std::to_string(asked.items) : "") +
         "/threads=" + std::to_string(asked.threads);
}

enum class runs_in { every_run, sweep };

template <class T>
void add_case(suite& cases, const std::string& kind, void (*with_wave)(job<T>&), void (*with_loop)(job<T>&),
              const shape& asked, double goal, runs_in when = runs_in::every_run) {
  const auto prepare = [=] {
    const auto work = std::make_shared<job<T>>(asked);
    // Clearing only what was touched keeps a huge table's turns short.
    const auto reset = [work] {
      for (const u32 cell : work->index) work->table[cell] = 0;
    };
    return trial{asked.items, reset, [=] { with_wave(*work); }, [=] { with_loop(*work); },
                 [work] { return digest(work->table); }};
  };
  cases.push_back(
      {{.name = kind + "/" + name_of(asked), .goal = goal, .sweep_only = when == runs_in::sweep}, prepare});
}

void add_append(suite& cases, int lanes, void (*with_wave)(job<u32>&), int threads, double goal,
                runs_in when) {
  const auto prepare = [=] {
    constexpr size_t items = 1 << 18;
    const auto work = std::make_shared<job<u32>>(shape{pattern::scattered, items + 2, threads, items});
    const auto result = [work] {
      std::vector kept(work->table.begin(), work->table.begin() + work->table.back());
      std::ranges::sort(kept);
      return digest(kept);
    };
    return trial{items, [work] { work->table.back() = 0; }, [=] { with_wave(*work); },
                 [=] { append_in_loop(*work); }, result};
  };
  const std::string name = "append/half/N=" + std::to_string(lanes) + "/threads=" + std::to_string(threads);
  cases.push_back({{.name = name, .goal = goal, .sweep_only = when == runs_in::sweep}, prepare});
}

/// Times are per group.
void add_trivial_groups(suite& cases, u32 groups, double max_extra_ns) {
  const auto prepare = [=] {
    const auto marks = std::make_shared<std::vector<u32>>(groups);
    const auto with_wave = [=] {
      const wave::buffer out{*marks};
      wave::dispatch<16>({.groups = groups, .group_size = 16, .threads = 2}, [=](wave::workgroup<16>& group) {
        const auto one = group.shared<u32>(1);
        group.for_each_wave(
            [&](const wave::invocations<16>& w) { wave::store(one[0], group.id.x, w.active); });
        group.for_each_wave([&](const wave::invocations<16>& w) {
          wave::store(out[group.id.x], wave::load(one[0], w.active), w.active);
        });
      });
    };
    const auto with_loop = [=] {
#pragma omp parallel for num_threads(2)
      for (u32 group = 0; group < groups; ++group) (*marks)[group] = group;
    };
    return trial{groups, nullptr, with_wave, with_loop, [marks] { return digest(*marks); }};
  };
  const std::string name = "dispatch/trivial/groups=" + std::to_string(groups) + "/threads=2";
  cases.push_back({{.name = name, .baseline = "OpenMP loop", .max_extra_ns = max_extra_ns}, prepare});
}

void add_all(suite& cases) {
  using enum pattern;
  using enum runs_in;
  const auto counts = [&](const shape& asked, double goal, runs_in when) {
    add_case(cases, "accumulator/count", count_in_accumulator, count_in_loop, asked, goal, when);
  };
  const auto sums = [&](const shape& asked, double goal, runs_in when) {
    add_case(cases, "accumulator/add/f32", floats_in_accumulator<wave::op::add_t>, add_in_loop, asked, goal,
             when);
  };
  for (const int threads : {2, 1}) {
    const runs_in usual = threads == 2 ? every_run : sweep;
    const auto goal = [&](double ratio) { return threads == 2 ? ratio : 1; };
    for (const size_t bins : {256U, 1024U, 4096U}) {
      const runs_in when = bins == 1024 ? sweep : usual;
      const shape histogram{scattered, bins, threads};
      counts(histogram, goal(8), when);
      add_case(cases, "workgroup/count", count_in_workgroups, count_in_loop, histogram, goal(5), when);
      add_case(cases, "workgroup_then_accumulator/count", count_in_workgroups_and_accumulator, count_in_loop,
               histogram, goal(5), sweep);
    }
    sums({spans, mib, threads, 1 << 22}, goal(8), usual);
    counts({scattered, 128 * mib, threads}, 1, usual);

    counts({runs, 256, threads}, 1, sweep);
    counts({skewed, 32 * mib, threads}, 1, sweep);
    for (const size_t cells : {256 * kib, mib, 4 * mib, 16 * mib})
      counts({scattered, cells, threads}, 1, sweep);
    sums({scattered, 16 * kib, threads}, 1, sweep);
    sums({tiles, 16 * mib, threads}, 1, sweep);
    sums({spans, 32 * mib, threads}, 1, sweep);
    add_case(cases, "accumulator/max/f32", floats_in_accumulator<wave::op::max_t>, max_in_loop,
             {scattered, 16 * kib, threads}, 1, sweep);

    add_append(cases, 64, append_in_waves<64>, threads, goal(8), usual);
    add_append(cases, 16, append_in_waves<16>, threads, 1, sweep);
  }
  // A short job must not pay for its table's size.
  for (const size_t cells : {kib, mib, 32 * mib}) counts({scattered, cells, 1, 1024}, 0, sweep);
  add_trivial_groups(cases, 64, 50);
  add_trivial_groups(cases, 65536, 50);
}

}  // namespace
}  // namespace bench::kernels

void add_cases(bench::suite& suite) { bench::kernels::add_all(suite); }
