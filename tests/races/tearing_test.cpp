// One thread keeps storing 64-bit values whose halves are equal. No read may return halves that differ.
#include <array>
#include <atomic>
#include <cstdint>

#include <wave/wave.hpp>

#include "races/race.hpp"
#include "support/doctest.hpp"

namespace {

using values = wave::varying<std::uint64_t, 8>;

bool never_tears(values (*read)(wave::buffer<std::uint64_t>)) {
  return test::holds_in_every_round([&] {
    std::array<std::uint64_t, 16> cells{};
    std::uint64_t next = 0;
    bool whole = true;
    test::race_against(
        [&] {
          next += 0x100000001;
          for (std::uint64_t& cell : cells) std::atomic_ref(cell).store(next, std::memory_order_relaxed);
        },
        [&] {
          for (int i = 0; i < 2000; ++i) {
            for (const std::uint64_t seen : read(cells).to_array())
              whole &= seen >> 32 == (seen & UINT32_MAX);
          }
        });
    return whole;
  });
}

}  // namespace

TEST_CASE("atomic_load") {
  CHECK(never_tears([](auto cells) { return wave::atomic_load(cells[wave::lane_id<8>()]); }));
}

TEST_CASE("a max that changes nothing, on a span") {
  CHECK(never_tears([](auto cells) { return wave::atomic_max(cells.template run<8>(1), 0); }));
}

TEST_CASE("a max that changes nothing, on scattered cells") {
  CHECK(never_tears([](auto cells) { return wave::atomic_max(cells[wave::lane_id<8>() * 2], 0); }));
}
