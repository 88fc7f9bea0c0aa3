#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/harness.hpp"

namespace test {

using bit_patterns = std::vector<std::uint64_t>;

/// Lane arrays as a runtime may hold them: aligned to one scalar and no more, with garbage around.
class lane_buffer {
 public:
  lane_buffer(model::type type, std::size_t count)
      : type_(type), bytes_((count + 2) * scalar_bytes(), garbage) {}

  lane_buffer(model::type type, const bit_patterns& values) : lane_buffer(type, values.size()) {
    for (std::size_t i = 0; i < values.size(); ++i)
      model::set_element(type, data(), static_cast<int>(i), values[i]);
  }

  void* data() { return &bytes_[scalar_bytes()]; }

  /// Also checks that nothing around them was written.
  bit_patterns values() {
    const auto untouched = [](auto first, int count) {
      return std::count(first, first + count, garbage) == count;
    };
    CHECK((untouched(bytes_.begin(), type_.bytes) && untouched(bytes_.rbegin(), type_.bytes)));
    bit_patterns all(bytes_.size() / scalar_bytes() - 2);
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = model::element(type_, data(), static_cast<int>(i));
    return all;
  }

 private:
  static constexpr std::byte garbage{0xA5};

  std::size_t scalar_bytes() const { return static_cast<std::size_t>(type_.bytes); }

  model::type type_;
  std::vector<std::byte> bytes_;
};

}  // namespace test
