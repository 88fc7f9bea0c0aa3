// Indivisible access to one cell, or to one aligned block of neighbouring cells. Every locked instruction
// that the engine issues is here. The builtins are those behind std::atomic_ref, so the two can be mixed.
#if defined(WAVE_ATOMIC_CELL_ACCESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_CELL_ACCESS_HPP
#undef WAVE_ATOMIC_CELL_ACCESS_HPP
#else
#define WAVE_ATOMIC_CELL_ACCESS_HPP
#endif

#include <atomic>
#include <concepts>
#include <cstdint>

#include "wave/atomic/update.hpp"
#include "wave/memory/access.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

static_assert(static_cast<int>(std::memory_order_acquire) == __ATOMIC_ACQUIRE &&
              static_cast<int>(std::memory_order_seq_cst) == __ATOMIC_SEQ_CST);

/// at_byte and as<U> view memory of another type.
template <class T>
struct aliased {
  typedef unsigned_of<T> __attribute__((may_alias)) type;  // GCC needs typedef
};

template <class T>
WAVE_INLINE typename aliased<T>::type* cell_at(std::uintptr_t address) {
  return reinterpret_cast<typename aliased<T>::type*>(address);
}

/// The bits of a cell or block.
template <std::size_t Bytes>
using word = std::conditional_t<Bytes == 16, compiler_vector<std::uint64_t, 16>::type, unsigned_sized<Bytes>>;

/// An order that a load cannot have gets the next stronger one that it can.
template <class T>
WAVE_INLINE T load_cell(std::uintptr_t address, std::memory_order order) {
  const auto* cell = cell_at<T>(address);
  if (order == std::memory_order_relaxed) return reinterpret<T>(__atomic_load_n(cell, __ATOMIC_RELAXED));
  if (order <= std::memory_order_acquire) return reinterpret<T>(__atomic_load_n(cell, __ATOMIC_ACQUIRE));
  return reinterpret<T>(__atomic_load_n(cell, __ATOMIC_SEQ_CST));
}

template <class T>
WAVE_INLINE void store_cell(std::uintptr_t address, T value, std::memory_order order) {
  const auto bits = reinterpret<unsigned_of<T>>(value);
  if (order == std::memory_order_relaxed) {
    __atomic_store_n(cell_at<T>(address), bits, __ATOMIC_RELAXED);
  } else if (order == std::memory_order_release) {
    __atomic_store_n(cell_at<T>(address), bits, __ATOMIC_RELEASE);
  } else {
    __atomic_store_n(cell_at<T>(address), bits, __ATOMIC_SEQ_CST);
  }
}

/// The read-modify-writes of one call on memory that other threads may use.
class atomic_access {
 public:
  WAVE_INLINE explicit atomic_access(std::memory_order order) : order_(order) {}

  /// Whether lanes may reach different cells out of lane order.
  WAVE_INLINE bool may_reorder() const { return order_ == std::memory_order_relaxed; }

  /// Applies a wave op, in one instruction where there is one. Returns the old value.
  template <wave_op Op, class T>
  WAVE_INLINE T apply(Op op, std::uintptr_t address, T operand) {
    if constexpr (integer_lane<T> && (one_of<Op, op::add_t, op::exchange_t> || bitwise_op<Op>)) {
      auto* cell = cell_at<T>(address);
      const auto bits = reinterpret<unsigned_of<T>>(operand);
      return reinterpret<T>(ordered([&](int order) WAVE_LAMBDA {
        if constexpr (std::same_as<Op, op::add_t>) return __atomic_fetch_add(cell, bits, order);
        if constexpr (std::same_as<Op, op::exchange_t>) return __atomic_exchange_n(cell, bits, order);
        if constexpr (std::same_as<Op, op::bit_and_t>) return __atomic_fetch_and(cell, bits, order);
        if constexpr (std::same_as<Op, op::bit_or_t>) return __atomic_fetch_or(cell, bits, order);
        if constexpr (std::same_as<Op, op::bit_xor_t>) return __atomic_fetch_xor(cell, bits, order);
      }));
    } else {
      return replace<T>(address, [&](T old) WAVE_LAMBDA { return combine(op, old, operand); });
    }
  }

  /// Runs one lane of an update. Returns the old value.
  template <class Op, class T>
  WAVE_INLINE T apply(const update<Op, T>& update, std::uintptr_t address, int lane) {
    if constexpr (wave_op<Op>) {
      return apply(update.op, address, update.operand[lane]);
    } else if constexpr (std::same_as<Op, exchange_if<T>>) {
      T seen = update.op.expected[lane];
      compare_exchange(address, seen, update.operand[lane]);
      return seen;
    } else {
      return replace<T>(address, [&](T old) WAVE_LAMBDA { return update.step(old, lane); });
    }
  }

  /// Replaces the cell's value by step(value), and returns the old one. step may run more than once.
  template <class T, class Step>
  WAVE_INLINE T replace(std::uintptr_t address, const Step& step) {
    using U = unsigned_of<T>;
    U seen = load<U>(address);
    while (!compare_exchange(address, seen, reinterpret<U>(step(reinterpret<T>(seen))))) {
    }
    return reinterpret<T>(seen);
  }

  /// A failure refreshes `seen`, unless it is a double word.
  template <class Word>
  WAVE_INLINE bool compare_exchange(std::uintptr_t address, Word& seen, Word next) {
    return ordered([&](int order) WAVE_LAMBDA {
      if constexpr (sizeof(Word) == 16) {
        return arch::compare_exchange_double_word(address, seen, next);
      } else {
        const int failure = order == __ATOMIC_RELEASE   ? __ATOMIC_RELAXED
                            : order == __ATOMIC_ACQ_REL ? __ATOMIC_ACQUIRE
                                                        : order;
        return __atomic_compare_exchange_n(cell_at<Word>(address), &seen, next, false, order, failure);
      }
    });
  }

  /// A write that changes nothing would still have kept this thread's earlier stores ahead of its read. After
  /// this, a read can stand in for it.
  WAVE_INLINE static void fence() { arch::full_fence(); }

  template <class Word>
  WAVE_INLINE static Word load(std::uintptr_t address) {
    if constexpr (sizeof(Word) == 16) {
      return arch::load_double_word<Word>(address);
    } else {
      return load_cell<Word>(address, std::memory_order_relaxed);
    }
  }

 private:
  /// Calls f with the builtin's order. GCC treats one that is not a constant as seq_cst.
  template <class F>
  WAVE_INLINE auto ordered(const F& f) {
    if constexpr (arch::locked_is_full_fence) {
      return f(__ATOMIC_SEQ_CST);
    } else {
      return may_reorder() ? f(__ATOMIC_RELAXED) : f(static_cast<int>(order_));
    }
  }

  std::memory_order order_;
};

/// The same operations on memory that only this thread uses.
struct private_access {
  template <class T, class Step>
  WAVE_INLINE static T replace(std::uintptr_t address, const Step& step) {
    const T old = read<T>(address);
    write(address, step(old));
    return old;
  }

  template <wave_op Op, class T>
  WAVE_INLINE static T apply(Op op, std::uintptr_t address, T operand) {
    return replace<T>(address, [&](T old) WAVE_LAMBDA { return combine(op, old, operand); });
  }

  template <class Op, class T>
  WAVE_INLINE static T apply(const update<Op, T>& update, std::uintptr_t address, int lane) {
    return replace<T>(address, [&](T old) WAVE_LAMBDA { return update.step(old, lane); });
  }
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
