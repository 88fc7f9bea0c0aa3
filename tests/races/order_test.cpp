// Message passing. Above relaxed, a thread that sees one lane's update must see those of the lanes below it,
// and the plain stores that came before the call.
#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include <wave/wave.hpp>

#include "races/race.hpp"
#include "support/doctest.hpp"

namespace {

constexpr int lanes = 16;
constexpr std::uint32_t waves = 4000;
using index_lanes = wave::varying<std::uint32_t, lanes>;
using enum std::memory_order;

/// Every wave adds 1 in each lane. The reader takes cell `flag`, which `flag_lanes` lanes name, and then cell
/// `other`, which may never lag behind it by more than `slack`.
bool passes_messages(std::memory_order order, const index_lanes& index, std::uint32_t flag,
                     std::uint32_t flag_lanes, std::uint32_t other, std::uint32_t slack) {
  const auto read_order = order == seq_cst ? seq_cst : acquire;
  return test::holds_in_every_round([&] {
    alignas(64) std::array<std::uint32_t, 64> storage{};
    const wave::buffer cells{storage};
    std::vector<std::uint32_t> messages(waves);
    bool in_order = true;
    test::race_against(
        [&] {
          const auto one_lane = wave::mask<1>::full();
          const std::uint32_t count = wave::atomic_load(cells[flag], one_lane, read_order)[0];
          in_order &= wave::atomic_load(cells[other], one_lane)[0] + slack >= count;
          if (count > 0) in_order &= messages[(count - 1) / flag_lanes] == 42;
        },
        [&] {
          for (std::uint32_t& message : messages) {
            message = 42;
            wave::atomic_add(cells[index], 1, wave::all_lanes, order);
          }
        });
    return in_order;
  });
}

/// Lanes A, B, A, B...: A is never more than one ahead.
bool alternates(std::memory_order order) {
  return passes_messages(order, (wave::lane_id<lanes>() & 1) * 32, 0, lanes / 2, 32, 1);
}

/// Lane 0 has the last cell of a cache line to itself, and the others fill whole blocks of the next.
bool ascends(std::memory_order order) {
  return passes_messages(order, wave::lane_id<lanes>() + 15, 16, 1, 15, 0);
}

}  // namespace

TEST_CASE("release on repeats") { CHECK(alternates(release)); }
TEST_CASE("acq_rel on repeats") { CHECK(alternates(acq_rel)); }
TEST_CASE("seq_cst on repeats") { CHECK(alternates(seq_cst)); }
TEST_CASE("release on a span") { CHECK(ascends(release)); }
TEST_CASE("acq_rel on a span") { CHECK(ascends(acq_rel)); }
TEST_CASE("seq_cst on a span") { CHECK(ascends(seq_cst)); }
