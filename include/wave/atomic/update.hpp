// What one atomic call does to a cell, lane by lane.
#if defined(WAVE_ATOMIC_UPDATE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_UPDATE_HPP
#undef WAVE_ATOMIC_UPDATE_HPP
#else
#define WAVE_ATOMIC_UPDATE_HPP
#endif

#include <concepts>
#include <cstdint>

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

  /// The same for the lanes of `on` at once, each on its own cell.
  template <int N>
  WAVE_INLINE varying<T, N> step(const varying<T, N>& old, std::uint64_t on) const {
    using V = varying<T, N>;
    if constexpr (wave_op<Op>) {
      return combine(op, old, V::load(operand));
    } else if constexpr (std::same_as<Op, exchange_if<T>>) {
      return blend(old == V::load(op.expected), V::load(operand), old);
    } else {
      lane_array<T, N> cell(old);
      for (const int lane : lanes_in{on}) cell.at[lane] = step(cell.at[lane], lane);
      return cell.load();
    }
  }
};

/// Whether it pays to read first, and drop the lanes that would leave their cell as it is.
template <class Op>
inline constexpr bool often_changes_nothing = arch::locked_is_full_fence &&
                                              (extreme_op<Op> || one_of<Op, op::bit_and_t, op::bit_or_t>);

/// For such an op, where it may change `old`. V is a lane type or a varying.
template <class Op, class V>
WAVE_INLINE auto may_change(Op op, const V& old, const V& operand) {
  if constexpr (!extreme_op<Op>) {
    return combine(op, old, operand) != old;
  } else if constexpr (integer_lane<value_of<V>>) {
    return std::same_as<Op, op::min_t> ? operand < old : old < operand;
  } else {
    // A NaN in memory must change, if only to the quiet one, so no operand may lose to it.
    constexpr bool max = std::same_as<Op, op::max_t>;
    const V losing_infinity = filled_with<V>(identity_bits<Op, value_of<V>>);
    return may_change(op, order_key<max>(old),
                      extreme<max>(order_key<max>(operand), order_key<max>(losing_infinity)));
  }
}

/// combine(op, old, operand), given where may_change holds. For floats, little of this waits for `old`.
template <class Op, class T, int N>
WAVE_INLINE varying<T, N> combine_changing(Op op, const varying<T, N>& old, const varying<T, N>& operand,
                                           const mask<N>& changing) {
  if constexpr (float_lane<T>) {
    return blend(changing, blend(is_nan(operand), neutral<Op, varying<T, N>>(), operand), old);
  } else {
    return combine(op, old, operand);
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
