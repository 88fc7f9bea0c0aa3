// What a family of benchmarks needs. A family is one file in benchmarks/ that defines `add_cases`. It is
// compiled once per instruction set, with ordinary -march flags, into a module that wave-bench loads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bench {

/// How a case appears in the table.
struct label {
  std::string name;               ///< Parts joined by '/', general first: "add/runs/u32/N=32".
  std::string baseline = "loop";  ///< What wave is compared with.
  double goal = 0;                ///< Least speed-up over the baseline; 0 for none.
  double max_extra_ns = 0;        ///< Most that wave may add to the baseline's time per lane; 0 for none.
  bool sweep_only = false;        ///< Runs only with --sweep.
};

/// One job done in two ways. A pass should take between 10 microseconds and a few milliseconds.
struct trial {
  std::size_t lanes;                      ///< Lanes, or other items, that one pass handles.
  std::function<void()> reset = nullptr;  ///< Restores the starting state before each pass. Not timed.
  std::function<void()> wave;
  std::function<void()> baseline;
  std::function<std::uint64_t()> result;  ///< A `digest` of what a pass wrote. Both ways must give the same.
};

struct test_case {
  bench::label label;
  std::function<trial()> prepare;  ///< Makes the inputs; called only if the case is selected.
};

using suite = std::vector<test_case>;

/// Hashes the bytes of contiguous ranges.
template <class... Ranges>
std::uint64_t digest(const Ranges&... ranges) {
  std::uint64_t hash = 0;
  for (const std::span<const std::byte> bytes :
       {std::span<const std::byte>{std::as_bytes(std::span{ranges})}...}) {
    const std::string_view text{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    hash = hash * 31 + std::hash<std::string_view>{}(text);
  }
  return hash;
}

}  // namespace bench

extern "C" [[gnu::visibility("default")]] void add_cases(bench::suite& suite);
