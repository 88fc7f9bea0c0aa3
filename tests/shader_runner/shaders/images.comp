#version 450
// Loads and stores on a grid that overhangs the image on every side. The test defines the capitals.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, FORMAT) readonly uniform IMAGE source;
layout(binding = 1, FORMAT) writeonly uniform IMAGE copied;
layout(binding = 2, FORMAT) writeonly uniform IMAGE converted;
layout(binding = 3) buffer Loaded { TEXEL loaded[]; };
layout(binding = 4) buffer Size { ivec3 size; };

void main() {
  const ivec3 id = ivec3(gl_GlobalInvocationID);
#if COORDINATES == 1
  const int at = id.x - 1;
#elif COORDINATES == 2
  const ivec2 at = id.xy - 1;
#else
  const ivec3 at = id - 1;
#endif
  const TEXEL texel = imageLoad(source, at);
  loaded[(id.z * 8 + id.y) * 8 + id.x] = texel;
  imageStore(copied, at, texel);
  imageStore(converted, at, texel * SCALE);

  if (id != ivec3(0)) return;
#if SIZES == 1
  size.x = imageSize(source);
#elif SIZES == 2
  size.xy = imageSize(source);
#else
  size = imageSize(source);
#endif
}
