// varying<T, N>: one value per lane.
#if defined(WAVE_CORE_VARYING_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_VARYING_HPP
#undef WAVE_CORE_VARYING_HPP
#else
#define WAVE_CORE_VARYING_HPP
#endif

#include <array>
#include <concepts>
#include <cstdint>

#include "wave/core/mask.hpp"
#include "wave/core/masked_access.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

using wave::half;

/// N lanes of T, held in as many Highway registers as they need.
template <lane_type T, int N = native_lanes>
class varying {
  static_assert(detail::is_wave_size<N>, "wave: N must be 1, 2, 4, 8, 16, 32 or 64");
  using tag = detail::tag<T, N>;
  static constexpr int per_register = detail::register_lanes<T, N>;

 public:
  using value_type = T;
  static constexpr int lanes = N;
  static constexpr int register_count = N / per_register;

  /// All zero. Not forced inline, so that containers, which have no target, can call it.
  varying() : varying(splat(0)) {}

  /// The same value in every lane.
  template <lane_type S>
  WAVE_INLINE varying(S scalar)
      : varying(splat(__builtin_bit_cast(detail::stored_t<T>, detail::lane_cast<T>(scalar)))) {}

  template <class... Register>
  WAVE_INLINE explicit varying(detail::from_registers, Register... parts) : registers{parts...} {}

  /// Lane i is from[i]. The pointer needs only T's alignment.
  WAVE_INLINE static varying load(const T* from, all_lanes_t = {}) {
    return detail::build<varying>(
        [&](int r) WAVE_LAMBDA { return detail::load_register(tag{}, from + r * per_register); });
  }

  /// Inactive lanes read nothing and hold 0.
  WAVE_INLINE static varying load(const T* from, const mask<N>& active) {
    return load(from, lane_bits<N>(active.bits()));
  }

  WAVE_INLINE static varying load(const T* from, lane_bits<N> active) {
    // Full waves go unmasked: on some CPUs the hardware prefetcher takes no notice of masked loads.
    if constexpr (register_count > 2) {
      // Choosing between two pointers, and not two sets of registers, keeps full waves free of spills.
      T ragged[static_cast<std::size_t>(N)];
      if (HWY_UNLIKELY(active.bits() != detail::all_bits<N>)) from = stage(from, active.bits(), ragged);
      return load(from);
    } else {
      if (active.bits() == detail::all_bits<N>) return load(from);
      return detail::load_masked<varying>(reinterpret_cast<std::uintptr_t>(from), active.bits());
    }
  }

  WAVE_INLINE void store(T* to, all_lanes_t = {}) const {
    detail::for_each_register<register_count>(
        [&](int r) WAVE_LAMBDA { detail::store_register(tag{}, registers[r], to + r * per_register); });
  }

  /// Inactive lanes write nothing.
  WAVE_INLINE void store(T* to, const mask<N>& active) const { store(to, lane_bits<N>(active.bits())); }

  WAVE_INLINE void store(T* to, lane_bits<N> active) const {
    if (active.bits() == detail::all_bits<N>) return store(to);
    detail::store_masked(*this, reinterpret_cast<std::uintptr_t>(to), active.bits());
  }

  /// 0 for a lane that does not exist.
  template <std::integral I>
  WAVE_INLINE T operator[](I lane) const {
    T values[static_cast<std::size_t>(N)];
    store(values);
    return detail::is_lane<N>(lane) ? values[lane] : T{};
  }

  WAVE_INLINE std::array<T, static_cast<std::size_t>(N)> to_array() const {
    std::array<T, static_cast<std::size_t>(N)> values;
    store(values.data());
    return values;
  }

  /// Lane i is lane i % L of register i / L, for registers of L lanes. Without the alignas, GCC tells code
  /// with no target, such as std::allocator, that 16 bytes will do.
  alignas(sizeof(hn::Vec<tag>)) hn::Vec<tag> registers[static_cast<std::size_t>(register_count)];

  WAVE_COPY_BY_REGISTER(varying)

 private:
  WAVE_INLINE static varying splat(detail::stored_t<T> scalar) {
    const auto each = hn::Set(tag{}, scalar);
    return detail::build<varying>([&](int) WAVE_LAMBDA { return each; });
  }

  WAVE_OUTLINE static const T* stage(const T* from, std::uint64_t on, T* to) {
    detail::load_masked<varying>(reinterpret_cast<std::uintptr_t>(from), on).store(to);
    return to;
  }
};

namespace detail {

/// A varying's lanes in memory, for code that goes lane by lane.
template <class T, int N>
struct lane_array {
  alignas(sizeof(register_t<T, N>)) T at[static_cast<std::size_t>(N)];

  lane_array() {}  // Left unset, even by {}. Not forced inline: implicit constructors have no target.
  WAVE_INLINE explicit lane_array(const varying<T, N>& v) { v.store(at); }
  WAVE_INLINE varying<T, N> load() const { return varying<T, N>::load(at); }
};

template <class T, int N, class Rule>
inline constexpr auto lane_table = [] {
  struct {
    T at[static_cast<std::size_t>(N)];
  } table{};
  for (int lane = 0; lane < N; ++lane) table.at[lane] = static_cast<T>(Rule::at(lane));
  return table;
}();

/// The constant whose lane i is Rule::at(i).
template <class T, int N, class Rule>
WAVE_INLINE varying<T, N> constant() {
  return varying<T, N>::load(lane_table<T, N, Rule>.at);
}

template <int Period>
struct lane_number {
  static constexpr int at(int lane) { return lane % Period; }
};

/// Each lane's number within its aligned run of Period lanes.
template <class T, int N, int Period = N>
WAVE_INLINE varying<T, N> iota() {
  return constant<T, N, lane_number<Period>>();
}

/// Applies a scalar function to each lane, where no instruction does the job.
template <class U, class F, int N, class... T>
WAVE_INLINE varying<U, N> per_lane(const F& f, const varying<T, N>&... v) {
  lane_array<U, N> out;
  [&](const auto&... in) WAVE_LAMBDA {
    for (int lane = 0; lane < N; ++lane) out.at[lane] = f(in.at[lane]...);
  }(lane_array<T, N>(v)...);
  return out.load();
}

}  // namespace detail

/// 0, 1, ... N - 1.
template <int N = native_lanes>
WAVE_INLINE varying<std::uint32_t, N> lane_id() {
  return detail::iota<std::uint32_t, N>();
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
