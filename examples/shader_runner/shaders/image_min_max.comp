#version 450
#extension GL_EXT_shader_atomic_float2 : require
// The least and the greatest value in each tile of an image, as for a hierarchical depth buffer. The sizes of
// the results set the number of tiles; they must start as inf and -inf.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, r32f) readonly uniform image2D depth;
layout(binding = 1, r32f) uniform image2D nearest;
layout(binding = 2, r32f) uniform image2D farthest;

void main() {
  const ivec2 size = imageSize(depth);
  const ivec2 step = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
  for (int y = int(gl_GlobalInvocationID.y); y < size.y; y += step.y) {
    for (int x = int(gl_GlobalInvocationID.x); x < size.x; x += step.x) {
      const ivec2 texel = ivec2(x, y);
      const float value = imageLoad(depth, texel).r;
      imageAtomicMin(nearest, texel * imageSize(nearest) / size, value);
      imageAtomicMax(farthest, texel * imageSize(farthest) / size, value);
    }
  }
}
