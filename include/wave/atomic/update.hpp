// What one atomic call does to a cell, lane by lane.
#if defined(WAVE_ATOMIC_UPDATE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_UPDATE_HPP
#undef WAVE_ATOMIC_UPDATE_HPP
#else
#define WAVE_ATOMIC_UPDATE_HPP
#endif

#include <concepts>
#include <cstddef>

#include "wave/core/combine.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// The op of compare-exchange. Its lanes are unsigned, so that floats compare as bits.
template <class T>
struct exchange_if {
  const T* expected;
};

/// An op, or a callable, with each lane's operand.
template <class Op, class T>
struct update {
  using op_type = Op;
  using value_type = T;

  Op op;
  const T* operand;

  /// What `lane` leaves in a cell that holds `old`.
  WAVE_INLINE T step(T old, int lane) const {
    if constexpr (wave_op<Op>) {
      return combine(op, old, operand[lane]);
    } else if constexpr (std::same_as<Op, exchange_if<T>>) {
      return old == op.expected[lane] ? operand[lane] : old;
    } else {
      return static_cast<T>(op(old, operand[lane]));
    }
  }

  /// The same for the K lanes from `lane`, each on its own cell. Word is K cells' worth of bits.
  template <int K, class Word>
  WAVE_INLINE Word step_block(Word old, int lane) const {
    T cell[static_cast<std::size_t>(K)];
    __builtin_memcpy(static_cast<void*>(cell), &old, sizeof old);
    if constexpr (wave_op<Op> && (K > 2 || (float_lane<T> && sizeof(T) < 8))) {
      combine(op, varying<T, K>::load(cell), varying<T, K>::load(operand + lane)).store(cell);
    } else {
      HWY_UNROLL(4)
      for (int k = 0; k < K; ++k) cell[k] = step(cell[k], lane + k);
    }
    __builtin_memcpy(&old, cell, sizeof old);
    return old;
  }
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
