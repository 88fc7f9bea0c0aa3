// Seeded inputs that are the same on every platform.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include "support/model.hpp"

namespace test {

/// The environment variable WAVE_TEST_SEED, or 1.
std::uint64_t seed();

/// Every generator starts from `seed()`, so a test draws the same values alone as in the whole suite.
class random {
 public:
  explicit random(std::uint64_t stream = 0);

  /// 64 uniform bits.
  std::uint64_t bits();

  /// A number in [0, bound).
  std::uint32_t below(std::uint64_t bound);

  /// Any bit pattern of a lane type. One in four is an edge: 0, 1, -1 and the limits for integers; zeros,
  /// infinities, NaNs, denormals and the limits for floats (`wave::half` included).
  template <class T>
  T any() {
    const std::uint64_t pattern = std::is_integral_v<T> ? integer_bits(sizeof(T)) : float_bits(sizeof(T));
    std::array<std::byte, sizeof(T)> low_bytes{};
    std::memcpy(low_bytes.data(), &pattern, sizeof(T));
    return std::bit_cast<T>(low_bytes);
  }

  /// As `any` for integers. For floats, a finite value in (-8, 8) whose sums round.
  template <class T>
  T finite() {
    if constexpr (std::is_integral_v<T>) {
      return any<T>();
    } else if constexpr (std::is_same_v<T, double>) {
      return moderate_double();
    } else {
      return static_cast<T>(static_cast<float>(moderate_double()));
    }
  }

  /// The bits of the same two, for a type known at run time.
  std::uint64_t any(model::type type);
  std::uint64_t finite(model::type type);

  template <class T, std::size_t N>
  std::array<T, N> any_array() {
    std::array<T, N> values{};
    for (T& value : values) value = any<T>();
    return values;
  }

  template <class T, std::size_t N>
  std::array<T, N> finite_array() {
    std::array<T, N> values{};
    for (T& value : values) value = finite<T>();
    return values;
  }

  /// Masks of `lanes` lanes, lane 0 in bit 0: none, all, the first lane, the last, one other, both
  /// alternations, and `random_count` random ones that are in turn half full, sparse and dense.
  std::vector<std::uint64_t> masks(int lanes, int random_count = 6);

 private:
  std::uint64_t integer_bits(std::size_t bytes);
  std::uint64_t float_bits(std::size_t bytes);
  double moderate_double();

  std::uint64_t state_;
};

constexpr bool is_on(std::uint64_t mask, int lane) { return ((mask >> lane) & 1) != 0; }

}  // namespace test
