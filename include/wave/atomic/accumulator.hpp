// accumulator: atomics whose old values nobody reads.
#if defined(WAVE_ATOMIC_ACCUMULATOR_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_ACCUMULATOR_HPP
#undef WAVE_ATOMIC_ACCUMULATOR_HPP
#else
#define WAVE_ATOMIC_ACCUMULATOR_HPP
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "wave/atomic/private_table.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

template <class View>
concept has_elements = requires(const View& view) {
  view.elements();
};

template <class T>
WAVE_INLINE buffer<T> memory_of(const buffer<T>& view) {
  return view;
}

template <has_elements View>
WAVE_INLINE auto memory_of(const View& view) {
  return view.elements();
}

template <class R>
inline constexpr bool checks_its_count = false;

template <class T, scope Scope, class Index, std::size_t Stride, checks Checks>
inline constexpr bool checks_its_count<ref<T, Scope, Index, Stride, Checks>> = Checks.bounds;

/// Whether every lane that is on lies in the `bytes` from `begin`.
template <class R, class Cells>
WAVE_INLINE bool lies_within(const R& target, const Cells& cells, std::uintptr_t begin, std::size_t bytes) {
  if constexpr (checks_its_count<R>) {
    // It is enough that the ref's whole view does.
    const std::uintptr_t offset = target.base - begin;
    return offset < bytes && offset + (target.count - 1) * Cells::stride < bytes;
  } else {
    using Index = typename Cells::index_type;
    const auto indices_below = [&](std::uintptr_t address) WAVE_LAMBDA {
      const std::uintptr_t offset = address - cells.base;
      const std::uintptr_t count =
          static_cast<std::intptr_t>(offset) > 0 ? (offset + Cells::stride - 1) / Cells::stride : 0;
      return static_cast<Index>(HWY_MIN(count, std::numeric_limits<Index>::max()));
    };
    const Index first = indices_below(begin);
    const Index end = indices_below(begin + bytes);
    return first < end && !any_lane(cells.on_mask & (cells.index - first >= end - first));
  }
}

/// find_span, behind a scalar test that scattered lanes seldom pass.
template <class T, class Cells>
WAVE_INLINE bool is_span(const Cells& cells, std::uintptr_t& start) {
  if constexpr (Cells::known == layout::any) {
    constexpr int last = HWY_MIN(Cells::lanes, 4) - 1;
    const auto first_four = part<last + 1, 0>(cells.index);
    if (last < 3 || HWY_LIKELY(first_four[last] - first_four[0] != last * (sizeof(T) / Cells::stride)))
      return false;
  }
  return find_span<T>(cells, start);
}

}  // namespace detail

/// A buffer, or a view such as an image whose elements() gives a buffer of its cells.
template <class View>
concept accumulator_target = requires(const View& view) {
  detail::memory_of(view);
};

inline constexpr std::size_t default_accumulator_bytes = std::size_t{2} << 20;

/// Combines one thread's updates in private memory, and has applied them all, with real relaxed atomics, by
/// flush() or its destruction. Any of them may be applied sooner, and float additions may be regrouped.
///
///     wave::accumulator counts{wave::op::add, bins};
///     counts.apply(bins[index], 1, active);
///
/// Making and flushing one costs in proportion to the updates, whatever the table's size.
template <class Op, class T>
class accumulator {
  static_assert(
      reduction_op<Op> && !std::same_as<Op, op::mul_t>,
      "wave: an accumulator takes op::add, min, max, bit_and, bit_or or bit_xor; use atomic_apply for "
      "others");
  static_assert(!std::is_const_v<T>, "wave: this memory is const; build the view from writable storage");
  static_assert(lane_type<std::remove_const_t<T>>,
                "wave: lanes hold numbers; for a table of structs or bytes, name one: "
                "wave::accumulator_of<float>(op, table)");

  // Signed and unsigned integers share their out-of-line code.
  using cell_type = std::conditional_t<integer_lane<T> && !detail::extreme_op<Op>, detail::unsigned_of<T>, T>;
  using table = detail::private_table<Op, cell_type>;
  using held_type = typename table::held_type;

 public:
  /// Allocates at most `most_bytes`. With less, or with none if that fails, it is slower but still right.
  template <accumulator_target View>
  accumulator(Op, const View& view, std::size_t most_bytes = default_accumulator_bytes)
      : table_(reinterpret_cast<std::uintptr_t>(detail::memory_of(view).data()),
               detail::memory_of(view).size() * sizeof(*detail::memory_of(view).data()), most_bytes) {
    detail::require_op_accepts<Op, T>();
  }

  /// As atomic_apply(op, target, v, active). A ref into other memory than the view's works too, more slowly.
  template <ref_argument R, value_argument V, mask_argument M = all_lanes_t>
  WAVE_INLINE void apply(const R& target, const V& v, const M& active = {}) {
    using call = detail::call<V, R, M>;
    detail::require_access<R, true>();
    static_assert(std::same_as<detail::element_t<R>, T>,
                  "wave: this ref's type is not the accumulator's; use ref.as<T>(), or "
                  "wave::accumulator_of<T>(op, table)");
    static_assert(R::memory_scope == scope::device,
                  "wave: workgroup memory is private already; use wave::atomic_apply on it");
    const auto encode = [](const auto& x) WAVE_LAMBDA {
      return detail::held<Op, cell_type>::encode(detail::reinterpret<cell_type>(x));
    };
    detail::addressing<R>::template visit<call::lanes>(
        target, call::active(active), [&](const auto& cells) WAVE_LAMBDA {
          if constexpr (std::remove_cvref_t<decltype(cells)>::known == detail::layout::uniform) {
            if (cells.on != 0)
              hold_one(cells.base, reduce(Op{}, encode(call::template values_as<T>(v)), cells.on_mask));
          } else if constexpr (lane_type<V>) {
            hold(target, cells, encode(detail::lane_cast<T>(v)));
          } else {
            hold(target, cells, encode(call::template values_as<T>(v)));
          }
        });
  }

  /// Applies every update so far. The accumulator can then be used again.
  void flush() { table_.flush(); }

 private:
  WAVE_INLINE void hold_one(std::uintptr_t address, held_type value) {
    if (const auto& copy = table_.copy(); address - copy.begin < copy.bytes) {
      detail::private_access::apply(Op{}, address + copy.shift, value);
    } else {
      const std::uint32_t index = 0;
      table_.hold_cells(address, 0, &index, &value, 1);
    }
  }

  template <int N>
  WAVE_INLINE void hold_span(std::uintptr_t start, const varying<held_type, N>& value, std::uint64_t on) {
    using lanes = varying<held_type, N>;
    lanes own = value;
    if (on != detail::all_bits<N>) own = detail::neutral_where_off(Op{}, mask<N>::from_bits(on), value);
    const auto& copy = table_.copy();
    const std::uintptr_t offset = start - copy.begin;
    if (HWY_LIKELY(offset < copy.bytes && offset + N * sizeof(T) <= copy.bytes)) {
      auto* first = reinterpret_cast<held_type*>(start + copy.shift);
      detail::combine(Op{}, lanes::load(first), own).store(first);
    } else {
      table_.hold_span(start, own, on);
    }
  }

  /// V is held_type, or lanes of it.
  template <class R, class Cells, class V, int N = Cells::lanes>
  WAVE_INLINE void hold(const R& target, const Cells& cells, const V& v) {
    using indices = detail::lane_array<typename Cells::index_type, N>;
    if (std::uintptr_t start = 0; detail::is_span<T>(cells, start)) return hold_span<N>(start, v, cells.on);
    const auto& copy = table_.copy();
    if (HWY_UNLIKELY(!detail::lies_within(target, cells, copy.begin, copy.bytes))) {
      const detail::lane_array<held_type, N> value(v);
      return table_.hold_cells(cells.base, Cells::stride, indices(cells.index).at, value.at, cells.on);
    }
    detail::lane_array<held_type, lane_type<V> ? 1 : N> value(v);
    if constexpr (!lane_type<V>) arch::pin(value.at);
    const std::uintptr_t base = cells.base + copy.shift;
    const auto update = [&](std::uintptr_t replica, int lane, auto element) WAVE_LAMBDA {
      detail::private_access::apply(Op{}, replica + element * Cells::stride,
                                    value.at[lane_type<V> ? 0 : lane]);
    };
    if (cells.on == detail::all_bits<N>) {
      const std::size_t step = copy.replica_step;
      const std::uintptr_t replicas[table::replicas]{base, base + step, base + 2 * step, base + 3 * step};
      detail::for_every_index(cells.index, [&](int lane, auto element) WAVE_LAMBDA {
        update(replicas[lane % table::replicas], lane, element);
      });
    } else {
      const indices index(cells.index);
      for (const int lane : detail::lanes_in{cells.on}) update(base, lane, index.at[lane]);
    }
  }

  table table_;
};

template <class Op, accumulator_target View, class... Budget>
accumulator(Op, const View& view, Budget...)
    -> accumulator<Op, typename decltype(detail::memory_of(view))::element_type>;

/// An accumulator for the Ts in a table of another type, which its refs pick with field, as or at_byte.
template <class T, class Op, accumulator_target View>
accumulator<Op, T> accumulator_of(Op op, const View& view,
                                  std::size_t most_bytes = default_accumulator_bytes) {
  return {op, view, most_bytes};
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
