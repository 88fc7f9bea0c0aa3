// A lock-free hash table with linear probing, which counts how often each key occurs.
#include <wave/dispatch.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <random>
#include <vector>

#include "kernels/job.hpp"

namespace {

using u32 = std::uint32_t;
constexpr int n = 32;
using lanes = wave::varying<u32, n>;

constexpr u32 no_key = 0;
constexpr std::size_t private_bytes = 8 << 20;  // for each thread's own counts

struct entry {
  u32 key = no_key;
  u32 count = 0;

  bool operator==(const entry&) const = default;
};

/// MurmurHash3's finalizer, for a key or for lanes of them.
template <class Keys>
Keys hash(Keys key) {
  key = (key ^ key >> 16) * 0x85ebca6bU;
  key = (key ^ key >> 13) * 0xc2b2ae35U;
  return key ^ key >> 16;
}

/// The slot that holds each lane's key. The table's size is a power of two, and exceeds the number of keys.
lanes find_or_insert(wave::buffer<entry> table, const lanes& key, wave::mask<n> pending) {
  const auto last = static_cast<u32>(table.size() - 1);
  lanes slot = hash(key) & last;
  while (wave::vote_any(pending)) {
    const auto owner = table[slot].field(&entry::key);
    // A key never leaves its slot, so only the lanes that see an empty one need a locked instruction.
    const lanes seen = wave::atomic_load(owner, pending);
    const auto empty = pending & (seen == no_key);
    const auto [rival, claimed, lost] = wave::atomic_compare_exchange(owner, no_key, key, empty);
    pending = pending & ~claimed & (wave::select(lost, rival, seen) != key);
    wave::where(pending, slot) = (slot + 1) & last;
  }
  return slot;
}

void count_keys(wave::buffer<const u32> keys, wave::buffer<entry> table, int threads) {
  wave::dispatch<n>(wave::grid_for(keys.size(), 1024, threads), [=](wave::workgroup<n>& group) {
    auto& counts =
        group.per_thread([&] { return wave::accumulator_of<u32>(wave::op::add, table, private_bytes); });
    group.for_each_wave_below(keys.size(), [&](const wave::invocations<n>& w) {
      const lanes slot = find_or_insert(table, wave::load(w.own(keys)), w.active);
      counts.apply(table[slot].field(&entry::count), 1, w.active);
    });
  });
}

void count_keys_serially(const std::vector<u32>& keys, std::vector<entry>& table) {
  const std::size_t last = table.size() - 1;
  for (const u32 key : keys) {
    std::size_t slot = hash(key) & last;
    while (table[slot].key != key && table[slot].key != no_key) slot = (slot + 1) & last;
    table[slot] = {key, table[slot].count + 1};
  }
}

/// Which of two keys gets a slot depends on who comes first.
std::vector<entry>& in_key_order(std::vector<entry>& table) {
  std::ranges::sort(table, {}, &entry::key);
  return table;
}

void run(const example::options& chosen) {
  const u32 most_keys = chosen.items / 8 + 1;
  std::vector<u32> keys(chosen.items);
  std::ranges::generate(keys, [&, random = std::mt19937{}]() mutable {
    return std::uniform_int_distribution<u32>{1, most_keys}(random);
  });
  const std::size_t slots = std::bit_ceil(2 * most_keys);
  std::vector<entry> table;
  std::vector<entry> expected;
  const auto with_wave = [&] {
    table.assign(slots, {});
    count_keys(keys, table, chosen.threads);
  };
  const auto serially = [&] {
    expected.assign(slots, {});
    count_keys_serially(keys, expected);
  };
  example::race(chosen, keys.size(), with_wave, "a serial table", serially,
                [&] { return in_key_order(table) == in_key_order(expected); });
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_job({.name = "hash_table",
                           .description = "Counts random keys, which occur eight times on average.",
                           .usual_items = 1'000'000,
                           .run = run},
                          argc, argv);
}
