#include "support/random.hpp"

#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace test {
namespace {

constexpr std::uint64_t low_bits(std::size_t count) { return ~std::uint64_t{0} >> (64 - count); }

std::uint64_t read_seed() {
  const char* text = std::getenv("WAVE_TEST_SEED");
  if (text == nullptr) return 1;
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text, text + std::strlen(text), value);
  if (error != std::errc{} || *end != '\0') {
    std::fprintf(stderr, "WAVE_TEST_SEED must be a decimal number, not '%s'\n", text);
    std::exit(EXIT_FAILURE);
  }
  return value;
}

}  // namespace

std::uint64_t seed() {
  static const std::uint64_t value = read_seed();
  return value;
}

random::random(std::uint64_t stream) : state_(seed()) { state_ = bits() ^ stream; }

// SplitMix64.
std::uint64_t random::bits() {
  state_ += 0x9e3779b97f4a7c15;
  std::uint64_t mixed = state_;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

std::uint32_t random::below(std::uint64_t bound) { return static_cast<std::uint32_t>(bits() % bound); }

std::uint64_t random::any(model::type type) {
  const auto bytes = static_cast<std::size_t>(type.bytes);
  return wrap(type, type.is_float ? float_bits(bytes) : integer_bits(bytes));
}

std::uint64_t random::finite(model::type type) {
  return type.is_float ? nearest(type, moderate_double()) : any(type);
}

std::uint64_t random::integer_bits(std::size_t bytes) {
  if (below(4) != 0) return bits();
  const std::uint64_t ones = low_bits(8 * bytes);
  const std::array<std::uint64_t, 7> edges{0, 1, 2, ones, ones - 1, ones / 2, ones / 2 + 1};
  return edges[below(edges.size())];
}

std::uint64_t random::float_bits(std::size_t bytes) {
  if (below(4) != 0) return bits();
  const std::size_t fraction_bits = bytes == 2 ? 10 : bytes == 4 ? 23 : 52;
  const std::uint64_t magnitude = low_bits(8 * bytes - 1);
  const std::uint64_t fraction = low_bits(fraction_bits);
  const std::uint64_t infinity = magnitude & ~fraction;
  const std::uint64_t one = (infinity >> 1) & infinity;
  const std::uint64_t quiet_nan = infinity | (fraction / 2 + 1);
  const std::array<std::uint64_t, 9> edges{0,        1,         fraction,    fraction + 1, one, infinity - 1,
                                           infinity, quiet_nan, infinity + 1};
  const std::uint64_t sign = bits() & (magnitude + 1);
  return sign | edges[below(edges.size())];
}

double random::moderate_double() { return static_cast<double>(static_cast<std::int64_t>(bits())) * 0x1p-60; }

std::vector<std::uint64_t> random::masks(int lanes, int random_count) {
  const auto count = static_cast<std::size_t>(lanes);
  const std::uint64_t all = low_bits(count);
  const std::uint64_t even = 0x5555555555555555 & all;
  std::vector<std::uint64_t> result{0,    all,       1, all / 2 + 1, std::uint64_t{1} << below(count),
                                    even, all ^ even};
  for (int i = 0; i < random_count; ++i) {
    const std::uint64_t half = bits();
    const std::uint64_t quarter = half & bits();
    const std::uint64_t eighth = quarter & bits();
    result.push_back(all & std::array{half, eighth, ~eighth}[static_cast<std::size_t>(i % 3)]);
  }
  return result;
}

}  // namespace test
