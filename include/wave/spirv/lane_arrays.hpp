// Between a runtime's lane arrays and wave's types: what the code of every instruction shares.
#if defined(WAVE_SPIRV_LANE_ARRAYS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_SPIRV_LANE_ARRAYS_HPP
#undef WAVE_SPIRV_LANE_ARRAYS_HPP
#else
#define WAVE_SPIRV_LANE_ARRAYS_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/core/assignment.hpp"
#include "wave/core/operators.hpp"
#include "wave/spirv/decode.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::spirv_detail {

using spirv::detail::decoded;
using spirv::detail::operation;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

template <class T, int N>
using lane_array = detail::lane_array<T, N>;

/// The lanes that atomics and images take at once: at most four registers, so that wider waves share their
/// code. Blocks run in order, as lanes do.
template <int N>
inline constexpr int block_lanes = detail::one_lane_target ? 1 : HWY_MIN(N, 4 * native_lanes);

/// Not pointer arithmetic, because an argument that the instruction lacks may be null.
WAVE_INLINE void* advanced(const void* lanes, std::size_t bytes) {
  return reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(lanes) + bytes);
}

template <class T, int N>
WAVE_INLINE varying<T, N> read(const void* operand, int component = 0) {
  return varying<T, N>::load(static_cast<const T*>(operand) + component * N);
}

template <class T, int N>
WAVE_INLINE void write(void* result, const varying<T, N>& v, int component = 0) {
  v.store(static_cast<T*>(result) + component * N);
}

template <class T, int N>
WAVE_INLINE void write_active(void* result, const varying<T, N>& v, u64 active, int component = 0) {
  write(result, detail::keep(mask<N>::from_bits(active), v), component);
}

/// The lowest active lane, or the last lane if there is none.
template <int N>
WAVE_INLINE int first_lane(u64 active) {
  return detail::lowest_lane(active | u64{1} << (N - 1));
}

template <class T, int N>
WAVE_INLINE T read_uniform(const void* operand, u64 active, int component = 0) {
  T value;
  __builtin_memcpy(&value, static_cast<const T*>(operand) + component * N + first_lane<N>(active),
                   sizeof value);
  return value;
}

/// Gives `value` to the lanes of `lanes`, and 0 to the rest.
template <class T, int N>
WAVE_OUTLINE void fill(void* result, T value, u64 lanes) {
  write_active(result, varying<T, N>(value), lanes);
}

/// The lanes that hold true.
template <int N>
WAVE_OUTLINE u64 read_booleans(const void* operand) {
  return (read<u32, N>(operand) != 0).bits();
}

/// Adds to a result that of a call on other lanes.
WAVE_INLINE void merge(void* result, const void* other, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes; ++i)
    static_cast<unsigned char*>(result)[i] |= static_cast<const unsigned char*>(other)[i];
}

template <class U>
using float_like =
    std::conditional_t<sizeof(U) == 2, half, std::conditional_t<sizeof(U) == 4, float, double>>;

/// pick(U{}) for the unsigned U of `width` bits. Only the widths in the sum Widths are compiled.
template <class Function, unsigned Widths, class Pick>
WAVE_INLINE Function for_width(u32 width, const Pick& pick) {
  if constexpr ((Widths & 8) != 0) {
    if (width == 8) return pick(std::uint8_t{});
  }
  if constexpr ((Widths & 16) != 0) {
    if (width == 16) return pick(std::uint16_t{});
  }
  if constexpr ((Widths & 32) != 0) {
    if (width == 32) return pick(u32{});
  }
  if constexpr ((Widths & 64) != 0) {
    if (width == 64) return pick(u64{});
  }
  return nullptr;
}

}  // namespace wave::HWY_NAMESPACE::spirv_detail
HWY_AFTER_NAMESPACE();

#endif
