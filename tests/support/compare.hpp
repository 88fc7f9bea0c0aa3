// Bit-for-bit comparison of arrays. The work is out of line: far cheaper to compile than a CHECK per lane.
#pragma once

#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>

namespace test {

void check_same_bytes(std::span<const std::byte> actual, std::span<const std::byte> expected,
                      std::size_t element_size, const char* file, int line);

/// Checks that two contiguous ranges hold the same bits. A failure shows the elements around the first
/// difference in hexadecimal, with the caller's line and whatever it has CAPTUREd.
template <class Actual, class Expected>
void check_same_bits(const Actual& actual, const Expected& expected, const char* file = __builtin_FILE(),
                     int line = __builtin_LINE()) {
  using element = std::remove_cvref_t<decltype(*std::data(actual))>;
  static_assert(std::is_same_v<element, std::remove_cvref_t<decltype(*std::data(expected))>>,
                "compare ranges of one element type");
  check_same_bytes(std::as_bytes(std::span<const element>(std::data(actual), std::size(actual))),
                   std::as_bytes(std::span<const element>(std::data(expected), std::size(expected))),
                   sizeof(element), file, line);
}

}  // namespace test
