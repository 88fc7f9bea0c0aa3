// A ref names one element per lane. It belongs to no target and only records its arguments: the call that
// uses it works out addresses and bounds (memory/cells.hpp).
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/core/lane_bits.hpp"
#include "wave/core/lane_types.hpp"

namespace wave {

/// Who may use the memory at once.
enum class scope {
  device,     ///< any thread: atomics are real
  workgroup,  ///< one thread at a time: no locked instruction
};

/// A scalar, or integer lanes of any family.
template <class I>
concept index_argument = integer_lane<I> || std::is_class_v<I>;

namespace common_detail {

template <class T>
inline constexpr std::size_t alignment_of = lane_type<std::remove_const_t<T>> ? sizeof(T) : alignof(T);

template <class U, class T>
using const_like = std::conditional_t<std::is_const_v<T>, const U, U>;

template <class Base, class T>
concept base_of = std::is_base_of_v<Base, T>;

/// The index of N consecutive elements.
template <int N>
struct run_index {
  std::uint64_t first;
  std::uint64_t inside;  // the lanes that are in bounds
};

/// What a ref still has to check. Alignment is known while it points at a view's own elements.
struct checks {
  bool bounds;
  bool alignment;
};

}  // namespace common_detail

/// Lane i names the T at base + index[i] * Stride, if index[i] is below count.
template <class T, scope Scope, class Index, std::size_t Stride, common_detail::checks Checks>
struct ref {
  using element_type = T;
  static constexpr scope memory_scope = Scope;

  std::uintptr_t base;
  std::size_t count;
  Index index;

  /// One member of each lane's struct: nodes[i].field(&node::next).
  template <class Member, common_detail::base_of<T> Struct>
  WAVE_ANY_TARGET auto field(Member Struct::*member) const {
    // The Itanium C++ ABI stores a pointer to a data member as its offset.
    Member std::remove_const_t<T>::*const own = member;
    return retyped<Member>(__builtin_bit_cast(std::uintptr_t, own));
  }

  /// The same bytes as another type of the same size, such as signed for unsigned.
  template <class U>
  WAVE_ANY_TARGET auto as() const {
    static_assert(sizeof(U) == sizeof(T),
                  "wave: as<U>() needs a type of the same size; use at_byte<U>() for others");
    return retyped<U>(0);
  }

  /// The lanes that are in bounds and aligned: a mask, or a bool for a scalar index.
  WAVE_ANY_TARGET auto in_bounds() const {
    if constexpr (integer_lane<Index>) {
      const auto element = static_cast<std::uint64_t>(index);
      return (!Checks.bounds || element < count) && is_aligned(element);
    } else if constexpr (requires { index.inside; }) {
      return aligned_lanes(index);
    } else {
      return lanes_in_bounds(*this);  // the index's type leads to its target's version
    }
  }

 private:
  template <class U>
  WAVE_ANY_TARGET auto retyped(std::uintptr_t offset) const {
    constexpr common_detail::checks checks{Checks.bounds, true};
    return ref<common_detail::const_like<U, T>, Scope, Index, Stride, checks>{base + offset, count, index};
  }

  WAVE_ANY_TARGET bool is_aligned(std::uint64_t element) const {
    return !Checks.alignment || (base + element * Stride) % common_detail::alignment_of<T> == 0;
  }

  template <int N>
  WAVE_ANY_TARGET lane_bits<N> aligned_lanes(const common_detail::run_index<N>& run) const {
    if constexpr (Stride % common_detail::alignment_of<T> == 0)
      return lane_bits<N>(is_aligned(0) ? run.inside : 0);
    std::uint64_t aligned = 0;
    for (unsigned lane = 0; lane < N; ++lane) aligned |= std::uint64_t{is_aligned(run.first + lane)} << lane;
    return lane_bits<N>(aligned & run.inside);
  }
};

/// elements[index] with no bounds check. A negative index counts backwards, as it does for a pointer.
template <class T, index_argument Index>
WAVE_ANY_TARGET auto unchecked(T* elements, const Index& index) {
  using result = ref<T, scope::device, Index, sizeof(T), common_detail::checks{false, true}>;
  return result{reinterpret_cast<std::uintptr_t>(elements), SIZE_MAX, index};
}

/// The T at each lane's 64-bit address, with no bounds check. Misaligned lanes are still off.
template <class T, index_argument Addresses>
WAVE_ANY_TARGET auto unchecked(const Addresses& addresses) {
  return ref<T, scope::device, Addresses, 1, common_detail::checks{false, true}>{0, SIZE_MAX, addresses};
}

}  // namespace wave
