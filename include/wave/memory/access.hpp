// Plain loads and stores through a ref. Lanes that are off touch no memory.
#if defined(WAVE_MEMORY_ACCESS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_MEMORY_ACCESS_HPP
#undef WAVE_MEMORY_ACCESS_HPP
#else
#define WAVE_MEMORY_ACCESS_HPP
#endif

#include <cstddef>
#include <cstdint>

#include "wave/memory/cells.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

// memcpy, because at_byte and as<U> view memory of another type.
template <class T>
WAVE_INLINE T read(std::uintptr_t address) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), reinterpret_cast<const void*>(address), sizeof value);
  return value;
}

template <class T>
WAVE_INLINE void write(std::uintptr_t address, T value) {
  __builtin_memcpy(reinterpret_cast<void*>(address), &value, sizeof value);
}

/// Calls visit(lane) for each lane of `on`, lowest first; without a branch per lane when all are on.
template <int N, class F>
WAVE_INLINE void for_each_lane(std::uint64_t on, const F& visit) {
  if (on == all_bits<N>) {
    HWY_UNROLL(16)
    for (int lane = 0; lane < N; ++lane) visit(lane);
  } else {
    for (const int lane : lanes_in{on}) visit(lane);
  }
}

/// Calls visit(lane, index[lane]) for all N lanes, unrolled. The indices come straight from their registers,
/// 64 bits at a time: read back from memory, each would wait for the stores of the lanes before.
template <class Index, int N, class F>
WAVE_INLINE void for_every_index(const varying<Index, N>& index, const F& visit) {
  constexpr int lanes = register_lanes<Index, N>;
  if constexpr (lanes * sizeof(Index) < 16) {
    const lane_array<Index, N> spilled(index);
    for (int lane = 0; lane < N; ++lane) visit(lane, spilled.at[lane]);
  } else {
    constexpr int per_word = 8 / sizeof(Index);
    for_each_register<N / per_word>([&](int w) WAVE_LAMBDA {
      const int lane = w * per_word;
      const std::uint64_t word =
          to_builtin<std::uint64_t>(index.registers[lane / lanes])[lane % lanes / per_word];
      visit(lane, static_cast<Index>(word));
      if constexpr (per_word == 2) visit(lane + 1, static_cast<Index>(word >> 32));
    });
  }
}

/// Whether the lanes that are on name consecutive Ts, as they do when a kernel indexes by its invocation id.
/// If so, `start` is where lane 0's would be.
template <class T, class Cells>
WAVE_INLINE bool find_span(const Cells& cells, std::uintptr_t& start) {
  using Index = typename Cells::index_type;
  if constexpr (Cells::known == layout::consecutive) {
    start = cells.base;
    return true;
  } else if constexpr (Cells::known == layout::uniform || sizeof(T) % Cells::stride != 0) {
    return false;
  } else {
    constexpr Index step = sizeof(T) / Cells::stride;
    constexpr Index last = std::numeric_limits<Index>::max() - step * Cells::lanes;
    const Index first = cells.index[0];
    start = cells.address(first);
    const auto expected = iota<Index, Cells::lanes>() * step + first;
    return first <= last && (cells.on & ~(cells.index == expected).bits()) == 0;
  }
}

template <class U, int N, std::size_t Stride>
inline constexpr bool has_gather = !sanitizer && (Stride == 1 || Stride == 2 || Stride == 4 || Stride == 8) &&
                                   requires(register_t<U, N> index, register_mask_t<U, N> on) {
  arch::gather<1>(0, index, on);
};

/// Calls read_one(address) for each lane that is on, or just once if they are known to share it.
template <class T, class Cells, class F>
WAVE_INLINE varying<T, Cells::lanes> load_lanes(const Cells& cells, const F& read_one) {
  constexpr int N = Cells::lanes;
  if constexpr (Cells::known == layout::uniform) {
    return keep(cells.on_mask, varying<T, N>(cells.on != 0 ? read_one(cells.base) : T{}));
  } else {
    const lane_array<typename Cells::index_type, N> index(cells.index);
    lane_array<T, N> out(varying<T, N>{});
    for_each_lane<N>(cells.on,
                     [&](int lane) WAVE_LAMBDA { out.at[lane] = read_one(cells.address(index.at[lane])); });
    return out.load();
  }
}

/// Calls write_one(address, value) in lane order, or just for the last lane if they are known to share it.
template <class T, int N, class Cells, class F>
WAVE_INLINE void store_lanes(const Cells& cells, const varying<T, N>& v, const F& write_one) {
  const lane_array<T, N> value(v);
  if constexpr (Cells::known == layout::uniform) {
    if (cells.on != 0) write_one(cells.base, value.at[highest_lane(cells.on)]);
  } else {
    const lane_array<typename Cells::index_type, N> index(cells.index);
    for_each_lane<N>(cells.on,
                     [&](int lane) WAVE_LAMBDA { write_one(cells.address(index.at[lane]), value.at[lane]); });
  }
}

template <class T, class Cells>
WAVE_INLINE varying<T, Cells::lanes> load_cells(const Cells& cells) {
  using U = unsigned_of<T>;
  constexpr int N = Cells::lanes;
  if (std::uintptr_t start = 0; find_span<T>(cells, start)) {
    return varying<T, N>::load(reinterpret_cast<const T*>(start), lane_bits<N>(cells.on));
  }
  if constexpr (Cells::known == layout::any && sizeof(typename Cells::index_type) <= sizeof(T) &&
                has_gather<U, N, Cells::stride>) {
    // The instruction takes signed indices.
    constexpr U bias = sizeof(U) == 4 ? sign_bit<U> : 0;
    const auto index = resize<U>(cells.index) ^ bias;
    const auto on = register_masks<U>(cells.on_mask);
    return reinterpret<T>(build<varying<U, N>>([&](int r) WAVE_LAMBDA {
      return arch::gather<Cells::stride>(cells.base + bias * Cells::stride, index.registers[r], on(r));
    }));
  } else {
    return load_lanes<T>(cells, [](std::uintptr_t address) WAVE_LAMBDA { return read<T>(address); });
  }
}

template <class T, int N, class Cells>
WAVE_INLINE void store_cells(const Cells& cells, const varying<T, N>& v) {
  if (std::uintptr_t start = 0; find_span<T>(cells, start)) {
    v.store(reinterpret_cast<T*>(start), lane_bits<N>(cells.on));
  } else {
    store_lanes(cells, v, [](std::uintptr_t address, T value) WAVE_LAMBDA { write(address, value); });
  }
}

WAVE_INLINE void prefetch_line(std::uintptr_t address) {
  __builtin_prefetch(reinterpret_cast<const void*>(address), 1);
}

/// Every line from `first` to `last`, which are less than Bytes apart, with no branch on how many that makes.
template <std::size_t Bytes>
WAVE_INLINE void prefetch_span(std::uintptr_t first, std::uintptr_t last) {
  for_each_register<(Bytes + line_bytes - 1) / line_bytes>([&](int k) WAVE_LAMBDA {
    prefetch_line(HWY_MIN(first + static_cast<std::size_t>(k) * line_bytes, last));
  });
  prefetch_line(last);
}

template <class Cells>
WAVE_INLINE void prefetch_cells(const Cells& cells) {
  if constexpr (Cells::known == layout::any) {
    const lane_array<typename Cells::index_type, Cells::lanes> index(cells.index);
    for (const int lane : lanes_in{cells.on}) prefetch_line(cells.address(index.at[lane]));
  } else if constexpr (Cells::known == layout::uniform) {
    if (cells.on != 0) prefetch_line(cells.base);
  } else if (cells.on != 0) {
    prefetch_span<Cells::lanes * Cells::stride>(cells.address(static_cast<unsigned>(lowest_lane(cells.on))),
                                                cells.address(static_cast<unsigned>(highest_lane(cells.on))));
  }
}

}  // namespace detail

/// Each lane's element, or 0 if the lane is off.
template <ref_argument R, mask_argument M = all_lanes_t>
WAVE_INLINE auto load(const R& source, const M& active = {}) {
  using call = detail::call<R, M>;
  detail::require_access<R, false>();
  return call::answer(detail::addressing<R>::template visit<call::lanes>(
      source, call::active(active),
      [](const auto& cells) WAVE_LAMBDA { return detail::load_cells<detail::lane_of<R>>(cells); }));
}

/// The same, but a lane that is off, whether inactive or out of bounds, gets its lane of `fallback`.
template <ref_argument R, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE auto load_or(const R& source, const V& fallback, const M& active = {}) {
  using call = detail::call<V, R, M>;
  using T = detail::lane_of<R>;
  detail::require_access<R, false>();
  const auto otherwise = call::template values_as<T>(fallback);
  return call::answer(detail::addressing<R>::template visit<call::lanes>(
      source, call::active(active), [&](const auto& cells) WAVE_LAMBDA {
        return detail::blend(cells.on_mask, detail::load_cells<T>(cells), otherwise);
      }));
}

/// Writes each lane's value. Of lanes with the same address, the highest wins. Not atomic.
template <ref_argument R, value_argument V, mask_argument M = all_lanes_t>
WAVE_INLINE void store(const R& target, const V& v, const M& active = {}) {
  using call = detail::call<V, R, M>;
  detail::require_access<R, true>();
  const auto value = call::template values_as<detail::lane_of<R>>(v);
  detail::addressing<R>::template visit<call::lanes>(target, call::active(active),
                                                     [&](const auto& cells)
                                                         WAVE_LAMBDA { detail::store_cells(cells, value); });
}

/// Starts fetching each lane's cache line. Call it a wave ahead of atomics on a table that is not in cache.
template <ref_argument R, mask_argument M = all_lanes_t>
WAVE_INLINE void prefetch(const R& target, const M& active = {}) {
  using call = detail::call<R, M>;
  detail::addressing<R>::template visit<call::lanes>(
      target, call::active(active), [](const auto& cells) WAVE_LAMBDA { detail::prefetch_cells(cells); });
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
