// A wave's addresses as the engine's out-of-line paths take them, and the first look at them.
#if defined(WAVE_ATOMIC_ADDRESS_LIST_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_ADDRESS_LIST_HPP
#undef WAVE_ATOMIC_ADDRESS_LIST_HPP
#else
#define WAVE_ATOMIC_ADDRESS_LIST_HPP
#endif

#include <cstddef>
#include <cstdint>

#include "wave/lanes/permute.hpp"
#include "wave/memory/cells.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Lane i's cell is at base + index[i] * Stride.
template <class Index, int N, std::size_t Stride>
struct address_list {
  using index_type = Index;
  static constexpr int lanes = N;
  static constexpr std::size_t stride = Stride;

  std::uintptr_t base;
  const Index* index;

  WAVE_INLINE std::uintptr_t operator[](int lane) const { return base + index[lane] * Stride; }
  WAVE_INLINE varying<Index, N> indices() const { return varying<Index, N>::load(index); }
};

/// The same for indices that are known to be 0, 1, 2 and so on.
template <std::size_t Stride>
struct address_run {
  std::uintptr_t base;

  WAVE_INLINE std::uintptr_t operator[](int lane) const {
    return base + static_cast<unsigned>(lane) * Stride;
  }
};

/// How each lane's index compares with that of the lane before, whether or not the two are on.
struct index_steps {
  std::uint64_t same;
  std::uint64_t next;  // it names the cell right after, unless it wrapped around
};

template <class T, std::size_t Stride, class Index, int N>
WAVE_INLINE index_steps steps_of(const varying<Index, N>& index) {
  const auto gap = index - permute<previous_rule<N>>(index);
  const std::uint64_t next = sizeof(T) % Stride == 0 ? (gap == Index{sizeof(T) / Stride}).bits() : 0;
  constexpr std::uint64_t later_lanes = all_bits<N> - 1;
  return {(gap == 0).bits() & later_lanes, next & later_lanes};
}

/// Whether the lanes that are on name consecutive cells. There must be some, and the two at the ends mostly
/// tell.
template <class T, class Cells, class Index>
WAVE_INLINE bool names_span(const Cells& cells, const Index* index) {
  constexpr Index step = sizeof(T) / Cells::stride;
  const int first = lowest_lane(cells.on);
  const int last = highest_lane(cells.on);
  if (sizeof(T) % Cells::stride != 0 ||
      index[last] - index[first] != static_cast<Index>(last - first) * step || index[last] < index[first]) {
    return false;
  }
  const auto origins = cells.index - iota<Index, Cells::lanes>() * step;
  return !any_lane(cells.on_mask & (origins != index[first] - static_cast<Index>(first) * step));
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
