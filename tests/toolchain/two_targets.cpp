// Calls calls.cpp as built with no flags, and as built for this CPU's widest instruction set.
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

const char* narrow_calls(std::span<std::uint32_t> storage);
const char* wide_calls(std::span<std::uint32_t> storage);

int main() {
  constexpr std::array<std::uint32_t, 9> expected{5, 24, 17, 13, 13, 17, 24, 30, 1};
  std::array<std::uint32_t, 9> narrow{};
  std::array<std::uint32_t, 9> wide{};
  const bool targets_differ = std::string_view(narrow_calls(narrow)) != wide_calls(wide);
  return targets_differ && narrow == expected && wide == expected ? 0 : 1;
}
