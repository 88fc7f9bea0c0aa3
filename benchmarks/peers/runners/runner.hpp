// The timing loop of every contender. A runner is started as `RUNNER KERNEL THREADS [FILE]`, and prints one
// word: the median ns per step, "wrong", or "n/a".
#pragma once

#include <functional>
#include <map>
#include <string>

#include "workload.hpp"

namespace peers {

struct request {
  std::string kernel;
  std::size_t threads;
  std::string file;  ///< The kernel's source or binary, for runners that load one.
};

/// A runner's `main`. Does not return: some runtimes' threads outlive their static objects.
[[noreturn]] void run(int argc, char** argv, const std::function<void(const request&)>& contender);

std::string read_file(const std::string& path);

/// Whole pages that are never freed, for contenders with no allocator of their own.
void* allocate_pages(std::size_t bytes);

/// Times `pass` on buffers from `allocate(bytes)`, called for each in their order, and prints the result.
void measure(const workload& job, const std::function<void*(std::size_t)>& allocate,
             const std::function<void(const buffers&)>& pass);

/// For contenders with no runtime of their own: each thread gets one range of the items.
using range_kernel = std::function<void(buffers memory, std::size_t begin, std::size_t end)>;
void measure_ranges(const request& asked, u32 lanes_per_subgroup, const range_kernel& kernel);

/// The whole `main` of a contender written in C++.
[[noreturn]] void run_ranges(int argc, char** argv, const std::map<std::string, range_kernel>& kernels);

}  // namespace peers
