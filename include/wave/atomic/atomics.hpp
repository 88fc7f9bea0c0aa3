// Masked per-lane atomics. They all share this contract:
//
// Result:    the bits, in memory and returned, that the active lanes would give one at a time, lowest first.
// Returns:   what each lane saw before its own update.
// Off lanes: an inactive, out-of-bounds or misaligned lane touches no memory and gets 0.
// Ordering:  `order` holds per lane, also against std::atomic_ref. The wave as a whole is not atomic.
#if defined(WAVE_ATOMIC_ATOMICS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_ATOMICS_HPP
#undef WAVE_ATOMIC_ATOMICS_HPP
#else
#define WAVE_ATOMIC_ATOMICS_HPP
#endif

#include <atomic>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "wave/atomic/engine.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

template <class Op, class T>
inline constexpr bool is_atomic_op = wave_op<Op> || std::is_invocable_r_v<T, const Op&, T, T>;

template <class R, class Op, class T, int N, class M>
WAVE_INLINE varying<T, N> update_ref(const Op& op, const R& target, const varying<T, N>& operand,
                                     const M& active, std::memory_order order) {
  return addressing<R>::template visit<N>(target, active, [&](const auto& cells) WAVE_LAMBDA {
    return update_cells<R::memory_scope>(op, cells, operand, order);
  });
}

/// The weakest order that covers both outcomes of a compare-exchange.
WAVE_INLINE std::memory_order covering(std::memory_order success, std::memory_order failure) {
  if (failure == std::memory_order_relaxed || success == std::memory_order_seq_cst) return success;
  if (failure == std::memory_order_seq_cst) return failure;
  return success < std::memory_order_release ? std::memory_order_acquire : std::memory_order_acq_rel;
}

}  // namespace detail

/// Replaces each active lane's element by op(element, v). `op` is a wave::op, or a callable T(T old, T v)
/// with no side effects, since it may run again when another thread gets in first.
template <class Op, ref_argument R, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto atomic_apply(const Op& op, const R& target, const V& v, const M& active = {},
                              std::memory_order order = std::memory_order_relaxed) {
  using call = detail::call<V, R, M>;
  using T = detail::lane_of<R>;
  detail::require_access<R, true>();
  detail::require_op_accepts<Op, T>();
  static_assert(detail::is_atomic_op<std::decay_t<Op>, T>,
                "wave: atomic_apply takes a wave::op, or a callable T(T old, T v)");
  const auto operand = call::template values_as<T>(v);
  const auto on = call::active(active);
  if constexpr (wave_op<Op>) {
    return call::answer(detail::update_ref(op, target, operand, on, order));
  } else {
    const auto borrowed = [&op](T old, T value) WAVE_LAMBDA { return op(old, value); };
    return call::answer(detail::update_ref(borrowed, target, operand, on, order));
  }
}

#define WAVE_NAMED_ATOMIC(NAME, OP)                                            \
  template <ref_argument R, value_argument V, mask_argument M = all_lanes_t>   \
  WAVE_INLINE auto NAME(const R& target, const V& v, const M& active = {},     \
                        std::memory_order order = std::memory_order_relaxed) { \
    return atomic_apply(OP, target, v, active, order);                         \
  }

/// Each is atomic_apply with the op beside it: NAME(target, v, active, order).
///
///     memory {10, 20}        index {0, 1, 0, 1}
///     active {1, 1, 1, 0}    v {1, 2, 3, 4}
///     atomic_add returns {10, 20, 11, 0} and leaves memory {14, 22}
WAVE_NAMED_ATOMIC(atomic_add, op::add)
WAVE_NAMED_ATOMIC(atomic_sub, op::sub)
WAVE_NAMED_ATOMIC(atomic_min, op::min)
WAVE_NAMED_ATOMIC(atomic_max, op::max)
WAVE_NAMED_ATOMIC(atomic_and, op::bit_and)
WAVE_NAMED_ATOMIC(atomic_or, op::bit_or)
WAVE_NAMED_ATOMIC(atomic_xor, op::bit_xor)
WAVE_NAMED_ATOMIC(atomic_exchange, op::exchange)
WAVE_NAMED_ATOMIC(atomic_inc_wrap, op::inc_wrap)
WAVE_NAMED_ATOMIC(atomic_dec_wrap, op::dec_wrap)

#undef WAVE_NAMED_ATOMIC

/// A lane that is off is in neither mask, so a loop that retries `failed` ends.
template <class Lanes, class Mask>
struct compare_exchange_result {
  Lanes old;
  Mask exchanged;
  Mask failed;
};

/// Stores `desired` in each lane whose element has the bits of `expected`. It never fails spuriously.
template <ref_argument R, value_argument E, value_argument D, mask_argument M = all_lanes_t>
WAVE_INLINE auto atomic_compare_exchange(const R& target, const E& expected, const D& desired,
                                         const M& active = {},
                                         std::memory_order order = std::memory_order_relaxed,
                                         std::memory_order failure_order = std::memory_order_relaxed) {
  using call = detail::call<E, D, R, M>;
  using T = detail::lane_of<R>;
  using U = detail::unsigned_of<T>;
  detail::require_access<R, true>();
  const auto wanted = detail::reinterpret<U>(call::template values_as<T>(expected));
  const auto operand = detail::reinterpret<U>(call::template values_as<T>(desired));
  const detail::lane_array<U, call::lanes> comparand(wanted);
  const auto on = detail::keep(call::active(active), detail::lanes_inside<call::lanes>(target));
  const auto old = detail::update_ref(detail::exchange_if<U>{comparand.at}, target, operand,
                                      call::active(active), detail::covering(order, failure_order));
  const auto exchanged = on & (old == wanted);
  using result = compare_exchange_result<decltype(call::answer(detail::reinterpret<T>(old))),
                                         decltype(call::answer(on))>;
  return result{call::answer(detail::reinterpret<T>(old)), call::answer(exchanged),
                call::answer(on ^ exchanged)};
}

/// Reads memory on every call, so a loop can wait on it.
template <ref_argument R, mask_argument M = all_lanes_t>
WAVE_INLINE auto atomic_load(const R& source, const M& active = {},
                             std::memory_order order = std::memory_order_relaxed) {
  using call = detail::call<R, M>;
  using T = detail::lane_of<R>;
  detail::require_access<R, false>();
  const auto each = [&](const auto& cells) WAVE_LAMBDA {
    if constexpr (R::memory_scope == scope::workgroup) {
      return detail::load_cells<T>(cells);
    } else {
      return detail::load_lanes<T>(
          cells, [&](std::uintptr_t at) WAVE_LAMBDA { return detail::load_cell<T>(at, order); });
    }
  };
  return call::answer(detail::addressing<R>::template visit<call::lanes>(source, call::active(active), each));
}

/// Of lanes with the same address, the highest wins.
template <ref_argument R, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE void atomic_store(const R& target, const V& v, const M& active = {},
                              std::memory_order order = std::memory_order_relaxed) {
  using call = detail::call<V, R, M>;
  using T = detail::lane_of<R>;
  detail::require_access<R, true>();
  const auto value = call::template values_as<T>(v);
  detail::addressing<R>::template visit<call::lanes>(
      target, call::active(active), [&](const auto& cells) WAVE_LAMBDA {
        if constexpr (R::memory_scope == scope::workgroup) {
          detail::store_cells(cells, value);
        } else {
          detail::store_lanes(cells, value,
                              [&](std::uintptr_t at, T x) WAVE_LAMBDA { detail::store_cell(at, x, order); });
        }
      });
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
