// Views of the caller's storage. They are cheap to copy, own nothing and belong to no target.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "wave/core/refuse.hpp"
#include "wave/memory/ref.hpp"

namespace wave {

namespace common_detail {

/// Views are copied, not viewed again.
template <class V, class T>
concept is_view_of = requires {
  V::memory_scope;
}
&&std::same_as<typename V::element_type, T>;

}  // namespace common_detail

/// Contiguous elements of T that outlive the call: a span, or a named vector or array.
template <class Storage, class T>
concept storage_of =
    !common_detail::is_view_of<std::remove_cvref_t<Storage>, T> &&
    std::constructible_from<std::span<T>, Storage> &&
    (std::is_lvalue_reference_v<Storage> || std::ranges::enable_borrowed_range<std::remove_cvref_t<Storage>>);

namespace common_detail {

template <class Storage>
using element_of = std::remove_pointer_t<decltype(std::data(std::declval<Storage&>()))>;

template <class T, scope Scope>
class view {
 public:
  using element_type = T;
  static constexpr scope memory_scope = Scope;

  WAVE_ANY_TARGET T* data() const { return data_; }
  WAVE_ANY_TARGET std::size_t size() const { return size_; }
  WAVE_ANY_TARGET T* begin() const { return data_; }
  WAVE_ANY_TARGET T* end() const { return data_ + size_; }

  /// Each lane's element. Negative indices are out of bounds.
  template <index_argument Index>
  WAVE_ANY_TARGET auto operator[](const Index& index) const {
    return ref<T, Scope, Index, sizeof(T), checks{true, false}>{address(), size_, index};
  }

  /// Elements first to first + N - 1. Either end may hang over.
  template <int N, integer_lane I>
  WAVE_ANY_TARGET auto run(I first) const {
    const auto start = static_cast<std::uint64_t>(first);
    std::uint64_t inside = all_bits<N>;
    if (HWY_UNLIKELY(start >= size_ || size_ - start < N)) {
      const std::uint64_t before = first > 0 ? 0 : 0 - start;
      const std::uint64_t end = first > 0 && start >= size_ ? 0 : size_ - start;
      inside = first_bits(static_cast<int>(end < N ? end : N)) &
               ~first_bits(static_cast<int>(before < N ? before : N));
    }
    return (*this)[run_index<N>{start, inside}];
  }

  /// The U at each lane's byte offset. A lane is off unless its U is aligned and lies wholly inside.
  template <class U, index_argument Offset>
  WAVE_ANY_TARGET auto at_byte(const Offset& offset) const {
    const std::size_t bytes = size_ * sizeof(T);
    const std::size_t starts = bytes < sizeof(U) ? 0 : bytes - sizeof(U) + 1;
    return ref<const_like<U, T>, Scope, Offset, 1, checks{true, true}>{address(), starts, offset};
  }

 protected:
  WAVE_ANY_TARGET constexpr view() : data_(nullptr), size_(0) {}

  WAVE_ANY_TARGET view(T* data, std::size_t size) : data_(data), size_(size) {
    if (size > PTRDIFF_MAX / sizeof(T))
      refuse("wave: %zu elements of %zu bytes cannot fit in memory", size, sizeof(T));
    if (data == nullptr && size != 0) refuse("wave: a view of %zu elements has a null pointer", size);
    if (address() % alignment_of<T> != 0) {
      refuse("wave: the pointer %p is not aligned to %zu bytes", static_cast<const void*>(data),
             alignment_of<T>);
    }
  }

 private:
  WAVE_ANY_TARGET std::uintptr_t address() const { return reinterpret_cast<std::uintptr_t>(data_); }

  T* data_;
  std::size_t size_;
};

}  // namespace common_detail

/// Memory that any thread may use. T may be const, std::byte or a struct.
/// Throws std::invalid_argument for a misaligned pointer or an impossible size.
template <class T>
class buffer : public common_detail::view<T, scope::device> {
 public:
  WAVE_ANY_TARGET constexpr buffer() {}  // must carry the attribute
  WAVE_ANY_TARGET buffer(T* data, std::size_t size) : buffer::view(data, size) {}

  template <storage_of<T> Storage>
  WAVE_ANY_TARGET buffer(Storage&& storage)  // NOLINT(bugprone-forwarding-reference-overload)
      : buffer(std::data(storage), std::size(storage)) {}
};

/// A GPU's shared memory. Only one thread may use it at a time, so its atomics need no locked instruction.
template <class T>
class workgroup_memory : public common_detail::view<T, scope::workgroup> {
 public:
  WAVE_ANY_TARGET constexpr workgroup_memory() {}  // as above
  WAVE_ANY_TARGET workgroup_memory(T* data, std::size_t size) : workgroup_memory::view(data, size) {}

  template <storage_of<T> Storage>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload)
  WAVE_ANY_TARGET explicit workgroup_memory(Storage&& storage)
      : workgroup_memory(std::data(storage), std::size(storage)) {}
};

template <class Storage>
buffer(Storage&&) -> buffer<common_detail::element_of<Storage>>;

template <class Storage>
workgroup_memory(Storage&&) -> workgroup_memory<common_detail::element_of<Storage>>;

}  // namespace wave

template <class T>
inline constexpr bool std::ranges::enable_borrowed_range<wave::buffer<T>> = true;

template <class T>
inline constexpr bool std::ranges::enable_borrowed_range<wave::workgroup_memory<T>> = true;
