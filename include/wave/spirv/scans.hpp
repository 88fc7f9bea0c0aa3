// The code of the reductions and scans. Flipping bits on the way in and out lets one kernel serve several
// ops: every integer minimum and maximum is a signed minimum, and "and" is "or".
#if defined(WAVE_SPIRV_SCANS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_SPIRV_SCANS_HPP
#undef WAVE_SPIRV_SCANS_HPP
#else
#define WAVE_SPIRV_SCANS_HPP
#endif

#include <cstdint>

#include "wave/lanes/partition.hpp"
#include "wave/lanes/relative_shuffle.hpp"
#include "wave/lanes/scan.hpp"
#include "wave/spirv/ballots.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::spirv_detail {

using fold_kernel = void (*)(void* result, const void* value, const void* partition, u64 flip, u64 active,
                             u32 cluster_size);

/// clustered_reduce, in the same order, for a size known at run time. Runs of Done lanes hold their totals.
template <int Done, class Op, class T, int N>
WAVE_INLINE varying<T, N> total_clusters(Op op, const varying<T, N>& v, u32 cluster_size) {
  if constexpr (Done < N) {
    if (cluster_size > Done)
      return total_clusters<2 * Done>(op, detail::combine(op, v, shuffle_xor<Done>(v)), cluster_size);
  }
  return v;
}

template <grouping Group, class Op, class T, int N>
WAVE_INLINE varying<T, N> fold(const varying<T, N>& v, const void* partition, const mask<N>& on,
                               u32 cluster_size) {
  constexpr Op op;
  if constexpr (Group == grouping::clustered) {
    return detail::on_keys(op, detail::neutral_where_off(op, on, v), [&](const auto& keys) WAVE_LAMBDA {
      return total_clusters<1>(Op{}, keys, cluster_size);
    });
  } else if constexpr (Group == grouping::inclusive) {
    return inclusive_scan(op, v, on);
  } else if constexpr (Group == grouping::exclusive) {
    return exclusive_scan(op, v, on);
  } else {
    const auto subsets = read<u64, N>(partition);
    if constexpr (Group == grouping::partitioned_reduce) return partitioned_reduce(op, v, subsets, on);
    if constexpr (Group == grouping::partitioned_inclusive)
      return partitioned_inclusive_scan(op, v, subsets, on);
    if constexpr (Group == grouping::partitioned_exclusive)
      return partitioned_exclusive_scan(op, v, subsets, on);
  }
}

template <grouping Group, class Op, class T, int N>
WAVE_OUTLINE void fold_flipped(void* result, const void* value, const void* partition, u64 flip, u64 active,
                               u32 cluster_size) {
  using U = detail::unsigned_of<T>;
  const auto on = mask<N>::from_bits(active);
  if constexpr (integer_lane<T> && detail::one_of<Op, op::min_t, op::bit_or_t>) {
    const auto v = bit_cast<T>(read<U, N>(value) ^ static_cast<U>(flip));
    write(result, detail::keep(on, bit_cast<U>(fold<Group, Op>(v, partition, on, cluster_size)) ^
                                       static_cast<U>(flip)));
  } else {
    const auto folded = fold<Group, Op>(read<T, N>(value), partition, on, cluster_size);
    write(result, Group == grouping::clustered ? detail::keep(on, folded) : folded);
  }
}

template <fold_kernel Kernel, u64 Flip, u32 ClusterSize>
void fold_entry(void* result, const void* value, const void*, const void*, u64 active) {
  Kernel(result, value, nullptr, Flip, active, ClusterSize);
}

template <fold_kernel Kernel, u64 Flip, int N>
void partitioned_entry(void* result, const void* value, const void* ballot, const void*, u64 active) {
  lane_array<u64, N> subsets;
  join_words<N>(subsets.at, ballot);
  Kernel(result, value, subsets.at, Flip, active, N);
}

template <fold_kernel Kernel, u64 Flip, u32 Size>
WAVE_INLINE subgroup_function choose_cluster(u32 cluster_size) {
  if constexpr (Size > 1) {
    if (cluster_size < Size) return choose_cluster<Kernel, Flip, Size / 2>(cluster_size);
  }
  return fold_entry<Kernel, Flip, Size>;
}

template <class Op, class T, int N, u64 Flip = 0>
WAVE_INLINE subgroup_function choose_grouping(const decoded& asked) {
  using enum grouping;
  switch (asked.group) {
    case inclusive: return fold_entry<fold_flipped<inclusive, Op, T, N>, Flip, N>;
    case exclusive: return fold_entry<fold_flipped<exclusive, Op, T, N>, Flip, N>;
    case partitioned_reduce: return partitioned_entry<fold_flipped<partitioned_reduce, Op, T, N>, Flip, N>;
    case partitioned_inclusive:
      return partitioned_entry<fold_flipped<partitioned_inclusive, Op, T, N>, Flip, N>;
    case partitioned_exclusive:
      return partitioned_entry<fold_flipped<partitioned_exclusive, Op, T, N>, Flip, N>;
    default: return choose_cluster<fold_flipped<clustered, Op, T, N>, Flip, N>(asked.cluster_size);
  }
}

/// Null for an instruction that is no reduction or scan.
template <class U, int N>
WAVE_INLINE subgroup_function choose_scan(const decoded& asked) {
  using enum operation;
  using S = std::make_signed_t<U>;
  constexpr u64 sign = detail::sign_bit<U>;
  if constexpr (sizeof(U) > 1) {
    using F = float_like<U>;
    if (asked.is_float && asked.does == add) return choose_grouping<op::add_t, F, N>(asked);
    if (asked.is_float && asked.does == mul) return choose_grouping<op::mul_t, F, N>(asked);
    if (asked.is_float && asked.does == smin) return choose_grouping<op::min_t, F, N>(asked);
    if (asked.is_float && asked.does == smax) return choose_grouping<op::max_t, F, N>(asked);
  }
  if constexpr (sizeof(U) == 4) {
    if (asked.does == logical_and) return choose_grouping<op::bit_or_t, U, N, 1>(asked);
  }
  switch (asked.does) {
    case add: return choose_grouping<op::add_t, U, N>(asked);
    case mul: return choose_grouping<op::mul_t, U, N>(asked);
    case smin: return choose_grouping<op::min_t, S, N>(asked);
    case smax: return choose_grouping<op::min_t, S, N, ~u64{0}>(asked);
    case umin: return choose_grouping<op::min_t, S, N, sign>(asked);
    case umax: return choose_grouping<op::min_t, S, N, ~sign>(asked);
    case bit_and: return choose_grouping<op::bit_or_t, U, N, ~u64{0}>(asked);
    case bit_or: return choose_grouping<op::bit_or_t, U, N>(asked);
    case bit_xor: return choose_grouping<op::bit_xor_t, U, N>(asked);
    default: return nullptr;
  }
}

}  // namespace wave::HWY_NAMESPACE::spirv_detail
HWY_AFTER_NAMESPACE();

#endif
