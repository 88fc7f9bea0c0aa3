// An xsimd loop that hands its batches to wave: a running total of the deposits in a list of payments.
#include <wave/xsimd.hpp>

#include <array>
#include <iostream>

int main() {
  using batch = xsimd::batch<float>;
  const std::array<float, 16> payments{3, -1, 4, -1, 5, 9, -2, 6, 5, -3, 5, 8, -9, 7, 9, 3};
  std::array<float, 16> totals{};

  float earlier = 0;
  for (std::size_t i = 0; i < payments.size(); i += batch::size) {
    const batch amount = batch::load_unaligned(&payments[i]);
    const auto deposit = amount > batch(0);
    const batch total = earlier + wave::inclusive_scan(wave::op::add, amount, deposit);
    xsimd::select(deposit, total, batch(0)).store_unaligned(&totals[i]);
    earlier += wave::reduce(wave::op::add, amount, deposit);
  }

  for (const float total : totals) std::cout << total << ' ';
  std::cout << '\n';
}
