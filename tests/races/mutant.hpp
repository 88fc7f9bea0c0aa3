// Wrong stand-ins for atomic builtins, which mutants.cmake puts into the engine.
#pragma once

#include <cstdint>
#include <type_traits>

namespace mutant {

/// Leaves time for another thread to get in.
inline void dawdle() {
  for (volatile int turns = 20; turns > 0;) turns = turns - 1;
}

template <class T>
T fetch_add(volatile T* cell, std::type_identity_t<T> operand, int /*order*/) {
  const T old = *cell;
  dawdle();
  *cell = old + operand;
  return old;
}

template <class T>
bool compare_exchange(volatile T* cell, T* seen, T next, bool /*weak*/, int /*success*/, int /*failure*/) {
  const T expected = *seen;
  *seen = *cell;
  dawdle();
  if (*seen == expected) *cell = next;
  return *seen == expected;
}

template <class T>
T load_halves(const volatile T* cell) {
  const std::uint64_t low = *cell & UINT32_MAX;
  dawdle();
  return low | *cell >> 32 << 32;
}

template <class V>
V load_lanes(std::uintptr_t address) {
  std::uint64_t lanes[V::lanes];
  for (int i = 0; i < V::lanes; ++i)
    lanes[i] = load_halves(reinterpret_cast<const std::uint64_t*>(address) + i);
  return V::load(lanes);
}

}  // namespace mutant
