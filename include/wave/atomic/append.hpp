// append: a GPU's append buffer, at one locked instruction per wave.
#if defined(WAVE_ATOMIC_APPEND_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_APPEND_HPP
#undef WAVE_ATOMIC_APPEND_HPP
#else
#define WAVE_ATOMIC_APPEND_HPP
#endif

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "wave/atomic/counter.hpp"
#include "wave/lanes/compress.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

struct slots {
  std::uint32_t first;
  std::uint32_t count;
};

/// Takes up to `wanted` slots below `capacity`.
WAVE_INLINE slots claim_slots(std::uintptr_t cell, std::uint32_t wanted, std::uint32_t capacity,
                              std::memory_order order) {
  atomic_access access(order);
  const auto room_after = [&](std::uint32_t count) WAVE_LAMBDA {
    return count < capacity ? HWY_MIN(wanted, capacity - count) : 0;
  };
  // An add overshoots for a moment, which needs room below 2^32.
  if (HWY_UNLIKELY(capacity > sign_bit<std::uint32_t>)) {
    const auto first = access.replace<std::uint32_t>(
        cell, [&](std::uint32_t count) WAVE_LAMBDA { return HWY_MIN(count, capacity) + room_after(count); });
    return {first, room_after(first)};
  }
  const std::uint32_t first = access.apply(op::add, cell, wanted);
  if (HWY_LIKELY(std::uint64_t{first} + wanted <= capacity)) return {first, wanted};
  access.apply(op::exchange, cell, capacity);
  return {first, room_after(first)};
}

template <class U>
inline constexpr bool has_quick_masked_store = arch::has_masked_access<U> && !arch::masked_access_may_fault;

/// Packs the lanes of `on` straight from their registers to the memory at `to`.
template <class U, int N>
WAVE_INLINE void store_packed(const varying<U, N>& v, const mask<N>& on, std::uintptr_t to) {
  constexpr tag<U, N> d;
  constexpr std::uintptr_t ahead = 1024;
  const auto masks = register_masks<U>(on);
  for_each_register<register_count<U, N>>([&](int r) WAVE_LAMBDA {
    // A stream of masked stores misses the cache on Zen 5, as if it did not train the CPU's own prefetcher.
    __builtin_prefetch(reinterpret_cast<const void*>(to + ahead));
    const auto count = static_cast<unsigned>(count_lanes(bits_of(d, masks(r))));
    store_register(d, arch::compress(v.registers[r], masks(r)), to, (1U << count) - 1);
    to += count * sizeof(U);
  });
}

/// Copies the first `count` of N elements, with no branch on `count` unless it is small.
template <class U, int N>
WAVE_INLINE void copy_first(const U* from, std::uint32_t count, U* to) {
  constexpr int lanes = register_lanes<U, N>;
  using piece = varying<U, lanes>;
  if constexpr (has_quick_masked_store<U>) {
    varying<U, N>::load(from).store(to, lane_bits<N>(first_bits(static_cast<int>(count))));
  } else if (lanes > 1 && count >= lanes) {
    // Masked stores are slow here, so the last pieces overlap instead.
    for_each_register<N / lanes>([&](int r) WAVE_LAMBDA {
      const std::uint32_t at = HWY_MIN(static_cast<std::uint32_t>(r * lanes), count - lanes);
      piece::load(from + at).store(to + at);
    });
  } else if constexpr (lanes > 1) {
    if (count > 0) copy_first<U, lanes / 2>(from, HWY_MIN(count, lanes / 2U), to);
    if (count > lanes / 2)
      varying<U, lanes / 2>::load(from + count - lanes / 2).store(to + count - lanes / 2);
  } else {
    __builtin_memmove(to, from, count * sizeof(U));
  }
}

}  // namespace detail

template <class Lanes, class Mask>
struct append_result {
  Lanes slot;   ///< Where each fitted lane's value went; 0 in the other lanes.
  Mask fitted;  ///< The active lanes that found room.
};

/// Packs the active lanes of `v`, lowest first, into the slots of `to` from the count upwards, and raises the
/// count. Lanes that find the buffer full are dropped.
///
///     count 2    capacity 4    v {5, 6, 7, 8}    active {1, 0, 1, 1}
///     writes 5 and 7, returns slot {2, 0, 3, 0} and fitted {1, 0, 1, 0}, and leaves count 4
///
/// The count may pass the capacity while appends run, but not once all have returned. The values are plain
/// stores that follow the count's update, so other threads may read them only after a barrier.
template <class T, scope Scope, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto append(const counter& count, const detail::view<T, Scope>& to, const V& v,
                        const M& active = {}, std::memory_order order = std::memory_order_relaxed) {
  using call = detail::call<V, M>;
  using element = decltype(to[0]);
  using U = detail::unsigned_of<detail::lane_of<element>>;
  constexpr int n = call::lanes;
  detail::require_access<element, true>();
  const auto on = call::flags(active);

  const auto values = detail::reinterpret<U>(call::template values_as<detail::lane_of<element>>(v));
  const auto rank = mbcnt(on);
  const auto first_of = [&](std::uint32_t lanes) WAVE_LAMBDA {
    return on & (detail::reinterpret<std::int32_t>(rank) < static_cast<std::int32_t>(lanes));
  };

  // Where the lanes must go through memory, the locked instruction hides the wait for those stores.
  constexpr bool is_direct = detail::has_compress<U, n> && detail::has_quick_masked_store<U>;
  detail::lane_array<U, n> packed;
  const auto wanted = static_cast<std::uint32_t>(is_direct ? detail::count_lanes(on.bits())
                                                           : detail::pack_into(packed, values, on));
  detail::slots got{};
  if (wanted != 0) {
    const auto capacity = static_cast<std::uint32_t>(HWY_MIN(to.size(), std::size_t{UINT32_MAX}));
    got = detail::claim_slots(count.cell().base, wanted, capacity, order);
    const std::uintptr_t first = to[0].base + std::uintptr_t{got.first} * sizeof(U);
    if constexpr (is_direct) {
      if (HWY_LIKELY(got.count == wanted)) {
        detail::store_packed(values, on, first);
      } else {
        detail::store_packed(values, first_of(got.count), first);
      }
    } else if (got.count != 0) {
      detail::copy_first<U, n>(packed.at, got.count, reinterpret_cast<U*>(first));
    }
  }

  const auto fitted = first_of(got.count);
  const auto slot = call::answer(detail::keep(fitted, rank + got.first));
  return append_result<std::remove_const_t<decltype(slot)>, decltype(call::answer(fitted))>{
      slot, call::answer(fitted)};
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
