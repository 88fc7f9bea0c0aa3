#version 450
// The interpreter's own work: arithmetic, control flow, calls, variables and barriers. `results` has one right
// answer, and `estimates` a tolerance.

layout(local_size_x = 16, local_size_y = 4) in;

layout(binding = 0) readonly buffer Inputs { uint inputs[]; };
layout(binding = 1) uniform Settings { uvec3 salt; uint pair[2]; } settings;
layout(binding = 2) buffer Results { uint results[]; };
layout(binding = 3) buffer Estimates { float estimates[]; };

shared uint sums[64];

uint next, next_estimate;

void put(uint value) { results[next++] = value; }
void put(int value) { put(uint(value)); }
void put(bool value) { put(uint(value)); }
void put(float value) { put(floatBitsToUint(value == 0 ? 0 : value)); }
void estimate(float value) { estimates[next_estimate++] = value; }

struct Item {
  uint key;
  ivec2 place;
};

void integers(uint a, uint b) {
  const int s = int(a), t = int(b);
  put(a + b); put(a - b); put(a * b); put(a / (b | 1)); put(a % (b | 1)); put(-s);
  put((s >> 1) / (t >> 20 | 1)); put((s & 0xFFFF) % (t & 0xFF | 1));
  put(a << b % 32); put(a >> b % 32); put(s >> b % 32); put(~a & b ^ (a | 5));
  put(a < b); put(a >= b); put(s > t); put(s <= t); put(a == b || s < 0 && t != 0);
  put(min(a, b)); put(max(s, t)); put(clamp(s, -1000, 1000)); put(abs(s >> 1)); put(sign(s));
  put(bitCount(a)); put(findLSB(a)); put(findMSB(a)); put(findMSB(s)); put(bitfieldReverse(a));
  put(bitfieldExtract(a, t & 15, 9)); put(bitfieldExtract(s, t & 15, 9)); put(bitfieldInsert(a, b, t & 15, 11));
  uint high, low;
  put(uaddCarry(a, b, high)); put(high); put(usubBorrow(a, b, high)); put(high);
  umulExtended(a, b, high, low); put(high);
  int signed_high, signed_low;
  imulExtended(s, t, signed_high, signed_low); put(signed_high);
}

void floats(uint a, uint b) {
  const float x = float(int(a % 4096) - 2048) / 64, y = float(b % 512 + 1) / 64;
  put(x + y); put(x - y); put(x * y); put(floor(x)); put(ceil(x)); put(trunc(x)); put(roundEven(x));
  put(fract(x)); put(abs(x)); put(sign(x)); put(min(x, y)); put(clamp(x, -y, y)); put(step(y, x));
  put(int(x)); put(uint(y)); put(x < y); put(x != y); put(isinf(uintBitsToFloat(a))); put(ldexp(x, 3));
  put(packHalf2x16(vec2(x, y))); put(unpackHalf2x16(a & 0x3FFFBFFF | 0x04000400).y);
  put(packUnorm4x8(unpackUnorm4x8(a).wzyx)); put(packSnorm2x16(unpackSnorm2x16(b).yx));

  const vec3 u = vec3(x / 16, y, 1), v = vec3(y / 4, -1, x / 32);
  estimate(x / y); estimate(sqrt(y)); estimate(inversesqrt(y)); estimate(exp(x / 16)); estimate(log2(y));
  estimate(pow(y, x / 32)); estimate(sin(x / 16)); estimate(cos(x / 16)); estimate(radians(x));
  estimate(mix(x, y, 0.25)); estimate(smoothstep(-8, 8, x)); estimate(fma(x, y, 3)); estimate(mod(x, 4));
  estimate(dot(u, v)); estimate(length(u)); estimate(distance(u, v)); estimate(normalize(u).y);
  estimate(cross(u, v).x); estimate(cross(u, v).z); estimate(reflect(u, normalize(v)).y);
}

uint collatz_steps(uint n) {
  for (uint steps = 0; steps < 40; ++steps) {
    if (n <= 1) return steps;
    n = n % 2 == 0 ? n / 2 : 3 * n + 1;
  }
  return 99;
}

bool counted(inout uint calls, uint value) {
  ++calls;
  return value % 3 == 0;
}

void control_flow(uint a, uint b) {
  uint total = 0, calls = 0, x = a, y = b;
  for (uint i = 0; i < a % 9; ++i) {
    if (counted(calls, a >> i) && counted(calls, b >> i)) continue;
    uint j = 0;
    do {
      if ((b >> j) % 7 == 0) break;
      total += collatz_steps(i + j + a % 20);
    } while (++j < i);
    switch ((a >> i) % 6) {
      case 0: total ^= 5;  // falls through
      case 1: total *= 3; break;
      case 4: continue;
      default: total += i;
    }
    const uint swapped = x;
    x = y;
    y = swapped;
  }
  put(total); put(calls); put(x); put(y);
}

void variables(uint a, uint b) {
  Item items[4];
  for (int i = 0; i < 4; ++i) items[i] = Item(a >> 4 * i & 15, ivec2(i, b));
  // lavapipe 22.3 sorts wrongly if the inner loop ends as soon as an item is in place.
  for (int i = 1; i < 4; ++i) {
    for (int j = i; j > 0; --j) {
      if (items[j - 1].key <= items[j].key) continue;
      const Item moved = items[j];
      items[j] = items[j - 1];
      items[j - 1] = moved;
    }
  }
  put(items[b % 4].place.x);
  uvec4 v = uvec4(settings.salt, settings.pair[a % 2]);
  v[b % 4] = a;
  v.zx += v.yw;
  put(v[a % 4]); put((v * 3u)[b % 4]);
  put(any(lessThan(v, uvec4(b)))); put(all(notEqual(v, uvec4(a))));
  put(mix(v, v.wzyx, bvec4(a & 1, a & 2, a & 4, a & 8)).y);
}

void main() {
  const uint i = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
  const uint a = inputs[i], b = inputs[(i + 1) % inputs.length()];
  next = i * 96;
  next_estimate = i * 32;
  integers(a, b);
  floats(a, b);
  control_flow(a, b);
  variables(a, b);

  const uint local = gl_LocalInvocationIndex;
  sums[local] = a;
  for (uint reach = 1; reach < 64; reach *= 2) {
    barrier();
    const uint earlier = local >= reach ? sums[local - reach] : 0;
    barrier();
    sums[local] += earlier;
  }
  put(sums[local]);
}
