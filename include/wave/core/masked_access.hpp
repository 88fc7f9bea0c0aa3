// Loads and stores of consecutive lanes that never touch the memory of an off lane.
#if defined(WAVE_CORE_MASKED_ACCESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_MASKED_ACCESS_HPP
#undef WAVE_CORE_MASKED_ACCESS_HPP
#else
#define WAVE_CORE_MASKED_ACCESS_HPP
#endif

#include <cstddef>
#include <cstdint>

#include "wave/core/registers.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Whether masked instructions are safe on V's registers. Where an off lane could fault, they must all lie in
/// a page that an on lane proves to be mapped.
template <class V>
WAVE_INLINE bool can_mask(std::uintptr_t address, std::uint64_t on) {
  constexpr std::uintptr_t page = 4096;
  return !arch::masked_access_may_fault || (on != 0 && address % page <= page - sizeof(V));
}

/// One masked instruction each. Bits of `on` beyond the register are ignored.
template <class D>
WAVE_INLINE hn::Vec<D> load_register(D d, std::uintptr_t address, std::uint64_t on) {
  return hn::MaskedLoad(mask_of(d, on & all_bits<hn::MaxLanes(D{})>), d,
                        reinterpret_cast<const hn::TFromD<D>*>(address));
}

template <class D>
WAVE_INLINE void store_register(D d, hn::Vec<D> v, std::uintptr_t address, std::uint64_t on) {
  hn::BlendedStore(v, mask_of(d, on & all_bits<hn::MaxLanes(D{})>), d,
                   reinterpret_cast<hn::TFromD<D>*>(address));
}

/// Addresses are integers because, with lanes off, a pointer may be null or reach beyond its array.
template <std::size_t Size>
WAVE_INLINE void copy_lanes(std::uintptr_t from, std::uintptr_t to, std::uint64_t on) {
  for (const int lane : lanes_in{on}) {
    const std::uintptr_t offset = static_cast<std::uintptr_t>(lane) * Size;
    __builtin_memcpy(reinterpret_cast<void*>(to + offset), reinterpret_cast<const void*>(from + offset),
                     Size);
  }
}

/// V is a varying. Off lanes read 0.
template <class V, class T = typename V::value_type>
WAVE_INLINE V load_masked(std::uintptr_t address, std::uint64_t on) {
  if constexpr (arch::has_masked_access<T>) {
    constexpr int lanes = register_lanes<T, V::lanes>;
    if (HWY_LIKELY(can_mask<V>(address, on))) {
      return build<V>([&](int r) WAVE_LAMBDA {
        return load_register(tag<T, V::lanes>{}, address + static_cast<unsigned>(r * lanes) * sizeof(T),
                             on >> (r * lanes));
      });
    }
  }
  T staged[static_cast<std::size_t>(V::lanes)];
  V().store(staged);
  copy_lanes<sizeof(T)>(address, reinterpret_cast<std::uintptr_t>(staged), on);
  return V::load(staged);
}

template <class V, class T = typename V::value_type>
WAVE_INLINE void store_masked(const V& v, std::uintptr_t address, std::uint64_t on) {
  if constexpr (arch::has_masked_access<T>) {
    constexpr int lanes = register_lanes<T, V::lanes>;
    if (HWY_LIKELY(can_mask<V>(address, on))) {
      return for_each_register<V::register_count>([&](int r) WAVE_LAMBDA {
        store_register(tag<T, V::lanes>{}, v.registers[r],
                       address + static_cast<unsigned>(r * lanes) * sizeof(T), on >> (r * lanes));
      });
    }
  }
  T staged[static_cast<std::size_t>(V::lanes)];
  v.store(staged);
  copy_lanes<sizeof(T)>(reinterpret_cast<std::uintptr_t>(staged), address, on);
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
