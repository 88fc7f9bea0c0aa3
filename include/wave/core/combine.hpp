// What each op computes, written once for a single lane and for a whole wave.
#if defined(WAVE_CORE_COMBINE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_COMBINE_HPP
#undef WAVE_CORE_COMBINE_HPP
#else
#define WAVE_CORE_COMBINE_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/core/float_order.hpp"
#include "wave/core/op.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

namespace op = wave::op;
using wave::identity;

namespace detail {

/// Scalar or varying V filled with the bits of a constant, which -ffast-math cannot then alter.
template <class V, class Bits>
WAVE_INLINE V filled_with(Bits bits) {
  return reinterpret<value_of<V>>(with_lanes_of<Bits, V>(bits));
}

template <class Op, class V>
WAVE_INLINE V neutral() {
  return filled_with<V>(neutral_bits<Op, value_of<V>>);
}

template <class Op, class V>
WAVE_INLINE V combine_floats(Op, const V& old, const V& operand) {
  if constexpr (std::same_as<value_of<V>, half>) {
    return demote<half>(combine_floats(Op{}, promote<float>(old), promote<float>(operand)));
  } else {
    const V a = pinned(old);
    const V b = pinned(operand);
    if constexpr (std::same_as<Op, op::add_t>) return pinned(a + b);
    if constexpr (std::same_as<Op, op::sub_t>) return pinned(a - b);
    if constexpr (std::same_as<Op, op::mul_t>) return pinned(a * b);
  }
}

/// V has unsigned lanes. The casts undo a scalar's promotion to int.
template <class Op, class V>
WAVE_INLINE V combine_unsigned(Op, const V& old, const V& operand) {
  if constexpr (std::same_as<Op, op::add_t>) return static_cast<V>(old + operand);
  if constexpr (std::same_as<Op, op::sub_t>) return static_cast<V>(old - operand);
  if constexpr (std::same_as<Op, op::bit_and_t>) return static_cast<V>(old & operand);
  if constexpr (std::same_as<Op, op::bit_or_t>) return static_cast<V>(old | operand);
  if constexpr (std::same_as<Op, op::bit_xor_t>) return static_cast<V>(old ^ operand);
  if constexpr (std::same_as<Op, op::mul_t>) {
    return static_cast<V>(static_cast<std::conditional_t<lane_type<V>, std::uint64_t, V>>(old) * operand);
  }
  if constexpr (std::same_as<Op, op::inc_wrap_t>) return blend(old < operand, static_cast<V>(old + 1), V{});
  if constexpr (std::same_as<Op, op::dec_wrap_t>) return extreme<false>(static_cast<V>(old - 1), operand);
}

/// The value that `op` leaves. V is a lane type or a varying.
template <wave_op Op, class V>
WAVE_INLINE V combine(Op op, const V& old, const V& operand) {
  using T = value_of<V>;
  if constexpr (!op_accepts<Op, T>) {
    require_op_accepts<Op, T>();
    return old;
  } else if constexpr (std::same_as<Op, op::exchange_t>) {
    return operand;
  } else if constexpr (extreme_op<Op>) {
    return extreme<std::same_as<Op, op::max_t>>(old, operand);
  } else if constexpr (float_lane<T>) {
    return combine_floats(op, old, operand);
  } else {
    using U = unsigned_of<T>;
    return reinterpret<T>(combine_unsigned(op, reinterpret<U>(old), reinterpret<U>(operand)));
  }
}

}  // namespace detail

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
