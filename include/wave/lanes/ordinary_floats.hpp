// A quicker min or max scan of floats. The CPU's own min and max are exact on all but NaN, -0 and, if it has
// been told to flush them, denormals. Looking for those costs less than turning every lane into a key and
// back.
#if defined(WAVE_LANES_ORDINARY_FLOATS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_ORDINARY_FLOATS_HPP
#undef WAVE_LANES_ORDINARY_FLOATS_HPP
#else
#define WAVE_LANES_ORDINARY_FLOATS_HPP
#endif

#include <concepts>

#include "wave/lanes/scan_tree.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// op::min or op::max, for lanes that are all ordinary.
template <class Op>
struct on_ordinary {};

template <class Op>
inline constexpr bool is_idempotent<on_ordinary<Op>> = true;

template <class Op, class T>
inline constexpr auto filler_bits<on_ordinary<Op>, T> = identity_bits<Op, T>;

template <class Op, class T, int N>
WAVE_INLINE varying<T, N> combine(on_ordinary<Op>, const varying<T, N>& a, const varying<T, N>& b) {
  return arithmetic<varying<T, N>>(pinned(a), pinned(b), [](auto x, auto y) WAVE_LAMBDA {
    return std::same_as<Op, op::max_t> ? hn::Max(x, y) : hn::Min(x, y);
  });
}

template <class T, int N>
WAVE_INLINE bool all_ordinary(const varying<T, N>& v) {
  using U = unsigned_of<T>;
  constexpr tag<signed_of<T>, N> d;
  // Doubling drops the sign. The offset moves the least normal number to the least signed integer.
  constexpr U offset = sign_bit<T> - 2 * (fraction_bits<T> + 1);
  const auto bias = hn::Set(d, static_cast<signed_of<T>>(offset));
  const auto infinity = hn::Set(d, static_cast<signed_of<T>>(2 * infinity_bits<T> + offset));
  auto odd_bits = hn::Zero(d);  // +0 is outside the range too, but adds none
  for_each_register<register_count<T, N>>([&](int r) WAVE_LAMBDA {
    const auto bits = hn::BitCast(d, v.registers[r]);
    odd_bits =
        hn::Or(odd_bits, hn::IfThenElseZero(hn::Gt(hn::Add(hn::Add(bits, bits), bias), infinity), bits));
  });
  return hn::AllTrue(d, hn::Eq(odd_bits, hn::Zero(d)));
}

template <int C, class Op, class T, int N>
WAVE_OUTLINE void scan_any_floats(Op op, T* lanes) {
  scan<C>(op, varying<T, N>::load(lanes)).store(lanes);
}

/// scan<C>, for a wave in which no lane has been filled with a NaN for being inactive.
template <int C, class Op, class T, int N>
WAVE_INLINE varying<T, N> scan_full_wave(Op op, const varying<T, N>& v) {
  if constexpr (extreme_op<Op> && std::floating_point<T> && vector_registers) {
    if (HWY_LIKELY(all_ordinary(v))) {
      return in_parts<C>(v,
                         [](const auto& part) WAVE_LAMBDA { return scan_tree<C>(on_ordinary<Op>{}, part); });
    }
    lane_array<T, N> lanes(v);
    scan_any_floats<C, Op, T, N>(op, lanes.at);
    return lanes.load();
  } else {
    return scan<C>(op, v);
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
