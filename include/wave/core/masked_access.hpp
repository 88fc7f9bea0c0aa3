// Loads and stores of one register that never touch the memory of an off lane.
#if defined(WAVE_CORE_MASKED_ACCESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_MASKED_ACCESS_HPP
#undef WAVE_CORE_MASKED_ACCESS_HPP
#else
#define WAVE_CORE_MASKED_ACCESS_HPP
#endif

#include <cstdint>

#include "wave/core/registers.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Whether one masked instruction is safe. Where an off lane could fault, the register must lie in a page
/// that an on lane proves to be mapped.
template <class D>
WAVE_INLINE bool can_mask(D, std::uintptr_t address, std::uint64_t on) {
  constexpr std::uintptr_t page = 4096;
  return !arch::masked_access_may_fault || (on != 0 && address % page <= page - sizeof(hn::Vec<D>));
}

/// Bits of `on` beyond the register are ignored. Off lanes read 0.
template <class D>
WAVE_INLINE hn::Vec<D> load_register(D d, std::uintptr_t address, std::uint64_t on) {
  using T = hn::TFromD<D>;
  on &= all_bits<hn::MaxLanes(D{})>;
  if constexpr (arch::has_masked_access<T>) {
    if (HWY_LIKELY(can_mask(d, address, on))) {
      return hn::MaskedLoad(mask_of(d, on), d, reinterpret_cast<const T*>(address));
    }
  }
  T lanes[hn::MaxLanes(D{})] = {};
  for (const int lane : lanes_in{on}) {
    const std::uintptr_t from = address + static_cast<std::uintptr_t>(lane) * sizeof(T);
    __builtin_memcpy(&lanes[lane], reinterpret_cast<const void*>(from), sizeof(T));
  }
  return hn::LoadU(d, lanes);
}

template <class D>
WAVE_INLINE void store_register(D d, hn::Vec<D> v, std::uintptr_t address, std::uint64_t on) {
  using T = hn::TFromD<D>;
  on &= all_bits<hn::MaxLanes(D{})>;
  if constexpr (arch::has_masked_access<T>) {
    if (HWY_LIKELY(can_mask(d, address, on))) {
      hn::BlendedStore(v, mask_of(d, on), d, reinterpret_cast<T*>(address));
      return;
    }
  }
  T lanes[hn::MaxLanes(D{})];
  hn::StoreU(v, d, lanes);
  for (const int lane : lanes_in{on}) {
    const std::uintptr_t to = address + static_cast<std::uintptr_t>(lane) * sizeof(T);
    __builtin_memcpy(reinterpret_cast<void*>(to), &lanes[lane], sizeof(T));
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
