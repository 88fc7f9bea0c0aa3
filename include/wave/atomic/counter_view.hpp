// The part of counter that belongs to no target. atomic/counter.hpp has the rest.
#pragma once

#include <atomic>
#include <cstdint>
#include <type_traits>

#include "wave/memory/buffer.hpp"

namespace wave {

/// A view of a wrapping 32-bit count that any thread may step. `active` is a mask of any family; the results
/// are those of its lanes stepping one at a time, lowest first, and 0 in the other lanes.
class counter {
 public:
  /// Throws std::invalid_argument if `count` is misaligned, as in a packed struct.
  WAVE_ANY_TARGET explicit counter(std::uint32_t& count) : cell_(buffer(&count, 1).data()) {}

  /// Each lane gets the count before its step. From 7, the lanes {1, 0, 1, 1} get {7, 0, 8, 9}.
  template <class M>
  WAVE_ANY_TARGET auto increment(const M& active, std::memory_order order = std::memory_order_relaxed) const {
    return step_counter(std::true_type{}, address(), active, order);
  }

  /// Each lane gets the count after its step. From 7, the lanes {1, 0, 1, 1} get {6, 0, 5, 4}.
  template <class M>
  WAVE_ANY_TARGET auto decrement(const M& active, std::memory_order order = std::memory_order_relaxed) const {
    return step_counter(std::false_type{}, address(), active, order);
  }

  WAVE_ANY_TARGET std::uint32_t read(std::memory_order order = std::memory_order_relaxed) const {
    return order == std::memory_order_relaxed ? __atomic_load_n(cell_, __ATOMIC_RELAXED)
                                              : __atomic_load_n(cell_, __ATOMIC_SEQ_CST);
  }

  /// The count as a ref, for every other atomic: atomic_add(c.cell(), v) is GLSL's atomicCounterAdd.
  WAVE_ANY_TARGET auto cell() const {
    return ref<std::uint32_t, scope::device, int, 4, common_detail::checks{false, false}>{address(), 1, 0};
  }

 private:
  WAVE_ANY_TARGET std::uintptr_t address() const { return reinterpret_cast<std::uintptr_t>(cell_); }

  std::uint32_t* cell_;
};

}  // namespace wave
