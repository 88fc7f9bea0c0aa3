#include <array>
#include <climits>
#include <cstdint>
#include <iomanip>
#include <sstream>
#include <vector>

#include <wave/wave.hpp>

#include "support/guarded.hpp"
#include "support/harness.hpp"

namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class V>
std::string printed(const V& v, int width = 0) {
  std::ostringstream out;
  out << std::setw(width) << v;
  return out.str();
}

template <int N>
void check_mask() {
  CAPTURE(N);
  using mask = wave::mask<N>;
  constexpr std::uint64_t all = ~std::uint64_t{0} >> (64 - N);
  test::random source;
  for (const std::uint64_t bits : source.masks(N)) {
    const std::uint64_t other = source.bits();
    const mask a = mask::from_bits(bits);
    const mask b = mask::from_bits(other);
    test::check_same_bits(
        std::array{a.bits(), b.bits(), (a & b).bits(), (a | b).bits(), (a ^ b).bits(), (~a).bits()},
        std::array{bits, other & all, bits & other, (bits | other) & all, (bits ^ other) & all, ~bits & all});
  }
}

/// The last lane that is on is the last element before an unreadable page.
template <class T, int N>
void check_masked_access() {
  CAPTURE(N);
  test::random source;
  const test::guarded_memory memory(N * sizeof(T));
  for (const std::uint64_t bits : source.masks(N)) {
    const auto count = static_cast<std::size_t>(std::bit_width(bits));
    const std::span<T> cells = memory.as<T>().last(count);
    for (T& cell : cells) cell = source.any<T>();
    const auto stored = source.any_array<T, N>();
    std::array<T, N> loaded{};
    std::vector<T> after(cells.begin(), cells.end());
    for (std::size_t lane = 0; lane < count; ++lane) {
      if (!test::is_on(bits, static_cast<int>(lane))) continue;
      loaded.at(lane) = cells[lane];
      after[lane] = stored.at(lane);
    }

    const auto active = wave::mask<N>::from_bits(bits);
    test::check_same_bits(wave::varying<T, N>::load(cells.data(), active).to_array(), loaded);
    wave::varying<T, N>::load(stored.data()).store(cells.data(), active);
    test::check_same_bits(cells, after);
  }
}

}  // namespace

TEST_CASE("masks keep their bits through every operator") {
  check_mask<1>();
  check_mask<2>();
  check_mask<4>();
  check_mask<8>();
  check_mask<16>();
  check_mask<32>();
  check_mask<64>();
}

TEST_CASE("mask counts and lane numbers may be out of range") {
  using mask = wave::mask<8>;
  CHECK(mask::first(3).bits() == 0b111);
  CHECK(mask::first(-1) == mask::none());
  CHECK(mask::first(std::uint64_t{1} << 32) == mask::full());
  CHECK(wave::mask<64>::first(64).bits() == ~std::uint64_t{0});
  CHECK(mask().bits() == 0);
  CHECK((!mask::first(7))[7]);
  CHECK_FALSE(mask::full()[8]);
  CHECK_FALSE(mask::full()[-1]);
}

TEST_CASE("masked loads and stores leave off lanes alone, up to the end of a page") {
  check_masked_access<std::uint8_t, 64>();
  check_masked_access<wave::half, 16>();
  check_masked_access<float, 32>();
  check_masked_access<std::int32_t, 2>();
  check_masked_access<std::uint64_t, 8>();
}

TEST_CASE("an empty mask needs no pointer") {
  const auto none = wave::mask<8>::none();
  const auto v = wave::varying<int, 8>::load(nullptr, none);
  v.store(nullptr, none);
  CHECK(v.to_array() == std::array<int, 8>{});
}

TEST_CASE("a lane that does not exist reads 0") {
  const auto v = wave::lane_id<8>() + 1;
  CHECK(std::array{v[0], v[7], v[8], v[-1], v[INT_MIN]} == std::array{1U, 8U, 0U, 0U, 0U});
}

TEST_CASE("where assigns to the chosen lanes only") {
  auto x = wave::lane_id<4>();
  const auto odd = (x & 1) == 1;
  wave::where(odd, x) = 8;
  wave::where(~odd, x) += wave::lane_id<4>();
  wave::where(odd, x) >>= 1;
  x *= 3;
  x |= 1;
  CHECK(x.to_array() == std::array{1U, 13U, 13U, 13U});
}

TEST_CASE("per_register reaches Highway, and bit_cast keeps the bits") {
  const auto x = wave::convert<float>(wave::lane_id<32>());
  const auto doubled = wave::per_register([](auto a, auto b) { return hn::Add(a, b); }, x, x);
  const auto rose = wave::per_register([](auto a, auto b) { return hn::Gt(a, b); }, doubled, x);
  CHECK(doubled[31] == 62);
  CHECK(rose.bits() == 0xFFFFFFFE);
  CHECK(wave::bit_cast<std::uint32_t>(x)[1] == 0x3F800000);
}

TEST_CASE("lanes print as numbers, lowest first") {
  const auto v = wave::convert<std::int8_t>(wave::lane_id<4>()) - 1;
  CHECK(printed(v) == "{-1, 0, 1, 2}");
  CHECK(printed(v, 2) == "{-1,  0,  1,  2}");
  CHECK(printed(v > 0) == "{0, 0, 1, 1}");
  CHECK(printed(wave::varying<wave::half, 2>(wave::half(0.5F))) == "{0.5, 0.5}");
}

TEST_CASE("target_name is Highway's") { CHECK(std::string(wave::target_name()) == test::target_name()); }
