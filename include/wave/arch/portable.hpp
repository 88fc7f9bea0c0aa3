// Arm and every other ISA that has no file of its own. x86.hpp says what each name means.
#if defined(WAVE_ARCH_PORTABLE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ARCH_PORTABLE_HPP
#undef WAVE_ARCH_PORTABLE_HPP
#else
#define WAVE_ARCH_PORTABLE_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/arch/target.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::arch {

inline constexpr bool masks_are_bits = false;
inline constexpr bool has_byte_lookup = HWY_TARGET < HWY_EMU128;
inline constexpr bool has_rounding = HWY_ARCH_ARM_A64 && HWY_TARGET < HWY_EMU128;
inline constexpr bool has_half_conversion = has_rounding;

template <class T>
inline constexpr bool has_masked_access = false;
inline constexpr bool masked_access_may_fault = true;

// A fence followed by a read does not stand in for a releasing write on a weakly ordered CPU.
inline constexpr bool locked_is_full_fence = false;
inline constexpr std::size_t widest_atomic = sizeof(void*);

template <class Block>
Block load_double_word(std::uintptr_t address) = delete;

template <class Block>
bool compare_exchange_double_word(std::uintptr_t address, Block seen, Block desired) = delete;

WAVE_INLINE void full_fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

WAVE_INLINE void prefetch_to_write(std::uintptr_t address) {
  __builtin_prefetch(reinterpret_cast<const void*>(address), 1);
}

template <class T>
WAVE_INLINE void pin(T& raw) {
#if HWY_ARCH_ARM_A64
  if constexpr (!std::is_array_v<T>) {
    asm("" : "+w"(raw));
    return;
  }
#endif
  asm("" : "+m"(raw));
}

}  // namespace wave::HWY_NAMESPACE::arch
HWY_AFTER_NAMESPACE();

#endif
