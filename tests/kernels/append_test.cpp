#include <wave/wave.hpp>

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

#include "support/guarded.hpp"
#include "support/harness.hpp"

namespace {

using std::uint32_t;
using std::uint64_t;
using slot_array = std::array<uint32_t, 64>;

/// Returns the lanes that fitted.
using appender = uint64_t (*)(uint32_t& count, std::span<std::byte> to, const std::byte* values,
                              uint64_t active, slot_array& slots);

template <class T, int N>
uint64_t append(uint32_t& count, std::span<std::byte> to, const std::byte* values, uint64_t active,
                slot_array& slots) {
  const wave::buffer out{reinterpret_cast<T*>(to.data()), to.size() / sizeof(T)};
  const auto v = wave::varying<T, N>::load(reinterpret_cast<const T*>(values));
  const auto [slot, fitted] = wave::append(wave::counter{count}, out, v, wave::mask<N>::from_bits(active));
  slot.store(slots.data());
  return fitted.bits();
}

/// Every amount of room, in a buffer that ends at an unreadable page.
void check_against_model(appender run, std::size_t size, uint32_t lanes) {
  test::random source;
  const uint32_t capacity = lanes + 3;
  const test::guarded_memory memory(capacity * size);
  for (uint32_t start = 0; start <= capacity + 2; ++start) {
    for (const uint64_t active : source.masks(static_cast<int>(lanes))) {
      INFO(lanes, " lanes of ", size, " bytes, count ", start, ", mask ", active);
      const auto words = source.any_array<uint64_t, 64>();
      const auto values = std::as_bytes(std::span(words));
      std::ranges::fill(memory.as(), std::byte{0xA5});
      std::vector expected(memory.as().begin(), memory.as().end());
      slot_array expected_slots{};
      uint64_t expected_fitted = 0;
      uint32_t expected_count = active == 0 ? start : std::min(start, capacity);
      for (uint32_t lane = 0; lane < lanes && expected_count < capacity; ++lane) {
        if (!test::is_on(active, static_cast<int>(lane))) continue;
        std::copy_n(&values[lane * size], size, &expected[expected_count * size]);
        expected_fitted |= uint64_t{1} << lane;
        expected_slots[lane] = expected_count++;
      }

      uint32_t count = start;
      slot_array slots{};
      CHECK(run(count, memory.as(), values.data(), active, slots) == expected_fitted);
      CHECK(count == expected_count);
      test::check_same_bits(slots, expected_slots);
      test::check_same_bits(memory.as(), expected);
    }
  }
}

template <class T, int N>
void check() {
  check_against_model(append<T, N>, sizeof(T), N);
}

}  // namespace

TEST_CASE("append packs the lanes that fit, and writes nothing else") {
  check<uint32_t, 64>();
  check<float, 8>();
  check<std::int32_t, 1>();
  check<double, 16>();
  check<std::uint8_t, 32>();
  check<wave::half, 4>();
}

TEST_CASE("append to no memory drops everything") {
  uint32_t count = 0;
  slot_array slots{};
  const std::array<uint64_t, 32> values{};
  CHECK(append<uint32_t, 64>(count, {}, std::as_bytes(std::span(values)).data(), ~uint64_t{0}, slots) == 0);
  CHECK(count == 0);
}

TEST_CASE("the count does not wrap at the end of a buffer of 2^32 elements") {
  const test::guarded_memory memory(std::size_t{1} << 32);
  std::array<std::byte, 32> values{};
  values.fill(std::byte{9});
  uint32_t count = 0xFFFFFFFC;
  slot_array slots{};
  CHECK(append<std::uint8_t, 32>(count, memory.as(), values.data(), 0xFF00, slots) == 0x700);
  CHECK(append<std::uint8_t, 32>(count, memory.as(), values.data(), 0xFF00, slots) == 0);
  CHECK(count == 0xFFFFFFFF);
  CHECK((memory.as()[0xFFFFFFFE] == std::byte{9} && memory.as()[0] == std::byte{0}));
}

TEST_CASE("threads that overfill a buffer fill each slot once, and stop at its capacity") {
  constexpr uint32_t each = 64 * 3000;
  const test::guarded_memory memory(sizeof(uint32_t) * (each + 1));
  const auto out = memory.as<uint32_t>();
  uint32_t count = 0;
  std::vector<uint32_t> slot_of(4 * each, ~0U);
  {
    std::array<std::jthread, 4> threads;
    for (uint32_t t = 0; t < threads.size(); ++t) {
      threads[t] = std::jthread([&, t] {
        test::random source(t);
        for (uint32_t first = t * each; first < (t + 1) * each; first += 64) {
          const auto values = (wave::lane_id<64>() + first).to_array();
          slot_array slots{};
          const uint64_t fitted = append<uint32_t, 64>(
              count, memory.as(), std::as_bytes(std::span(values)).data(), source.bits(), slots);
          for (uint32_t lane = 0; lane < 64; ++lane) {
            if (test::is_on(fitted, static_cast<int>(lane))) slot_of[first + lane] = slots[lane];
          }
        }
      });
    }
  }
  CHECK(count == out.size());
  CHECK(slot_of.size() - static_cast<std::size_t>(std::ranges::count(slot_of, ~0U)) == out.size());
  uint32_t misplaced = 0;
  for (uint32_t slot = 0; slot < out.size(); ++slot) misplaced += slot_of.at(out[slot]) != slot;
  CHECK(misplaced == 0);
}
