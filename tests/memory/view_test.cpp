#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include <wave/wave.hpp>

#include "support/guarded.hpp"
#include "support/harness.hpp"

static_assert(std::is_constructible_v<wave::buffer<int>, std::span<int>>);
static_assert(std::is_constructible_v<wave::buffer<const int>, wave::buffer<int>>);
static_assert(!std::is_constructible_v<wave::buffer<int>, const std::vector<int>&>);
static_assert(!std::is_constructible_v<wave::buffer<const int>, std::vector<int>>, "it would dangle");
static_assert(!std::is_convertible_v<wave::buffer<int>, wave::workgroup_memory<int>>,
              "it would drop the locks");

#ifdef __cpp_exceptions
TEST_CASE("impossible views are refused, with the numbers") {
  alignas(8) std::array<std::byte, 16> bytes{};
  auto* const aligned = reinterpret_cast<int*>(bytes.data());
  CHECK_THROWS_AS(wave::buffer<int>(reinterpret_cast<int*>(&bytes[2]), 1), std::invalid_argument);
  CHECK_THROWS_WITH(wave::buffer<int>(nullptr, 3), "wave: a view of 3 elements has a null pointer");
  CHECK_THROWS_WITH(wave::workgroup_memory<int>(aligned, SIZE_MAX / 2),
                    "wave: 9223372036854775807 elements of 4 bytes cannot fit in memory");
}
#endif

TEST_CASE("an empty view has no lane in bounds") {
  const wave::buffer<int> empty;
  CHECK(wave::load_or(empty[wave::lane_id<8>()], 7)[0] == 7);
  CHECK(empty.run<8>(0).in_bounds().bits() == 0);
  CHECK(empty.at_byte<int>(wave::lane_id<8>()).in_bounds().bits() == 0);
}

TEST_CASE("a byte offset needs an aligned address and room for the whole value") {
  alignas(8) std::array<std::byte, 16> bytes{};
  const wave::buffer<std::byte> odd(&bytes[1], 13);
  CHECK(odd.at_byte<std::uint32_t>(wave::lane_id<16>()).in_bounds().bits() == (1U << 3 | 1U << 7));
}

TEST_CASE("members of packed structs are off where they are misaligned") {
  struct [[gnu::packed]] entry {
    std::uint32_t value;
    std::uint16_t tag;
  };
  alignas(4) std::array<entry, 4> entries{};
  const wave::buffer table{entries};
  CHECK(table[wave::lane_id<4>()].field(&entry::value).in_bounds().bits() == 0b0101);
  wave::store(table.run<4>(0).field(&entry::value), 9);
  CHECK(std::array{entries[0].value, entries[1].value, entries[2].value, entries[3].value} ==
        std::array{9U, 0U, 9U, 0U});
}

TEST_CASE("runs hang over either end, however far") {
  std::array<int, 4> cells{};
  const wave::buffer table{cells};
  CHECK(table.run<8>(-2).in_bounds().bits() == 0b00111100);
  CHECK(table.run<8>(INT64_MIN).in_bounds().bits() == 0);
  CHECK(table.run<8>(INT64_MAX).in_bounds().bits() == 0);
  CHECK(table.run<8>(UINT64_MAX).in_bounds().bits() == 0);
  CHECK(table.run<8>(UINT32_MAX).in_bounds().bits() == 0);
}

TEST_CASE("32-bit indices reach past 4 GiB, and negative ones stay out of bounds there") {
  const test::guarded_memory memory((std::size_t{1} << 32) + 8);
  const wave::buffer bytes{memory.as<std::uint8_t>()};
  const auto index = wave::lane_id<4>() + (UINT32_MAX - 1);  // wraps to 0 and 1
  wave::store(bytes[index], wave::convert<std::uint8_t>(wave::lane_id<4>() + 1));
  CHECK(std::array{bytes.data()[UINT32_MAX], bytes.data()[0], bytes.data()[std::size_t{1} << 32]} ==
        std::array<std::uint8_t, 3>{2, 3, 0});
  CHECK(bytes[wave::bit_cast<std::int32_t>(index)].in_bounds().bits() == 0b1100);

  const auto words = bytes.at_byte<std::uint32_t>(wave::varying<std::uint32_t, 16>(UINT32_MAX - 3));
  CHECK(wave::load(words)[15] == 0x02010000);
}
