// Reads a wave's cells without tearing any, which a read that is returned or decides a drop must not.
#if defined(WAVE_ATOMIC_SNAPSHOT_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_SNAPSHOT_HPP
#undef WAVE_ATOMIC_SNAPSHOT_HPP
#else
#define WAVE_ATOMIC_SNAPSHOT_HPP
#endif

#include <atomic>
#include <cstdint>

#include "wave/atomic/cell_access.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Puts the value of each lane's cell in `seen`.
template <class U, class Addresses>
WAVE_OUTLINE void read_cells(Addresses at, std::uint64_t on, typename aliased<U>::type* seen) {
  for_each_lane<Addresses::lanes>(
      on, [&](int lane) WAVE_LAMBDA { seen[lane] = atomic_access::load<U>(at[lane]); });
}

template <class U, int N>
inline constexpr bool can_read_span = arch::widest_atomic == 16 && N * sizeof(U) >= 32 &&
                                      requires(register_t<U, N> v) {
  arch::permute(v, v);
};

/// N consecutive cells, straight into registers. Reading starts at the first aligned block and
/// wraps around to the cells before it, so the lanes arrive rotated.
template <class U, int N>
WAVE_INLINE varying<U, N> read_span(std::uintptr_t start) {
  constexpr int block = 16 / sizeof(U);
  using piece = varying<U, block>;
  const auto head = static_cast<unsigned>((0 - start) % 16 / sizeof(U));
  const auto cell = [&](int lane)
                        WAVE_LAMBDA { return start + (head + static_cast<unsigned>(lane)) * sizeof(U); };
  const auto whole = [&](int lane) WAVE_LAMBDA {
    return piece(from_registers{},
                 from_builtin<register_t<U, block>>(atomic_access::load<word<16>>(cell(lane))));
  };
  if (head == 0) return join<U, N, block>(whole);

  typename compiler_vector<U, 16>::type ends{};
  for_each_register<block>([&](int k) WAVE_LAMBDA {
    ends[k] = atomic_access::load<U>(start + (head + static_cast<unsigned>(N - block + k)) % N * sizeof(U));
  });
  const auto rotated = join<U, N, block>([&](int lane) WAVE_LAMBDA {
    return lane < N - block ? whole(lane) : piece(from_registers{}, from_builtin<register_t<U, block>>(ends));
  });
  constexpr int count = register_count<U, N>;
  const auto from = iota<signed_of<U>, register_lanes<U, N>>() - static_cast<signed_of<U>>(head);
  const auto source = reinterpret<U>(from).registers[0];
  const auto from_previous =
      hn::RebindMask(tag<U, N>{}, hn::Lt(from.registers[0], hn::Zero(tag<signed_of<U>, N>{})));
  return build<varying<U, N>>([&](int r) WAVE_LAMBDA {
    return hn::IfThenElse(from_previous, arch::permute(rotated.registers[(r + count - 1) % count], source),
                          arch::permute(rotated.registers[r], source));
  });
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
