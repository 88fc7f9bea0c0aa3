#version 450
// The workloads in GLSL, compiled once each with -DKERNEL_<name>, -DROUNDS and -DFLOAT_ATOMICS=0 or 1.
// A kernel ending in _hand is what a user writes to work around the built-in. Atomics are relaxed.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_EXT_control_flow_attributes : require
#if FLOAT_ATOMICS
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#endif

#if FLOAT_ATOMICS && (defined(KERNEL_depth_min) || defined(KERNEL_depth_min_hand) || defined(KERNEL_splat_fadd))
#define CELL float
#define OPERAND uintBitsToFloat(value[i])
#else
#define CELL uint
#define OPERAND value[i]  // floats that are not negative order like their bits
#endif

layout(local_size_x = 256) in;
layout(binding = 0) restrict readonly buffer index_buffer { uint index[]; };
layout(binding = 1) restrict readonly buffer value_buffer { uint value[]; };
layout(binding = 2) restrict buffer target_buffer { CELL target[]; };
layout(binding = 3) restrict writeonly buffer result_buffer { uint result[]; };

#if defined(KERNEL_hist_shared)
shared uint counts[256];
#endif

// Without [[unroll]], lavapipe's shuffle and quad are about ten times slower.
#define IN_ROUNDS(next)                                                \
  uint x = value[i];                                                   \
  [[unroll]] for (uint round = 0; round < ROUNDS; ++round) x = (next); \
  result[i] = x

void main() {
  const uint size = gl_WorkGroupSize.x, local_id = gl_LocalInvocationID.x;
  const uint group = gl_WorkGroupID.y * 256 + gl_WorkGroupID.x;
  const uint i = group * size + local_id;
#if defined(KERNEL_append)
  uint x = value[i];
  if ((x & 1) != 0) result[atomicAdd(target[0], 1)] = x;
#elif defined(KERNEL_append_hand)
  uint x = value[i], first = 0;
  uvec4 kept = subgroupBallot((x & 1) != 0);
  if (subgroupElect()) first = atomicAdd(target[0], subgroupBallotBitCount(kept));
  first = subgroupBroadcastFirst(first);
  if ((x & 1) != 0) result[first + subgroupBallotExclusiveBitCount(kept)] = x;
#elif defined(KERNEL_hist_global) || defined(KERNEL_hist_runs)
  atomicAdd(target[index[i]], 1);
#elif defined(KERNEL_hist_shared)
  for (uint bin = local_id; bin < 256; bin += size) counts[bin] = 0;
  barrier();
  for (uint step = 0; step < 16384; step += size) atomicAdd(counts[index[group * 16384 + step + local_id]], 1);
  barrier();
  for (uint bin = local_id; bin < 256; bin += size) atomicAdd(target[bin], counts[bin]);
#elif defined(KERNEL_scatter_l2) || defined(KERNEL_scatter_big)
  result[i] = atomicAdd(target[index[i]], value[i]);
#elif defined(KERNEL_depth_min)
  atomicMin(target[i & 0xfffff], OPERAND);
#elif defined(KERNEL_depth_min_hand)
  if (OPERAND < target[i & 0xfffff]) atomicMin(target[i & 0xfffff], OPERAND);
#elif defined(KERNEL_splat_fadd) && FLOAT_ATOMICS
  atomicAdd(target[index[i / 16] + i % 16], OPERAND);
#elif defined(KERNEL_splat_fadd)
  uint cell = index[i / 16] + i % 16, seen = target[cell], old;
  float amount = uintBitsToFloat(value[i]);
  do {
    old = seen;
    seen = atomicCompSwap(target[cell], old, floatBitsToUint(uintBitsToFloat(old) + amount));
  } while (seen != old);
#elif defined(KERNEL_scan)
  IN_ROUNDS(subgroupInclusiveAdd(x) ^ round);
#elif defined(KERNEL_shuffle)
  IN_ROUNDS(x + subgroupShuffle(x, x & (gl_SubgroupSize - 1)));
#elif defined(KERNEL_quad)
  IN_ROUNDS(x * 2 + subgroupQuadSwapDiagonal(x));
#elif defined(KERNEL_ballot_rank)
  IN_ROUNDS(x + subgroupBallotExclusiveBitCount(subgroupBallot((x & 1) != 0)) + 1);
#elif defined(KERNEL_ballot_rank_hand)
  IN_ROUNDS(x + bitCount(subgroupBallot((x & 1) != 0).x & ((1u << gl_SubgroupInvocationID) - 1)) + 1);
#else
#error unknown kernel
#endif
}
