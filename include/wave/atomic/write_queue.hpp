// An accumulator's way out to shared memory. Each update waits a few turns while its cache line is fetched,
// because on many CPUs a locked instruction waits out its miss alone.
#if defined(WAVE_ATOMIC_WRITE_QUEUE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_WRITE_QUEUE_HPP
#undef WAVE_ATOMIC_WRITE_QUEUE_HPP
#else
#define WAVE_ATOMIC_WRITE_QUEUE_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/atomic/atomics.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

inline constexpr std::size_t line_bytes = 64;

/// How updates of T are kept until they are applied. Float min and max keep integer keys, which combine in
/// one instruction.
template <class Op, class T>
struct held {
  static constexpr bool as_keys = float_lane<T> && extreme_op<Op>;
  static constexpr bool is_max = std::same_as<Op, op::max_t>;
  static constexpr int per_line = line_bytes / sizeof(T);
  using type = std::conditional_t<as_keys, signed_of<T>, T>;
  using line = varying<type, per_line>;

  template <class V>
  WAVE_INLINE static auto encode(const V& v) {
    if constexpr (as_keys) {
      return order_key<is_max>(v);
    } else {
      return v;
    }
  }

  template <class V>
  WAVE_INLINE static auto decode(const V& v) {
    if constexpr (as_keys) {
      return from_order_key<is_max, T>(v);
    } else {
      return v;
    }
  }
};

/// Gives each entry back Depth pushes later. An entry's `address` is 0 while it is empty.
template <class Entry, unsigned Depth>
class delay {
 public:
  /// The oldest entry, to be used and then overwritten.
  WAVE_INLINE Entry& turn() {
    used_ = true;
    return entries_[next_++ % Depth];
  }

  template <class F>
  WAVE_INLINE void drain(const F& use) {
    if (!used_) return;
    for (Entry& entry : entries_) {
      if (entry.address != 0) use(entry);
      entry.address = 0;
    }
    used_ = false;
  }

 private:
  Entry entries_[Depth] = {};
  unsigned next_ = 0;
  bool used_ = false;
};

template <class Op, class T>
class write_queue {
  using form = held<Op, T>;
  using held_type = typename form::type;
  using line = typename form::line;

 public:
  WAVE_INLINE void push_cell(std::uintptr_t address, held_type value) {
    __builtin_prefetch(reinterpret_cast<const void*>(address), 1);
    cell_update& oldest = cells_.turn();
    const cell_update due = oldest;
    oldest = {address, value};
    if (due.address != 0) commit(due);
  }

  /// `values` is neutral where the line has no update.
  WAVE_OUTLINE void push_line(std::uintptr_t address, const held_type* values) {
    __builtin_prefetch(reinterpret_cast<const void*>(address), 1);
    line_update& oldest = lines_.turn();
    if (oldest.address != 0) commit_line(oldest.address, oldest.values);
    oldest.address = address;
    line::load(values).store(oldest.values);
  }

  WAVE_INLINE void drain() {
    cells_.drain([](const cell_update& due) WAVE_LAMBDA { commit(due); });
    lines_.drain([](const line_update& due) WAVE_LAMBDA { commit_line(due.address, due.values); });
  }

  /// Applies a line at once. Cells with no update are not touched: they may be anyone's.
  WAVE_OUTLINE static void commit_line(std::uintptr_t address, const held_type* values) {
    const auto all = line::load(values);
    const auto updated = reinterpret<unsigned_of<T>>(all) != neutral_bits<Op, held_type>;
    if (!any_lane(updated)) return;
    constexpr run_index<form::per_line> whole{0, all_bits<form::per_line>};
    atomic_apply(Op{}, unchecked(reinterpret_cast<T*>(address), whole), form::decode(all), updated);
  }

 private:
  struct cell_update {
    std::uintptr_t address;
    held_type value;
  };

  struct line_update {
    std::uintptr_t address;
    held_type values[static_cast<std::size_t>(form::per_line)];
  };

  WAVE_INLINE static void commit(const cell_update& due) {
    const T value = form::decode(due.value);
    if constexpr (extreme_op<Op> || one_of<Op, op::bit_and_t, op::bit_or_t>) {
      // An accumulator promises no ordering, so a write that changes nothing needs no fence in its place.
      const T seen = load_cell<T>(due.address, std::memory_order_relaxed);
      if (reinterpret<unsigned_of<T>>(combine(Op{}, seen, value)) == reinterpret<unsigned_of<T>>(seen))
        return;
    }
    atomic_access(std::memory_order_relaxed).apply(Op{}, due.address, value);
  }

  delay<cell_update, 32> cells_;
  delay<line_update, 8> lines_;
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
