// A least-significant-digit radix sort. match finds the lanes that share a digit, and mbcnt ranks them.
#include <wave/dispatch.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include "kernels/job.hpp"

namespace {

using u32 = std::uint32_t;
constexpr int n = 16;
constexpr u32 digit_bits = 8;
constexpr u32 radix = 1 << digit_bits;

/// A stable sort by the digit at `shift`.
void sort_by_digit(wave::buffer<const u32> keys, wave::buffer<u32> out, u32 shift, int threads) {
  const wave::grid shape = wave::grid_for(keys.size(), 16384, threads);
  const auto digit_of = [=](const wave::varying<u32, n>& key) { return key >> shift & (radix - 1); };

  // Ordered by digit and then by group, so that one scan gives each group's first slot for each digit.
  std::vector<u32> table(std::size_t{radix} * shape.groups.x);
  const wave::buffer starts{table};
  const auto start_of = [=](const wave::varying<u32, n>& digit, const wave::workgroup<n>& group) {
    return starts[digit * group.groups.x + group.id.x];
  };

  wave::dispatch<n>(shape, [=](wave::workgroup<n>& group) {
    const auto counts = group.shared<u32>(radix);
    group.for_each_wave_below(keys.size(), [&](const wave::invocations<n>& w) {
      wave::atomic_add(counts[digit_of(wave::load(w.own(keys)))], 1, w.active);
    });
    group.for_each_wave(radix, [&](const wave::invocations<n>& w) {
      wave::store(start_of(w.local_index, group), wave::load(counts[w.local_index]), w.active);
    });
  });
  std::exclusive_scan(table.begin(), table.end(), table.begin(), 0U);

  wave::dispatch<n>(shape, [=](wave::workgroup<n>& group) {
    const auto next = group.shared<u32>(radix);
    group.for_each_wave(radix, [&](const wave::invocations<n>& w) {
      wave::store(next[w.local_index], wave::load(start_of(w.local_index, group), w.active));
    });
    group.for_each_wave_below(keys.size(), [&](const wave::invocations<n>& w) {
      const auto key = wave::load(w.own(keys));
      const auto digit = digit_of(key);
      const auto slot = wave::mbcnt(wave::match(digit, w.active), wave::load(next[digit]));
      wave::store(next[digit], slot + 1, w.active);  // the highest lane wins
      wave::store(out[slot], key, w.active);
    });
  });
}

void radix_sort(std::vector<u32>& keys, std::vector<u32>& spare, int threads) {
  for (u32 shift = 0; shift < 32; shift += digit_bits) {
    sort_by_digit(keys, spare, shift, threads);
    keys.swap(spare);
  }
}

void run(const example::options& chosen) {
  std::vector<u32> keys(chosen.items);
  std::ranges::generate(keys, [random = std::mt19937{}]() mutable { return static_cast<u32>(random()); });
  std::vector<u32> sorted;
  std::vector<u32> spare(keys.size());
  std::vector<u32> expected;
  example::race(
      chosen, keys.size(), [&] { radix_sort(sorted = keys, spare, chosen.threads); }, "std::sort",
      [&] { std::ranges::sort(expected = keys); }, [&] { return sorted == expected; });
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_job({.name = "radix_sort",
                           .description = "Sorts random 32-bit keys.",
                           .usual_items = 1'000'000,
                           .run = run},
                          argc, argv);
}
