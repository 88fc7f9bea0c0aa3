// Each of the engine's paths hammers a few cells beside a thread that uses std::atomic_ref on them.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include <wave/wave.hpp>

#include "races/race.hpp"
#include "support/doctest.hpp"

namespace {

constexpr int lanes = 16;
constexpr int waves = 400;
constexpr std::size_t cell_count = 64;
using index_lanes = wave::varying<std::uint32_t, lanes>;
using pattern = std::array<std::uint32_t, lanes>;

constexpr pattern one_address{};
constexpr pattern runs{3, 3, 3, 3, 3, 3, 3, 9, 9, 9, 9, 9, 9, 9, 9, 9};
constexpr pattern repeats{5, 2, 5, 2, 5, 5, 2, 5, 2, 2, 5, 2, 5, 2, 5, 2};
constexpr pattern span{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
constexpr pattern aligned_span{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
constexpr pattern quads{0, 1, 32, 33, 2, 3, 34, 35, 4, 5, 36, 37, 6, 7, 38, 39};
constexpr pattern scattered{7, 40, 21, 2, 63, 11, 30, 55, 17, 0, 48, 26, 36, 13, 59, 44};

/// One update of one cell.
struct step {
  std::uint32_t cell;
  std::uint64_t before;
  std::uint64_t after;
};

/// Whether each cell's steps join into one chain from 0 to its last value. Values never repeat, so a lost
/// update or a ticket handed out twice makes the chain fork.
bool form_chains(std::vector<step> steps, const std::vector<std::uint64_t>& last) {
  const auto by_start = [](const step& s) { return std::pair{s.cell, s.before}; };
  std::erase_if(steps, [](const step& s) { return s.before == s.after; });
  std::ranges::sort(steps, {}, by_start);
  std::size_t joined = 0;
  for (std::uint32_t cell = 0; cell < last.size(); ++cell) {
    for (std::uint64_t value = 0; value != last[cell]; ++joined) {
      const auto next = std::ranges::lower_bound(steps, std::pair{cell, value}, {}, by_start);
      if (next == steps.end() || by_start(*next) != std::pair{cell, value} || joined == steps.size())
        return false;
      value = next->after;
    }
  }
  return joined == steps.size();
}

/// `call(cells, index, operand)` is the wave's atomic, and `rule(old, operand)` what it should leave in a
/// cell. Operands rise, and no two are the same.
template <class T>
bool loses_nothing(const pattern& cells_of_lanes,
                   wave::varying<T, lanes> (*call)(wave::buffer<T>, const index_lanes&,
                                                   const wave::varying<T, lanes>&),
                   T (*rule)(T, T)) {
  return test::holds_in_every_round([&] {
    alignas(64) std::array<T, cell_count> cells{};
    std::array<std::vector<step>, 2> logs;
    const auto play = [&](std::size_t thread, const auto& apply) {
      logs[thread].reserve(std::size_t{waves} * lanes);
      std::array<T, lanes> operand{};
      std::size_t serial = thread;
      for (int w = 0; w < waves; ++w) {
        for (T& value : operand) value = static_cast<T>(serial += 2);
        const std::array<T, lanes> old = apply(operand);
        for (std::size_t i = 0; i < lanes; ++i) {
          logs[thread].push_back({cells_of_lanes[i], static_cast<std::uint64_t>(old[i]),
                                  static_cast<std::uint64_t>(rule(old[i], operand[i]))});
        }
      }
    };
    const auto with_wave = [&](const std::array<T, lanes>& operand) {
      return call(cells, index_lanes::load(cells_of_lanes.data()),
                  wave::varying<T, lanes>::load(operand.data()))
          .to_array();
    };
    const auto with_atomic_ref = [&](const std::array<T, lanes>& operand) {
      std::array<T, lanes> old{};
      for (std::size_t i = 0; i < lanes; ++i) {
        const std::atomic_ref cell(cells[cells_of_lanes[i]]);
        while (!cell.compare_exchange_weak(old[i], rule(old[i], operand[i]), std::memory_order_relaxed)) {
        }
      }
      return old;
    };
    test::race([&] { play(0, with_wave); }, [&] { play(1, with_atomic_ref); });
    logs[0].insert(logs[0].end(), logs[1].begin(), logs[1].end());
    return form_chains(logs[0], {cells.begin(), cells.end()});
  });
}

template <class T>
bool hands_out_tickets(const pattern& cells_of_lanes) {
  return loses_nothing<T>(
      cells_of_lanes,
      [](auto cells, const auto& index, const auto&) { return wave::atomic_add(cells[index], 1); },
      [](T old, T) { return static_cast<T>(old + 1); });
}

bool keeps_the_maximum(const pattern& cells_of_lanes) {
  return loses_nothing<std::uint64_t>(
      cells_of_lanes,
      [](auto cells, const auto& index, const auto& v) { return wave::atomic_max(cells[index], v); },
      [](auto old, auto v) { return std::max(old, v); });
}

}  // namespace

TEST_CASE("integer add on one address") { CHECK(hands_out_tickets<std::uint32_t>(one_address)); }
TEST_CASE("integer add on runs") { CHECK(hands_out_tickets<std::uint32_t>(runs)); }
TEST_CASE("integer add on repeats") { CHECK(hands_out_tickets<std::uint32_t>(repeats)); }
TEST_CASE("integer add on a span") { CHECK(hands_out_tickets<std::uint32_t>(span)); }
TEST_CASE("integer add on whole blocks") { CHECK(hands_out_tickets<std::uint32_t>(aligned_span)); }
TEST_CASE("integer add on quads") { CHECK(hands_out_tickets<std::uint32_t>(quads)); }
TEST_CASE("integer add on scattered cells") { CHECK(hands_out_tickets<std::uint32_t>(scattered)); }

TEST_CASE("float add replayed on one address") { CHECK(hands_out_tickets<float>(one_address)); }
TEST_CASE("float add on a span") { CHECK(hands_out_tickets<float>(span)); }

TEST_CASE("max on repeats") { CHECK(keeps_the_maximum(repeats)); }
TEST_CASE("max on a span") { CHECK(keeps_the_maximum(span)); }
TEST_CASE("max on quads") { CHECK(keeps_the_maximum(quads)); }

TEST_CASE("exchange on a scalar index") {
  CHECK(loses_nothing<std::uint32_t>(
      one_address, [](auto cells, const auto&, const auto& v) { return wave::atomic_exchange(cells[0], v); },
      [](auto, auto v) { return v; }));
}

TEST_CASE("a counter") {
  CHECK(loses_nothing<std::uint32_t>(
      one_address,
      [](auto cells, const auto&, const auto&) {
        return wave::counter{*cells.data()}.increment(wave::mask<lanes>::full());
      },
      [](auto old, auto) { return old + 1; }));
}
