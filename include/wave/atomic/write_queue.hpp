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
#include <utility>

#include "wave/atomic/atomics.hpp"
#include "wave/atomic/line_cache.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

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

template <class Op, class T>
class write_queue {
  using form = held<Op, T>;
  using held_type = typename form::type;
  using line = typename form::line;

 public:
  WAVE_INLINE static void prefetch(std::uintptr_t address) {
    if constexpr (seldom_writes) {
      __builtin_prefetch(reinterpret_cast<const void*>(address));  // other readers keep their copies
    } else {
      arch::prefetch_to_write(address);
    }
  }

  /// Lane i of `on` updates the cell at base + index[i] * stride.
  template <class Index>
  WAVE_INLINE void push_cells(std::uintptr_t base, std::size_t stride, const Index* index,
                              const held_type* value, std::uint64_t on) {
    std::size_t pushed = cells_pushed_;
    for (const int lane : lanes_in{on}) {
      const std::uintptr_t address = base + index[lane] * stride;
      prefetch(address);
      cell_update& oldest = cells_[pushed % cell_delay];
      const cell_update due = std::exchange(oldest, {address, value[lane]});
      if (pushed++ >= cell_delay) commit(due);
    }
    cells_pushed_ = pushed;
  }

  /// `values` is neutral where the line has no update.
  WAVE_OUTLINE void push_line(std::uintptr_t address, const held_type* values) {
    prefetch(address);
    line_update& oldest = lines_[lines_pushed_ % line_delay];
    if (lines_pushed_++ >= line_delay) commit_line(oldest.address, oldest.values);
    oldest.address = address;
    line::load(values).store(oldest.values);
  }

  WAVE_INLINE void drain() {
    for (std::size_t i = 0; i < HWY_MIN(cells_pushed_, cell_delay); ++i) commit(cells_[i]);
    for (std::size_t i = 0; i < HWY_MIN(lines_pushed_, line_delay); ++i)
      commit_line(lines_[i].address, lines_[i].values);
    cells_pushed_ = lines_pushed_ = 0;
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

  static constexpr bool seldom_writes = extreme_op<Op> || one_of<Op, op::bit_and_t, op::bit_or_t>;

  WAVE_INLINE static void commit(const cell_update& due) {
    const T value = form::decode(due.value);
    if constexpr (seldom_writes) {
      // An accumulator promises no ordering, so a write that changes nothing needs no fence in its place.
      const T seen = load_cell<T>(due.address, std::memory_order_relaxed);
      if (reinterpret<unsigned_of<T>>(combine(Op{}, seen, value)) == reinterpret<unsigned_of<T>>(seen))
        return;
    }
    atomic_access(std::memory_order_relaxed).apply(Op{}, due.address, value);
  }

  static constexpr std::size_t cell_delay = 32;
  static constexpr std::size_t line_delay = 8;

  cell_update cells_[cell_delay] = {};
  line_update lines_[line_delay] = {};
  std::size_t cells_pushed_ = 0;
  std::size_t lines_pushed_ = 0;
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
