#version 450
// Counts values into bins: first in each workgroup's shared memory, and then once per bin in the buffer.

layout(local_size_x = 256) in;
layout(constant_id = 0) const uint bin_count = 256;

layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) buffer Bins { uint bins[]; };

shared uint counts[bin_count];

void main() {
  for (uint bin = gl_LocalInvocationIndex; bin < bin_count; bin += gl_WorkGroupSize.x) counts[bin] = 0;
  barrier();

  const uint invocations = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  for (uint i = gl_GlobalInvocationID.x; i < values.length(); i += invocations) {
    atomicAdd(counts[values[i] % bin_count], 1);
  }
  barrier();

  for (uint bin = gl_LocalInvocationIndex; bin < bin_count; bin += gl_WorkGroupSize.x) {
    if (counts[bin] != 0) atomicAdd(bins[bin], counts[bin]);
  }
}
