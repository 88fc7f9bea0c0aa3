#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
// Data goes by subgroup and lane, since Vulkan does not say which invocations those are. Floats are small
// integers, which add up the same in any order. No lane reads one that is inactive or missing.

layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Inputs { uint inputs[]; };
layout(binding = 1) buffer Results { uint results[]; };

uint next;

void put(uint value) { results[next++] = value; }
void put(int value) { put(uint(value)); }
void put(bool value) { put(uint(value)); }
void put(float value) { put(floatBitsToUint(value)); }

#define FOLDS(OP, VALUE) \
  put(subgroup##OP(VALUE)); put(subgroupInclusive##OP(VALUE)); put(subgroupExclusive##OP(VALUE))

void with_any_lanes(uint u) {
  const bool flag = (u & 16) != 0;
  const float f = float(u % 31 + 1);
  put(subgroupElect());
  put(subgroupAll(u % 16 != 3));
  put(subgroupAny(u % 16 == 3));
  put(subgroupAllEqual(uvec2(7, u % 16 == 3)));
  put(subgroupBroadcastFirst(u));

  const uvec4 ballot = subgroupBallot(flag);
  put(ballot.x ^ ballot.y ^ ballot.z ^ ballot.w);
  put(subgroupInverseBallot(ballot));
  put(subgroupBallotBitExtract(ballot, u % gl_SubgroupSize));
  put(subgroupBallotBitCount(ballot));
  put(subgroupBallotInclusiveBitCount(ballot));
  put(subgroupBallotExclusiveBitCount(ballot));
  put(subgroupBallotFindLSB(subgroupBallot(true)));
  put(subgroupBallotFindMSB(subgroupBallot(true)));

  FOLDS(Add, u); FOLDS(Mul, u | 1); FOLDS(Min, u); FOLDS(Max, u); FOLDS(Min, int(u)); FOLDS(Max, int(u));
  FOLDS(And, u); FOLDS(Or, u); FOLDS(Xor, u);
  FOLDS(Add, f); FOLDS(Mul, flag ? -2.0 : 0.5); FOLDS(Min, f - 16.5); FOLDS(Max, f - 16.5);
}

void main() {
  const uint lane = gl_SubgroupInvocationID;
  const uint size = gl_SubgroupSize;
  const uint i = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * size + lane;
  const uint u = inputs[i];
  next = i * 128;

  put(gl_NumSubgroups);
  put(gl_SubgroupEqMask.x); put(gl_SubgroupLtMask.x); put(gl_SubgroupLeMask.x);
  put(gl_SubgroupGtMask.x); put(gl_SubgroupGeMask.x);
  put(subgroupBroadcast(u, 3));
  put(subgroupShuffle(u, u % size));
  put(subgroupShuffleXor(vec2(1, u % 100), 3).y);
  const uint up = subgroupShuffleUp(u, 2), down = subgroupShuffleDown(u, 3);
  put(lane >= 2 ? up : 0);
  put(lane + 3 < size ? down : 0);
  put(subgroupQuadBroadcast(u, 2));
  put(subgroupQuadSwapHorizontal(u));
  put(subgroupQuadSwapVertical(u));
  put(subgroupQuadSwapDiagonal(u));

  with_any_lanes(u);
  if (u % 3 != 0) with_any_lanes(u >> 3);
}
