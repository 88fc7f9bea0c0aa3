// What a user's build pays for including wave and making ten different atomic calls. LANES is the wave size.
#include <cstdint>
#include <wave/wave.hpp>

#ifndef LANES
#define LANES wave::native_lanes
#endif

using words = wave::varying<std::uint32_t, LANES>;
using floats = wave::varying<float, LANES>;

words ten_atomics(wave::buffer<std::uint32_t> counts, wave::buffer<float> depths, const words& index, words v,
                  floats z, const wave::mask<LANES>& active) {
  v = wave::atomic_add(counts[index], v, active);
  v = wave::atomic_sub(counts[index + 1], v, active);
  v = wave::atomic_min(counts[index + 2], v, active);
  v = wave::atomic_max(counts[index + 3], v, active);
  v = wave::atomic_and(counts[index + 4], v, active);
  v = wave::atomic_or(counts[index + 5], v, active);
  v = wave::atomic_exchange(counts[index + 6], v, active);
  v = wave::atomic_compare_exchange(counts[index + 7], v, index, active).old;
  z = wave::atomic_min(depths[index], z, active);
  z = wave::atomic_add(depths[index + 1], z, active);
  return v + wave::bit_cast<std::uint32_t>(z);
}
