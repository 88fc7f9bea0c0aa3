// The operations that atomics, scans and accumulators take. core/combine.hpp computes them.
#pragma once

#include <concepts>
#include <limits>
#include <type_traits>

#include "wave/core/lane_types.hpp"

namespace wave {
namespace op {

// Each gives the new value from the old one and an operand v.
inline constexpr struct add_t {
} add;  ///< old + v
inline constexpr struct sub_t {
} sub;  ///< old - v
inline constexpr struct mul_t {
} mul;  ///< old * v
inline constexpr struct min_t {
} min;  ///< signed or unsigned as the lane type is; minimumNumber
inline constexpr struct max_t {
} max;  ///< likewise; maximumNumber
inline constexpr struct bit_and_t {
} bit_and;  ///< old & v
inline constexpr struct bit_or_t {
} bit_or;  ///< old | v
inline constexpr struct bit_xor_t {
} bit_xor;  ///< old ^ v
inline constexpr struct exchange_t {
} exchange;  ///< v
inline constexpr struct inc_wrap_t {
} inc_wrap;  ///< old >= v ? 0 : old + 1, compared as unsigned
inline constexpr struct dec_wrap_t {
} dec_wrap;  ///< old == 0 || old > v ? v : old - 1, likewise

}  // namespace op

namespace common_detail {

template <class T, class... Choice>
concept one_of = (std::same_as<T, Choice> || ...);

template <class Op>
concept bitwise_op = one_of<Op, op::bit_and_t, op::bit_or_t, op::bit_xor_t>;

template <class Op>
concept extreme_op = one_of<Op, op::min_t, op::max_t>;

template <class Op>
concept wrapping_op = one_of<Op, op::inc_wrap_t, op::dec_wrap_t>;

}  // namespace common_detail

/// The ops that have an identity, and so can reduce and scan.
template <class Op>
concept reduction_op = common_detail::one_of<Op, op::add_t, op::mul_t> || common_detail::extreme_op<Op> ||
    common_detail::bitwise_op<Op>;

template <class Op>
concept wave_op = reduction_op<Op> || common_detail::wrapping_op<Op> ||
    common_detail::one_of<Op, op::sub_t, op::exchange_t>;

namespace common_detail {

template <class Op, class T>
inline constexpr bool op_accepts = integer_lane<T> || !(bitwise_op<Op> || wrapping_op<Op>);

/// Whether operands can be combined in any grouping without changing a bit.
template <class Op, class T>
inline constexpr bool regroups_exactly = reduction_op<Op> && (integer_lane<T> || extreme_op<Op>);

template <class Op, class T>
WAVE_ANY_TARGET void require_op_accepts() {
  static_assert(op_accepts<Op, T>,
                "wave: bitwise and wrapping operations need integer lanes; view floats as integers with "
                "ref.as<std::uint32_t>() or wave::bit_cast");
}

/// The bits of what a reduction of no lanes gives.
template <class Op, class T>
inline constexpr unsigned_of<T> identity_bits = [] {
  using limits = std::numeric_limits<T>;
  using U = unsigned_of<T>;
  if constexpr (std::same_as<Op, op::mul_t>) {
    return __builtin_bit_cast(U, static_cast<T>(1));
  } else if constexpr (std::same_as<Op, op::bit_and_t>) {
    return std::numeric_limits<U>::max();
  } else if constexpr (!extreme_op<Op>) {
    return U{0};
  } else if constexpr (float_lane<T>) {
    return static_cast<U>(infinity_bits<T> | (std::same_as<Op, op::max_t> ? sign_bit<T> : 0U));
  } else {
    return static_cast<U>(std::same_as<Op, op::min_t> ? limits::max() : limits::min());
  }
}();

/// The bits of the operand that changes nothing, which stands in for inactive lanes. For floats it is not
/// the identity: adding +0 would turn -0 into +0, and infinity would beat a NaN.
template <class Op, class T>
inline constexpr unsigned_of<T> neutral_bits = [] {
  if constexpr (float_lane<T> && std::same_as<Op, op::add_t>) {
    return sign_bit<T>;
  } else if constexpr (float_lane<T> && extreme_op<Op>) {
    return quiet_nan_bits<T>;
  } else {
    return identity_bits<Op, T>;
  }
}();

}  // namespace common_detail

/// What a reduction of no lanes gives: identity<float>(op::min) is infinity.
template <lane_type T, reduction_op Op>
WAVE_ANY_TARGET constexpr T identity(Op) {
  return __builtin_bit_cast(T, common_detail::identity_bits<Op, T>);
}

}  // namespace wave
