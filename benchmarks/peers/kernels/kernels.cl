// The workloads in OpenCL C, built once each with -DKERNEL_<name>, -DROUNDS and -DSUBGROUP_SIZE.
// A kernel ending in _hand is what a user writes to work around the built-in.
#define ADD(cell, x) atomic_fetch_add_explicit(cell, x, memory_order_relaxed, memory_scope_device)
#define MIN(cell, x) atomic_fetch_min_explicit(cell, x, memory_order_relaxed, memory_scope_device)
#define RANK(ballot) popcount((ballot).x & ((1u << get_sub_group_local_id()) - 1))

// Unrolling halves PoCL's times for shuffle and quad.
#define IN_ROUNDS(next)                                     \
  uint x = value[i];                                        \
  __attribute__((opencl_unroll_hint(ROUNDS)))               \
  for (uint round = 0; round < ROUNDS; ++round) x = (next); \
  out[i] = x

#if defined(KERNEL_append_hand) || defined(KERNEL_scan) || defined(KERNEL_shuffle) || \
    defined(KERNEL_quad) || defined(KERNEL_ballot_rank) || defined(KERNEL_ballot_rank_hand)
__attribute__((intel_reqd_sub_group_size(SUBGROUP_SIZE)))
#endif
kernel void run(global const uint* restrict index, global const uint* restrict value,
                global atomic_uint* restrict target, global uint* restrict out) {
  const size_t i = get_global_id(0);
  global atomic_float* float_target = (global atomic_float*)target;  // cl_ext_float_atomics
#if defined(KERNEL_append)
  uint x = value[i];
  if (x & 1) out[ADD(target, 1u)] = x;
#elif defined(KERNEL_append_hand)
  uint x = value[i], first = 0;
  uint4 kept = sub_group_ballot(x & 1);
  if (get_sub_group_local_id() == 0) first = ADD(target, popcount(kept.x));
  uint slot = sub_group_broadcast(first, 0) + RANK(kept);
  if (x & 1) out[slot] = x;
#elif defined(KERNEL_hist_global) || defined(KERNEL_hist_runs)
  ADD(target + index[i], 1u);
#elif defined(KERNEL_hist_shared)
  local atomic_uint counts[256];
  const uint size = get_local_size(0), local_id = get_local_id(0);
  for (uint bin = local_id; bin < 256; bin += size) atomic_init(counts + bin, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = 0; step < 16384; step += size) {
    atomic_fetch_add_explicit(counts + index[get_group_id(0) * 16384 + step + local_id], 1u,
                              memory_order_relaxed, memory_scope_work_group);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint bin = local_id; bin < 256; bin += size) {
    ADD(target + bin, atomic_load_explicit(counts + bin, memory_order_relaxed, memory_scope_work_group));
  }
#elif defined(KERNEL_scatter_l2) || defined(KERNEL_scatter_big)
  out[i] = ADD(target + index[i], value[i]);
#elif defined(KERNEL_depth_min)
  MIN(float_target + (i & 0xfffff), as_float(value[i]));
#elif defined(KERNEL_depth_min_hand)
  float depth = as_float(value[i]);
  if (depth < ((global float*)target)[i & 0xfffff]) MIN(float_target + (i & 0xfffff), depth);
#elif defined(KERNEL_splat_fadd)
  ADD(float_target + index[i / 16] + i % 16, as_float(value[i]));
#elif defined(KERNEL_scan)
  IN_ROUNDS(sub_group_scan_inclusive_add(x) ^ round);
#elif defined(KERNEL_shuffle)
  IN_ROUNDS(x + sub_group_shuffle(x, x & (SUBGROUP_SIZE - 1)));
#elif defined(KERNEL_quad)  // OpenCL has no quad operations
  IN_ROUNDS(x * 2 + sub_group_shuffle_xor(x, 3));
#elif defined(KERNEL_ballot_rank)
  IN_ROUNDS(x + sub_group_ballot_exclusive_scan(sub_group_ballot(x & 1)) + 1);
#elif defined(KERNEL_ballot_rank_hand)
  IN_ROUNDS(x + RANK(sub_group_ballot(x & 1)) + 1);
#else
#error unknown kernel
#endif
}
