"""Dr.Jit's LLVM back end on the workloads of workload.hpp, started and answering like every runner.

Reductions use the default mode, which gives each thread a private copy of a table of up to 2^20 cells.
They return no old values, so Dr.Jit sits out the scatter workloads.
"""

import statistics
import sys
import time
from collections.abc import Callable

import drjit as dr
import numpy as np
from drjit.llvm import Float, UInt32

RUNS = 7
BINS = 256
FRAME_PIXELS = 1 << 20
SPLAT_WIDTH = 16

rng = np.random.default_rng(1)

# One checked run on a fresh target: the ns per item, or None if the result is wrong.
Trial = Callable[[], float | None]


def ns_per_item(items: int, kernel: Callable[[], None], result: dr.ArrayBase) -> float:
    dr.sync_thread()
    start = time.perf_counter_ns()
    kernel()
    dr.eval(result)  # also merges the private copies
    dr.sync_thread()
    return (time.perf_counter_ns() - start) / items


def append(items: int) -> Trial:
    values = rng.integers(1 << 32, size=items, dtype=np.uint32)
    expected = np.sort(values[values & 1 == 1])
    value = UInt32(values)

    def trial() -> float | None:
        count, out = dr.opaque(UInt32, 0), dr.opaque(UInt32, 0, items)

        def kernel() -> None:
            odd = (value & 1) != 0
            dr.scatter(out, value, dr.scatter_inc(count, UInt32(0), odd), odd)

        ns = ns_per_item(items, kernel, out)
        return ns if np.array_equal(np.sort(out.numpy()[: count[0]]), expected) else None

    return trial


def reduction(
    op: dr.ReduceOp, size: int, cells: np.ndarray, values: np.ndarray, index: Callable[[], UInt32]
) -> Trial:
    """`cells` holds each item's cell, for the reference; `index` is how the kernel finds it."""
    cleared, combine = (1, np.minimum) if op == dr.ReduceOp.Min else (0, np.add)
    array = Float if values.dtype == np.float32 else UInt32
    expected = np.full(size, cleared, values.dtype)
    combine.at(expected, cells, values)
    value = array(values) if len(values) > 1 else array(values.item())

    def trial() -> float | None:
        target = dr.opaque(array, cleared, size)
        ns = ns_per_item(len(cells), lambda: dr.scatter_reduce(op, target, value, index()), target)
        return ns if np.array_equal(target.numpy(), expected) else None

    return trial


def histogram(bins: np.ndarray) -> Trial:
    index = UInt32(bins)
    return reduction(dr.ReduceOp.Add, BINS, bins, np.ones(1, np.uint32), lambda: index)


def hist_global(items: int) -> Trial:
    return histogram(rng.integers(BINS, size=items, dtype=np.uint32))


def hist_runs(items: int) -> Trial:
    runs = items // 16  # twice as many as needed, on average
    return histogram(rng.integers(BINS, size=runs, dtype=np.uint32).repeat(rng.integers(1, 65, runs))[:items])


def depth_min(_items: int) -> Trial:
    items = 8 * FRAME_PIXELS  # more would mean more layers, and so another workload
    depths = rng.random(items // 16, dtype=np.float32).repeat(16)
    pixels = np.arange(items) % FRAME_PIXELS
    return reduction(
        dr.ReduceOp.Min, FRAME_PIXELS, pixels, depths, lambda: dr.arange(UInt32, items) & (FRAME_PIXELS - 1)
    )


def splat_fadd(items: int) -> Trial:
    spans = 1 << 14
    starts = rng.integers(spans, size=items // SPLAT_WIDTH, dtype=np.uint32) * SPLAT_WIDTH
    cells = starts.repeat(SPLAT_WIDTH) + np.arange(items) % SPLAT_WIDTH
    amounts = rng.integers(1, 17, items).astype(np.float32) / 4
    start, item = UInt32(starts), dr.arange(UInt32, items)

    def index() -> UInt32:
        return dr.gather(UInt32, start, item >> 4) + (item & 15)

    return reduction(dr.ReduceOp.Add, spans * SPLAT_WIDTH, cells, amounts, index)


def measure(name: str, threads: int) -> str:
    kernels = {kernel.__name__: kernel for kernel in (append, hist_global, hist_runs, depth_min, splat_fadd)}
    if name not in kernels:
        return "n/a"
    # The calling thread comes on top of the pool. A pool of one is no faster than none, but spins.
    dr.set_thread_count(threads if threads > 1 else 0)
    # The pool's times fall on steps of some milliseconds, which more items keep from counting against it.
    trial = kernels[name](1 << (22 if threads == 1 else 24))
    times = [trial() for _ in range(1 + RUNS)]  # the first run compiles the kernel
    return "wrong" if None in times else str(statistics.median(times[1:]))


if __name__ == "__main__":
    print(measure(sys.argv[1], int(sys.argv[2])))
