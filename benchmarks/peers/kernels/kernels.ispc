// The workloads in ISPC. Its atomics take no memory order, and version 1.17 has no float add or min.
// A kernel ending in _hand is what a user writes to work around the built-in.
typedef unsigned int32 u32;

#define KERNEL(name)                                                                                      \
  export void run_##name(uniform u32 index[], uniform u32 value[], uniform u32 target[], uniform u32 out[], \
                         uniform int begin, uniform int end)
#define EACH_ITEM foreach (i = begin ... end)
#define IN_ROUNDS(next)                                              \
  EACH_ITEM {                                                        \
    u32 x = value[i];                                                \
    for (uniform u32 round = 0; round < ROUNDS; ++round) x = (next); \
    out[i] = x;                                                      \
  }

export uniform u32 gang_size() { return programCount; }

KERNEL(append) {
  EACH_ITEM {
    u32 x = value[i];
    if (x & 1) out[atomic_add_global(target, (varying u32)1)] = x;  // a uniform pointer: one atomic per gang
  }
}

KERNEL(append_hand) {
  EACH_ITEM {
    u32 x = value[i];
    if (x & 1) packed_store_active(out + atomic_add_global(target, (uniform u32)popcnt(lanemask())), x);
  }
}

KERNEL(quad) { IN_ROUNDS(x * 2 + shuffle((int32)x, programIndex ^ 3)) }

// The rest are slower on a wider gang, or assume that it is not wider.
#if TARGET_WIDTH <= 16

KERNEL(hist_global) { EACH_ITEM atomic_add_global(target + index[i], (varying u32)1); }
KERNEL(hist_runs) { EACH_ITEM atomic_add_global(target + index[i], (varying u32)1); }

KERNEL(hist_shared) {
  for (uniform int group = begin; group < end; group += 16384) {
    uniform u32 counts[256];
    foreach (bin = 0 ... 256) counts[bin] = 0;
    foreach (i = group ... group + 16384) atomic_add_local(counts + index[i], (varying u32)1);
    foreach (bin = 0 ... 256) atomic_add_global(target + bin, counts[bin]);
  }
}

KERNEL(scatter_l2) { EACH_ITEM out[i] = atomic_add_global(target + index[i], value[i]); }
KERNEL(scatter_big) { EACH_ITEM out[i] = atomic_add_global(target + index[i], value[i]); }

// Floats that are not negative order like their bits.
KERNEL(depth_min) { EACH_ITEM atomic_min_global(target + (i & 0xfffff), value[i]); }

KERNEL(depth_min_hand) {
  for (uniform int i = begin; i < end; i += programCount) {
    uniform u32* uniform row = target + (i & 0xfffff);
    u32 depth = value[i + programIndex];
    if (depth < row[programIndex]) atomic_min_global(row + programIndex, depth);
  }
}

// A float add as a compare-exchange loop, on uniform or varying words.
#define ADD_FLOAT(variability, cell, seen_first, amount)                                              \
  variability u32 seen = (seen_first), old;                                                           \
  do {                                                                                                \
    old = seen;                                                                                       \
    seen = atomic_compare_exchange_global((cell), old, intbits(floatbits(old) + floatbits(amount))); \
  } while (seen != old)

KERNEL(splat_fadd) {
  for (uniform int i = begin; i < end; i += programCount) {
    uniform u32* uniform row = target + index[i >> 4] + (i & 15);
    u32 amount = value[i + programIndex];
    ADD_FLOAT(varying, row + programIndex, row[programIndex], amount);
  }
}

KERNEL(splat_fadd_hand) {
  for (uniform int i = begin; i < end; ++i) {
    uniform u32* uniform cell = target + index[i >> 4] + (i & 15);
    ADD_FLOAT(uniform, cell, *cell, value[i]);
  }
}

KERNEL(scan) { IN_ROUNDS((exclusive_scan_add(x) + x) ^ round) }
KERNEL(shuffle) { IN_ROUNDS(x + shuffle((int32)x, (int)(x & (programCount - 1)))) }
KERNEL(ballot_rank) { IN_ROUNDS(x + exclusive_scan_add(x & 1) + 1) }

// The built-in scan is serial; this is the usual one in log steps.
static inline u32 prefix_sum(u32 x) {
  x += shift((int32)x, -1);
  x += shift((int32)x, -2);
  x += shift((int32)x, -4);
  if (programCount > 8) x += shift((int32)x, -8);
  return x;
}

KERNEL(scan_hand) { IN_ROUNDS(prefix_sum(x) ^ round) }
KERNEL(ballot_rank_hand) { IN_ROUNDS(x + prefix_sum(x & 1) - (x & 1) + 1) }

#endif
