#version 450
#if FLOATS
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#endif
// Only what every order of the invocations agrees on: the totals of operations that commute, the set of
// tickets, and the old values of cells that one invocation owns. Floats are small integers.

layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Inputs { uint inputs[]; };
layout(binding = 1) buffer Results { uint results[]; };
layout(binding = 2) buffer Cells {
  uint unsigned_cells[6][16];
  int signed_cells[2][16];
  uint own[256];
} cells;
layout(binding = 3) buffer Tickets {
  uint next_ticket;
  uint drawn[256];
  float float_cells[3][16];
};
layout(binding = 4, r32ui) uniform uimage2D texels;
layout(binding = 5, r32i) uniform iimage2D signed_texels;
layout(binding = 6, r32f) uniform image2D float_texels;

shared uint shared_unsigned[6][16];
shared int shared_signed[2][16];
shared float shared_floats[3][16];

#define INTEGER_ATOMICS(UNSIGNED, SIGNED) \
  atomicAdd(UNSIGNED[0][bin], u); atomicMin(UNSIGNED[1][bin], u); atomicMax(UNSIGNED[2][bin], u); \
  atomicAnd(UNSIGNED[3][bin], ~bit); atomicOr(UNSIGNED[4][bin], bit); atomicXor(UNSIGNED[5][bin], u); \
  atomicMin(SIGNED[0][bin], int(u)); atomicMax(SIGNED[1][bin], int(u))

#define FLOAT_ATOMICS(CELLS) atomicAdd(CELLS[0][bin], f); atomicMin(CELLS[1][bin], f); atomicMax(CELLS[2][bin], f)

void main() {
  const uint i = gl_GlobalInvocationID.x, local = gl_LocalInvocationIndex;
  const uint u = inputs[i], bit = 1u << u % 31;
  const float f = float(u % 101) - 50.5;
  // The first workgroup shares one cell, the second takes them in a row, and the others scatter.
  const int bin = int(gl_WorkGroupID.x == 0 ? 5 : gl_WorkGroupID.x == 1 ? i % 16 : u % 13);
  uint next = i * 16;

  if (local < 16) {
    for (int k = 0; k < 6; ++k) shared_unsigned[k][local] = 0x55555555;
    for (int k = 0; k < 2; ++k) shared_signed[k][local] = 0;
    for (int k = 0; k < 3; ++k) shared_floats[k][local] = 1;
  }
  barrier();

  if (u % 5 != 0) {
    INTEGER_ATOMICS(cells.unsigned_cells, cells.signed_cells);
    INTEGER_ATOMICS(shared_unsigned, shared_signed);
    imageAtomicAdd(texels, ivec2(bin, 0), u);
    imageAtomicMin(texels, ivec2(bin, 1), u);
    imageAtomicMax(texels, ivec2(bin, 2), u);
    imageAtomicAnd(texels, ivec2(bin, 3), ~bit);
    imageAtomicOr(texels, ivec2(bin, 4), bit);
    imageAtomicXor(texels, ivec2(bin, 5), u);
    imageAtomicMin(signed_texels, ivec2(bin, 0), int(u));
    imageAtomicMax(signed_texels, ivec2(bin, 1), int(u));
    drawn[atomicAdd(next_ticket, 1)] += 1;
#if FLOATS
    FLOAT_ATOMICS(float_cells);
    FLOAT_ATOMICS(shared_floats);
    imageAtomicAdd(float_texels, ivec2(bin, 0), f);
    imageAtomicMin(float_texels, ivec2(bin, 1), f);
    imageAtomicMax(float_texels, ivec2(bin, 2), f);
#else
    imageStore(float_texels, ivec2(bin, 0), vec4(bin));
#endif
  }
  barrier();

  for (int k = 0; k < 6; ++k) results[next++] = shared_unsigned[k][local % 16];
  for (int k = 0; k < 2; ++k) results[next++] = shared_signed[k][local % 16];
  for (int k = 0; k < 3; ++k) results[next++] = floatBitsToUint(shared_floats[k][local % 16]);
  results[next++] = atomicExchange(cells.own[i], u % 4);
  results[next++] = atomicCompSwap(cells.own[i], 2, u);
  if (i < 32) {
    const ivec2 own = ivec2(i % 16, 6 + i / 16);
    results[next++] = imageAtomicExchange(texels, own, u % 4);
    results[next++] = imageAtomicCompSwap(texels, own, 2, u);
  }
}
