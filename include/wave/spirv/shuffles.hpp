// The code of the instructions that read other lanes: broadcasts, shuffles, swizzles and derivatives.
#if defined(WAVE_SPIRV_SHUFFLES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_SPIRV_SHUFFLES_HPP
#undef WAVE_SPIRV_SHUFFLES_HPP
#else
#define WAVE_SPIRV_SHUFFLES_HPP
#endif

#include <cstdint>

#include "wave/core/math.hpp"
#include "wave/lanes/quad.hpp"
#include "wave/lanes/swizzle.hpp"
#include "wave/spirv/lane_arrays.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::spirv_detail {

using spirv::subgroup_function;

template <class U, int N>
void broadcast_first_lane(void* result, const void* value, const void*, const void*, u64 active) {
  fill<U, N>(result, read_uniform<U, N>(value, active), active);
}

template <class U, int N>
void broadcast_lane(void* result, const void* value, const void* id, const void*, u64 active) {
  const u32 lane = read_uniform<u32, N>(id, active);
  fill<U, N>(result, lane_bits<N>(active)[lane] ? read_uniform<U, N>(value, u64{1} << lane) : U{0}, active);
}

template <class U, int N>
WAVE_OUTLINE void shuffle_lanes(void* result, const void* value, const void* id, const void*, u64 active) {
  write(result, shuffle(read<U, N>(value), read<u32, N>(id), lane_bits<N>(active)));
}

/// The lane that each lane reads. A full shuffle is long, so these instructions share one.
template <operation Does, int N>
WAVE_OUTLINE void find_sources(u32* out, const void* operand, u64 active, u32 cluster_size) {
  const auto lane = lane_id<N>();
  if constexpr (Does == operation::masked_swizzle) {
    const auto field = [&](int which)
                           WAVE_LAMBDA { return read_uniform<u32, N>(operand, active, which) & 31; };
    write(out, ((lane & (field(0) | 32)) | field(1)) ^ field(2));
  } else {
    const auto n = read<u32, N>(operand);
    const u32 within = cluster_size - 1;
    if constexpr (Does == operation::shuffle_xor) write(out, lane ^ n);
    if constexpr (Does == operation::shuffle_up) write(out, lane - min(n, N));
    if constexpr (Does == operation::shuffle_down) write(out, lane + min(n, N));
    if constexpr (Does == operation::rotate) write(out, (lane & ~within) | ((lane + n) & within));
  }
}

template <operation Does, class U, int N, u32 ClusterSize = N>
void shuffle_by(void* result, const void* value, const void* operand, const void*, u64 active) {
  lane_array<u32, N> source;
  find_sources<Does, N>(source.at, operand, active, ClusterSize);
  shuffle_lanes<U, N>(result, value, source.at, nullptr, active);
}

template <class U, int N>
WAVE_OUTLINE void broadcast_in_quads(void* result, const void* value, const void* index, const void*,
                                     u64 active) {
  write(result, quad_broadcast(read<U, N>(value), read<u32, N>(index), lane_bits<N>(active)));
}

template <class U, int N>
WAVE_OUTLINE void swizzle_packed(void* result, const void* value, u32 packed, u64 active) {
  write(result, quad_swizzle(read<U, N>(value), packed, lane_bits<N>(active)));
}

/// Direction d reads lane i ^ (d + 1). One that does not exist gives 0.
template <class U, int N>
void swap_in_quads(void* result, const void* value, const void* direction, const void*, u64 active) {
  const u32 d = read_uniform<u32, N>(direction, active);
  const u32 flip = d + 1;
  swizzle_packed<U, N>(result, value, quad_pattern{{flip, 1 ^ flip, 2 ^ flip, 3 ^ flip}}.packed(),
                       d < 3 ? active : 0);
}

template <class U, int N>
void swizzle_quads(void* result, const void* value, const void* offsets, const void*, u64 active) {
  quad_pattern pattern{};
  for (int k = 0; k < 4; ++k) pattern.source[k] = read_uniform<u32, N>(offsets, active, k);
  swizzle_packed<U, N>(result, value, pattern.packed(), active);
}

template <class U, int N>
WAVE_OUTLINE void write_lane(void* result, const void* value, const void* written, const void* id,
                             u64 active) {
  write(result, write_invocation(read<U, N>(value), read_uniform<U, N>(written, active),
                                 read_uniform<u32, N>(id, active), lane_bits<N>(active)));
}

/// Inactive lanes still feed their quads.
template <operation Does, class F, int N>
WAVE_OUTLINE void derivative(void* result, const void* value, const void*, const void*, u64 active) {
  const auto v = read<F, N>(value);
  if constexpr (Does == operation::ddx_fine) write_active(result, ddx_fine(v), active);
  if constexpr (Does == operation::ddy_fine) write_active(result, ddy_fine(v), active);
  if constexpr (Does == operation::fwidth_fine) write_active(result, fwidth(v), active);
  if constexpr (Does == operation::ddx_coarse) write_active(result, ddx_coarse(v), active);
  if constexpr (Does == operation::ddy_coarse) write_active(result, ddy_coarse(v), active);
  if constexpr (Does == operation::fwidth_coarse) write_active(result, fwidth_coarse(v), active);
}

template <class U, int N, u32 Size = N>
WAVE_INLINE subgroup_function choose_rotation(u32 cluster_size) {
  if constexpr (Size > 1) {
    if (cluster_size < Size) return choose_rotation<U, N, Size / 2>(cluster_size);
  }
  return shuffle_by<operation::rotate, U, N, Size>;
}

/// Null for an instruction that is none of these.
template <class U, int N>
WAVE_INLINE subgroup_function choose_shuffle(const decoded& asked) {
  using enum operation;
  switch (asked.does) {
    case broadcast: return broadcast_lane<U, N>;
    case broadcast_first: return broadcast_first_lane<U, N>;
    case shuffle: return shuffle_lanes<U, N>;
    case shuffle_xor: return shuffle_by<shuffle_xor, U, N>;
    case shuffle_up: return shuffle_by<shuffle_up, U, N>;
    case shuffle_down: return shuffle_by<shuffle_down, U, N>;
    case masked_swizzle: return shuffle_by<masked_swizzle, U, N>;
    case rotate: return choose_rotation<U, N>(asked.cluster_size);
    case quad_broadcast: return broadcast_in_quads<U, N>;
    case quad_swap: return swap_in_quads<U, N>;
    case quad_swizzle: return swizzle_quads<U, N>;
    case write_invocation: return write_lane<U, N>;
    default: break;
  }
  if constexpr (sizeof(U) > 1) {
    using F = float_like<U>;
    switch (asked.does) {
      case ddx_fine: return derivative<ddx_fine, F, N>;
      case ddy_fine: return derivative<ddy_fine, F, N>;
      case fwidth_fine: return derivative<fwidth_fine, F, N>;
      case ddx_coarse: return derivative<ddx_coarse, F, N>;
      case ddy_coarse: return derivative<ddy_coarse, F, N>;
      case fwidth_coarse: return derivative<fwidth_coarse, F, N>;
      default: break;
    }
  }
  return nullptr;
}

}  // namespace wave::HWY_NAMESPACE::spirv_detail
HWY_AFTER_NAMESPACE();

#endif
