// Turns a ref into what loads, stores and atomics work on: an address per lane, and which lanes are on.
#if defined(WAVE_MEMORY_CELLS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_MEMORY_CELLS_HPP
#undef WAVE_MEMORY_CELLS_HPP
#else
#define WAVE_MEMORY_CELLS_HPP
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "wave/core/float_order.hpp"
#include "wave/memory/buffer.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

using wave::buffer;
using wave::scope;
using wave::unchecked;
using wave::workgroup_memory;

namespace detail {

/// What is known about the indices at compile time.
enum class layout { any, uniform, consecutive };

/// Lane i's cell is at base + index[i] * Stride, if it is on. Index is uint32_t or uint64_t.
template <class Index, int N, std::size_t Stride, layout Layout = layout::any>
struct cells {
  using index_type = Index;
  static constexpr int lanes = N;
  static constexpr std::size_t stride = Stride;
  static constexpr layout known = Layout;

  // Both forms of the lanes that are active, in bounds and aligned; the compiler drops the unused one.
  varying<Index, N> index;
  mask<N> on_mask;
  std::uint64_t on;
  std::uintptr_t base;
  bool large;  // the memory is unlikely to stay in cache

  WAVE_INLINE std::uintptr_t address(Index element) const { return base + element * Stride; }
};

/// The size of a typical L2 cache.
inline constexpr std::size_t large_bytes = std::size_t{1} << 20;

template <class U, int N>
WAVE_INLINE bool any_at_least(const varying<U, N>& index, U limit) {
  if constexpr (register_count<U, N> == 1 || sizeof(U) == 8) {
    return any_lane(index >= limit);
  } else {
    return any_at_least(extreme<true>(lower_half(index), upper_half(index)), limit);
  }
}

/// A kind of memory joins in by specialising `argument` and this for its ref type, which also names its
/// `element_type` and `memory_scope`. visit<N>(ref, active, use) returns use(cells); `active` is all_lanes or
/// a mask<N>.
template <class Ref>
struct addressing;

template <int N>
struct argument<run_index<N>> : argument_of<void, kind::other, std::uint64_t, N> {};

template <class T, scope Scope, class Index, std::size_t Stride, checks Checks>
struct argument<ref<T, Scope, Index, Stride, Checks>>
    : argument_of<typename argument<Index>::family, kind::other, T, argument<Index>::lanes> {};

template <class T, scope Scope, class Index, std::size_t Stride, checks Checks>
struct addressing<ref<T, Scope, Index, Stride, Checks>> {
  using ref_type = ref<T, Scope, Index, Stride, Checks>;

  template <int N, class M, class F>
  WAVE_INLINE static auto visit(const ref_type& r, const M& active, const F& use) {
    if constexpr (integer_lane<Index>) {
      const std::uint64_t inside = r.in_bounds() ? all_bits<N> : 0;
      return use(known<layout::uniform, N>(r, static_cast<std::uint64_t>(r.index), {}, inside, active));
    } else if constexpr (lanes_argument<Index>) {
      static_assert(integer_argument<Index>,
                    "wave: an index must be an integer; use wave::convert<std::int32_t>");
      return use(indexed<N>(r, active));
    } else {
      require_same_lanes<argument<Index>::lanes, N>();
      constexpr layout run = Stride == sizeof(T) ? layout::consecutive : layout::any;
      return use(known<run, N>(r, r.index.first, lane_id<N>(), r.in_bounds().bits(), active));
    }
  }

 private:
  template <layout Layout, int N, class M>
  WAVE_INLINE static cells<std::uint32_t, N, Stride, Layout> known(const ref_type& r, std::uint64_t first,
                                                                   const varying<std::uint32_t, N>& index,
                                                                   std::uint64_t inside, const M& active) {
    const std::uint64_t on = inside & active_bits<N>(active);
    return {index, mask<N>::from_bits(on), on, r.base + first * Stride, false};
  }

  template <int N, class M>
  WAVE_INLINE static auto indexed(const ref_type& r, const M& active) {
    using Given = value_of<Index>;
    using U = std::conditional_t<sizeof(Given) == 8, std::uint64_t, std::uint32_t>;
    constexpr bool is_signed = std::is_signed_v<Given>;
    auto index = resize<U>(reinterpret<std::conditional_t<integer_lane<Given>, Given, signed_of<Given>>>(
        as_varying<Given, N>(r.index)));
    std::uintptr_t base = r.base;

    if constexpr (!Checks.bounds && is_signed && sizeof(U) == 4) {
      index = index ^ sign_bit<U>;
      base -= sign_bit<U> * Stride;
    }
    // As unsigned, negative indices lie above every signed one.
    constexpr std::size_t most = is_signed ? sign_bit<U> : std::numeric_limits<U>::max();
    const auto limit = static_cast<U>(r.count < most ? r.count : most);
    const auto misaligned = [&]() WAVE_LAMBDA {
      constexpr U alignment = alignment_of<T>;
      return ((index * static_cast<U>(Stride % alignment) + static_cast<U>(base)) & (alignment - 1)) != 0;
    };

    // One branch, nearly always predicted, so that nothing which follows has to wait for the checks.
    mask<N> on_mask = as_mask<N>(active);
    std::uint64_t on = active_bits<N>(active);
    if (HWY_UNLIKELY((Checks.bounds && any_at_least(index, limit)) ||
                     (Checks.alignment && any_lane(misaligned())))) {
      if (Checks.bounds && (is_signed || r.count <= most)) on_mask = on_mask & (index < limit);
      if constexpr (Checks.alignment) on_mask = on_mask & ~misaligned();
      on = on_mask.bits();
      arch::keep_branch();
    }
    return cells<U, N, Stride>{index, on_mask, on, base, r.count > large_bytes / Stride};
  }
};

}  // namespace detail

/// What indexing a buffer, workgroup memory or image gives.
template <class R>
concept ref_argument = requires {
  sizeof(detail::addressing<R>);
};

namespace detail {

template <int N, class R>
WAVE_INLINE mask<N> lanes_inside(const R& r) {
  return addressing<R>::template visit<N>(r, all_lanes,
                                          [](const auto& cells) WAVE_LAMBDA { return cells.on_mask; });
}

template <class R>
using element_t = std::remove_const_t<typename R::element_type>;

/// The lane type that a call on R moves. Where there is none, require_access gives the one error.
template <class R>
using lane_of = std::conditional_t<lane_type<element_t<R>>, element_t<R>, std::uint8_t>;

template <class R, bool Writes>
WAVE_INLINE void require_access() {
  static_assert(lane_type<element_t<R>>,
                "wave: lanes hold numbers; pick one with ref.field(&Struct::member), ref.as<U>() or "
                "buffer.at_byte<U>()");
  static_assert(!Writes || !std::is_const_v<typename R::element_type>,
                "wave: this memory is const; build the view from writable storage, or use wave::load or "
                "wave::atomic_load");
}

}  // namespace detail

/// The body of ref.in_bounds(). Not forced inline, because its caller has no target.
template <ref_argument R>
inline auto lanes_in_bounds(const R& r) {
  return detail::call<R>::answer(detail::lanes_inside<detail::call<R>::lanes>(r));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// A ref indexed by a Highway vector finds its target through that vector's namespace.
namespace hwy::HWY_NAMESPACE {
using wave::HWY_NAMESPACE::lanes_in_bounds;  // NOLINT(misc-unused-using-decls)
}

#endif
