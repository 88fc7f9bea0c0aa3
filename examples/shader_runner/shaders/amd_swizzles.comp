#version 450
#extension GL_AMD_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_KHR_shader_subgroup_ballot : require
// AMD's swizzles and mbcnt, among the lanes whose value is not 0. The others are inactive, and read as 0.

layout(local_size_x = 64) in;

struct Result {
  uint neighbour;  // the other lane of each pair
  uint mirrored;   // the lanes of each 32 in reverse
  uint marked;     // the value, but 1000 in lane 2
  uint rank;       // the active lanes below this one
};

layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Results { Result results[]; };

void main() {
  const uint i = gl_GlobalInvocationID.x;
  const uint value = i < values.length() ? values[i] : 0;
  if (value == 0) return;

  results[i] = Result(swizzleInvocationsAMD(value, uvec4(1, 0, 3, 2)),
                      swizzleInvocationsMaskedAMD(value, uvec3(31, 0, 31)),
                      writeInvocationAMD(value, 1000, 2),
                      mbcntAMD(packUint2x32(subgroupBallot(true).xy)));
}
