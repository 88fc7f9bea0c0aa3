// The code of the atomic instructions. The engine is costly to compile, so each op gets one kernel, on 32-bit
// offsets. Orders, 64-bit addresses, wide waves and the ops that are an addition are thin layers over it.
#if defined(WAVE_SPIRV_ATOMICS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_SPIRV_ATOMICS_HPP
#undef WAVE_SPIRV_ATOMICS_HPP
#else
#define WAVE_SPIRV_ATOMICS_HPP
#endif

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "wave/atomic/atomics.hpp"
#include "wave/spirv/lane_arrays.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::spirv_detail {

using spirv::atomic_function;
using spirv::pointers;

using atomic_kernel = void (*)(void* result, const pointers*, const void* value, const void* comparator,
                               u64 active, std::memory_order);

// Stand-ins for the instructions that are no wave::op.
struct load_op {};
struct store_op {};
struct compare_exchange_op {};

template <class Op, class T, int N, template <class> class Memory>
WAVE_OUTLINE void atomic_block(void* result, const pointers* pointer, const void* value,
                               const void* comparator, u64 active, std::memory_order order) {
  const Memory<std::byte> memory(static_cast<std::byte*>(pointer->base), pointer->bytes);
  const auto target = memory.template at_byte<T>(read<u32, N>(pointer->lanes));
  const lane_bits<N> on(active);
  if constexpr (std::same_as<Op, load_op>) {
    write(result, atomic_load(target, on, order));
  } else if constexpr (std::same_as<Op, store_op>) {
    atomic_store(target, read<T, N>(value), on, order);
  } else if constexpr (std::same_as<Op, compare_exchange_op>) {
    write(result, atomic_compare_exchange(target, read<T, N>(comparator), read<T, N>(value), on, order).old);
  } else {
    write(result, atomic_apply(Op{}, target, read<T, N>(value), on, order));
  }
}

template <class T, int N>
WAVE_OUTLINE void in_blocks(void* result, const pointers* pointer, const void* value, const void* comparator,
                            u64 active, std::memory_order order, atomic_kernel kernel) {
  HWY_UNROLL(1)
  for (std::size_t first = 0; first < N; first += block_lanes<N>) {
    const pointers block{advanced(pointer->lanes, first * sizeof(u32)), pointer->base, pointer->bytes};
    const std::size_t skip = first * sizeof(T);
    kernel(advanced(result, skip), &block, advanced(value, skip), advanced(comparator, skip), active >> first,
           order);
  }
}

template <class Op, class T, int N, template <class> class Memory, std::memory_order Order>
WAVE_OUTLINE void by_offset(void* result, const pointers* pointer, const void* value, const void* comparator,
                            u64 active) {
  constexpr atomic_kernel kernel = atomic_block<Op, T, block_lanes<N>, Memory>;
  if constexpr (block_lanes<N> == N) {
    kernel(result, pointer, value, comparator, active, Order);
  } else {
    in_blocks<detail::unsigned_of<T>, N>(result, pointer, value, comparator, active, Order, kernel);
  }
}

/// Turns addresses into offsets from a base 2 GiB below the first. That nearly always reaches every lane;
/// otherwise the lanes up to the first that it misses go ahead, and the rest try again.
template <int N>
WAVE_OUTLINE void in_windows(void* result, const pointers* pointer, const void* value, const void* comparator,
                             u64 active, atomic_function next, std::size_t result_bytes) {
  constexpr u64 null_page = 4096;
  constexpr u64 reach = u64{1} << 31;
  const auto address = read<u64, N>(pointer->lanes);
  u64 pending = active & (address >= null_page).bits();
  lane_array<u64, N> later;
  void* out = result;
  do {
    const u64 first = read_uniform<u64, N>(pointer->lanes, pending);
    const u64 base = HWY_MAX(first, reach + null_page) - reach;
    const auto distance = address - base;
    const u64 run = pending & (detail::lowest_bit(pending & (distance >> 32 != 0).bits()) - 1);
    const lane_array<u32, N> offset(convert<u32>(distance));
    const pointers window{offset.at, reinterpret_cast<void*>(base), 2 * reach + sizeof(u64)};
    next(out, &window, value, comparator, run);
    if (out != result) merge(result, out, result_bytes);
    out = later.at;
    pending ^= run;
  } while (pending != 0);
}

/// Most waves lie in one aligned 4 GiB, where the low halves of the addresses are offsets already. That is a
/// branch, so the atomic need not wait for the test.
template <int N>
WAVE_OUTLINE void at_addresses(void* result, const pointers* pointer, const void* value,
                               const void* comparator, u64 active, atomic_function next,
                               std::size_t result_bytes) {
  const auto address = read<u64, N>(pointer->lanes);
  const u64 first = read_uniform<u64, N>(pointer->lanes, active);
  const auto high = static_cast<u32>(first >> 32);
  if (HWY_UNLIKELY(high == 0 || ((convert<u32>(address >> 32) != high).bits() & active) != 0))
    return in_windows<N>(result, pointer, value, comparator, active, next, result_bytes);

  // The engine prefetches in a large window.
  const auto low = convert<u32>(address);
  u64 bytes = detail::large_bytes;
  if ((((low ^ static_cast<u32>(first)) >= u32{detail::large_bytes}).bits() & active) != 0) {
    bytes = u64{1} << 32;
    arch::keep_branch();
  }
  const lane_array<u32, N> offset(low & static_cast<u32>(bytes - 1));
  const pointers window{offset.at, reinterpret_cast<void*>(first & ~(bytes - 1)), bytes};
  next(result, &window, value, comparator, active);
}

template <atomic_function Next, int N, std::size_t ResultBytes>
void by_address(void* result, const pointers* pointer, const void* value, const void* comparator,
                u64 active) {
  at_addresses<N>(result, pointer, value, comparator, active, Next, ResultBytes);
}

/// What subtraction, increment and decrement add.
template <operation Does, class U, int N>
WAVE_OUTLINE void addends(void* out, const void* value) {
  if constexpr (Does == operation::sub) {
    write(out, -read<U, N>(value));
  } else {
    write(out, varying<U, N>(Does == operation::increment ? 1 : -1));
  }
}

template <atomic_function Add, operation Does, class U, int N>
void by_adding(void* result, const pointers* pointer, const void* value, const void*, u64 active) {
  lane_array<U, N> addend;
  addends<Does, U, N>(addend.at, value);
  Add(result, pointer, addend.at, nullptr, active);
}

/// Picks the entry point of one op. Pick turns it into the instruction's own.
template <class Op, class T, int N, class Pick>
WAVE_INLINE atomic_function choose_entry(const decoded& asked, Pick) {
  using enum std::memory_order;
  using enum spirv::detail::storage;
  constexpr bool stores = std::same_as<Op, store_op>;
  const auto in_order = [&]<std::memory_order Order>() WAVE_LAMBDA {
    constexpr atomic_function entry = by_offset<Op, T, N, wave::buffer, Order>;
    return asked.memory == address ? Pick::template of<by_address<entry, N, stores ? 0 : N * sizeof(T)>>
                                   : Pick::template of<entry>;
  };
  if (asked.memory == workgroup) return Pick::template of<by_offset<Op, T, N, workgroup_memory, relaxed>>;
  if (asked.order == relaxed) return in_order.template operator()<relaxed>();
  // A read-modify-write above relaxed gains little from telling the orders apart, and on x86 nothing.
  if constexpr (stores || std::same_as<Op, load_op>) {
    if (asked.order != seq_cst) return in_order.template operator()<(stores ? release : acquire)>();
  }
  return in_order.template operator()<seq_cst>();
}

struct as_it_is {
  template <atomic_function Entry>
  static constexpr atomic_function of = Entry;
};

template <operation Does, class U, int N>
struct as_addition {
  template <atomic_function Entry>
  static constexpr atomic_function of = by_adding<Entry, Does, U, N>;
};

template <class U, int N>
WAVE_INLINE atomic_function choose_atomic_on(const decoded& asked) {
  using enum operation;
  using F = float_like<U>;
  using S = std::make_signed_t<U>;
  constexpr as_it_is plain;
  if (asked.does == load) return choose_entry<load_op, U, N>(asked, plain);
  if (asked.does == store) return choose_entry<store_op, U, N>(asked, plain);
  if (asked.does == exchange) return choose_entry<op::exchange_t, U, N>(asked, plain);
  if (asked.is_float) {
    if (asked.does == smin) return choose_entry<op::min_t, F, N>(asked, plain);
    if (asked.does == smax) return choose_entry<op::max_t, F, N>(asked, plain);
    return choose_entry<op::add_t, F, N>(asked, plain);
  }
  if constexpr (sizeof(U) >= 4) {
    switch (asked.does) {
      case add: return choose_entry<op::add_t, U, N>(asked, plain);
      case sub: return choose_entry<op::add_t, U, N>(asked, as_addition<sub, U, N>{});
      case increment: return choose_entry<op::add_t, U, N>(asked, as_addition<increment, U, N>{});
      case decrement: return choose_entry<op::add_t, U, N>(asked, as_addition<decrement, U, N>{});
      case smin: return choose_entry<op::min_t, S, N>(asked, plain);
      case smax: return choose_entry<op::max_t, S, N>(asked, plain);
      case umin: return choose_entry<op::min_t, U, N>(asked, plain);
      case umax: return choose_entry<op::max_t, U, N>(asked, plain);
      case bit_and: return choose_entry<op::bit_and_t, U, N>(asked, plain);
      case bit_or: return choose_entry<op::bit_or_t, U, N>(asked, plain);
      case bit_xor: return choose_entry<op::bit_xor_t, U, N>(asked, plain);
      default: return choose_entry<compare_exchange_op, U, N>(asked, plain);
    }
  }
  return nullptr;
}

template <int N, unsigned Widths>
WAVE_INLINE atomic_function choose_atomic(const decoded& asked) {
  return for_width<atomic_function, Widths & ~8U>(
      asked.width, [&](auto lane) WAVE_LAMBDA { return choose_atomic_on<decltype(lane), N>(asked); });
}

}  // namespace wave::HWY_NAMESPACE::spirv_detail
HWY_AFTER_NAMESPACE();

#endif
