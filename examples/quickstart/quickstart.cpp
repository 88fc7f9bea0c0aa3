#include <iostream>
#include <vector>
#include <wave/wave.hpp>

int main() {
  std::vector<std::uint32_t> bins(3);
  const auto lane = wave::lane_id<8>();
  const auto old = wave::atomic_add(wave::buffer{bins}[lane / 2], 1, lane != 2);
  std::cout << old << '\n';  // {0, 1, 0, 0, 0, 1, 0, 0}: lane 2 is masked, 6 and 7 are out of bounds
  std::cout << wave::quad_swizzle<1, 0, 3, 2>(lane) << '\n';  // {1, 0, 3, 2, 5, 4, 7, 6}
}
