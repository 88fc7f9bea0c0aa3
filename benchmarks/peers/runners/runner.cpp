#include "runner.hpp"

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <thread>

#include "harness/tool.hpp"

namespace peers {
namespace {

constexpr std::size_t page_bytes = 4096;
constexpr std::size_t most_runs = 7;
constexpr std::chrono::milliseconds time_for_runs{400};  // a slow contender gets fewer runs

}  // namespace

void run(int argc, char** argv, const std::function<void(const request&)>& contender) {
  const int status = bench::run_tool(argv[0], [&] {
    if (argc < 3 || std::atoi(argv[2]) < 1) throw std::invalid_argument{"expected KERNEL THREADS [FILE]"};
    try {
      contender({argv[1], std::stoul(argv[2]), argc > 3 ? argv[3] : ""});
    } catch (const not_applicable&) {
      std::cout << "n/a\n";
    }
    return 0;
  });
  std::cout.flush();
  std::_Exit(status);
}

std::string read_file(const std::string& path) {
  std::ifstream file{path, std::ios::binary};
  if (!file) throw std::runtime_error{"cannot read " + path};
  return {std::istreambuf_iterator<char>{file}, {}};
}

void* allocate_pages(std::size_t bytes) { return std::aligned_alloc(page_bytes, bytes); }

void measure(const workload& job, const std::function<void*(std::size_t)>& allocate,
             const std::function<void(const buffers&)>& pass) {
  const auto words = [&](std::size_t count) {
    const std::size_t pages = (count * sizeof(u32) + page_bytes - 1) / page_bytes;
    auto* start = static_cast<u32*>(allocate(pages * page_bytes));
    if (start == nullptr) throw std::bad_alloc{};
    return std::span{start, count};
  };
  const buffers memory{words(job.items()), words(job.items()), words(job.target_size()), words(job.items())};
  job.write_inputs(memory);

  using nanoseconds = std::chrono::duration<double, std::nano>;
  const auto timed_pass = [&] {
    job.clear_target(memory);
    const auto start = std::chrono::steady_clock::now();
    pass(memory);
    return nanoseconds{std::chrono::steady_clock::now() - start};
  };

  timed_pass();  // warms up, and compiles the kernel where that is left to the first run
  const bool first_was_correct = job.is_correct(memory);
  std::vector<double> ns_per_step;
  for (nanoseconds spent{}; ns_per_step.size() < most_runs && spent < time_for_runs;) {
    const nanoseconds took = timed_pass();
    ns_per_step.push_back(took.count() / static_cast<double>(job.steps()));
    spent += took;
  }
  if (first_was_correct && job.is_correct(memory)) {
    std::cout << bench::median(ns_per_step) << '\n';
  } else {
    std::cout << "wrong\n";
  }
}

void measure_ranges(const request& asked, u32 lanes_per_subgroup, const range_kernel& kernel) {
  const workload job{asked.kernel, lanes_per_subgroup};
  const auto edge = [&](std::size_t thread) {
    return job.items() / items_per_histogram_group * thread / asked.threads * items_per_histogram_group;
  };
  measure(job, allocate_pages, [&](const buffers& memory) {
    std::vector<std::jthread> others;
    for (std::size_t thread = 1; thread < asked.threads; ++thread) {
      others.emplace_back(kernel, memory, edge(thread), edge(thread + 1));
    }
    kernel(memory, 0, edge(1));
  });
}

void run_ranges(int argc, char** argv, const std::map<std::string, range_kernel>& kernels) {
  run(argc, argv, [&](const request& asked) {
    if (!kernels.contains(asked.kernel)) throw not_applicable{};
    measure_ranges(asked, subgroup_size, kernels.at(asked.kernel));
  });
}

}  // namespace peers
