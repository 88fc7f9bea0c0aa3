#include "support/compare.hpp"

#include <algorithm>
#include <string>

#include "support/doctest.hpp"

namespace test {
namespace {

constexpr std::size_t elements_shown = 64;

std::string to_hex(std::span<const std::byte> bytes, std::size_t element_size, std::size_t first) {
  const std::size_t end = std::min(bytes.size() / element_size, first + elements_shown);
  std::string text;
  for (std::size_t element = first; element < end; ++element) {
    text += ' ';
    for (std::size_t byte = element_size; byte-- > 0;) {
      const auto value = std::to_integer<std::size_t>(bytes[element * element_size + byte]);
      text += "0123456789abcdef"[value / 16];
      text += "0123456789abcdef"[value % 16];
    }
  }
  return text;
}

}  // namespace

void check_same_bytes(std::span<const std::byte> actual, std::span<const std::byte> expected,
                      std::size_t element_size, const char* file, int line) {
  const bool same_bits = std::equal(actual.begin(), actual.end(), expected.begin(), expected.end());
  if (same_bits) {
    CHECK(same_bits);  // counts in doctest's summary
    return;
  }
  const auto difference = std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end()).first;
  const std::size_t element = static_cast<std::size_t>(difference - actual.begin()) / element_size;
  const std::size_t first = element - element % elements_shown;
  const std::string report = "element " + std::to_string(element) + " differs; from element " +
                             std::to_string(first) + "\n  actual  " + to_hex(actual, element_size, first) +
                             "\n  expected" + to_hex(expected, element_size, first);
  ADD_FAIL_CHECK_AT(file, line, report);
}

}  // namespace test
