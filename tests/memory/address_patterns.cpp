#include "memory/address_patterns.hpp"

namespace test {

std::vector<std::int64_t> make_addresses(address_pattern pattern, int lanes, int count, random& source) {
  const auto below = [&](std::int64_t bound) -> std::int64_t {
    return source.below(static_cast<std::uint64_t>(bound));
  };
  const std::int64_t first = below(4) == 0 ? below(count + 8) - 8 : below(count / 3);
  const std::int64_t length = 2 + below(20);
  const std::int64_t stride = below(7) - 3;
  const std::int64_t quads_in_row = std::int64_t{1} << below(6);
  const std::int64_t pitch = pattern == address_pattern::quads ? 2 * quads_in_row + below(9) : below(9) - 2;

  std::vector<std::int64_t> elements;
  std::int64_t at = first;
  for (std::int64_t lane = 0; lane < lanes; ++lane) {
    const std::int64_t quad = lane / 4;
    switch (pattern) {
      case address_pattern::one_address: break;
      case address_pattern::runs: at = below(length) == 0 ? first + below(4) : at; break;
      case address_pattern::hot_cells: at = first + below(length / 3 + 2) * stride; break;
      case address_pattern::span: at = first + lane; break;
      case address_pattern::aligned_span: at = count % 16 + first / 16 * 16 + lane; break;
      case address_pattern::overlapping_spans: at = lane % length == 0 ? first + below(8) : at + 1; break;
      case address_pattern::quads:
      case address_pattern::overlapping_quads:
        at = first + quad % quads_in_row * 2 + lane % 2 + (quad / quads_in_row * 2 + lane / 2 % 2) * pitch;
        break;
      case address_pattern::strided: at = first + lane * stride; break;
      case address_pattern::random_walk: at += below(4) == 0 ? below(5) - 3 : length % 2; break;
      case address_pattern::scattered: at = below(count + 2) - 1; break;
    }
    elements.push_back(at);
  }
  // One stray lane spoils the pattern.
  if (below(4) == 0) elements[static_cast<std::size_t>(below(lanes))] = first + below(lanes);
  return elements;
}

}  // namespace test
