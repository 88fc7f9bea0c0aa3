// mask<N>: one flag per lane.
#if defined(WAVE_CORE_MASK_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_MASK_HPP
#undef WAVE_CORE_MASK_HPP
#else
#define WAVE_CORE_MASK_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/core/registers.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

using wave::all_lanes;
using wave::all_lanes_t;
using wave::lane_bits;

namespace detail {

template <class M>
inline constexpr bool packs_four = requires(const M* masks) {
  arch::bits_of_four(masks);
};

}  // namespace detail

/// A set of lanes, the same type whatever the lanes hold. It has no conversion to bool: ask vote_any or
/// vote_all. It is held as Highway's masks for 32-bit lanes: bits on AVX-512, vectors elsewhere.
template <int N = native_lanes>
class mask {
  static_assert(detail::is_wave_size<N>, "wave: N must be 1, 2, 4, 8, 16, 32 or 64");
  using tag = detail::tag<std::uint32_t, N>;
  static constexpr int per_register = detail::register_lanes<std::uint32_t, N>;

 public:
  static constexpr int lanes = N;
  static constexpr int register_count = N / per_register;

  /// No lanes.
  mask() : mask(none()) {}

  WAVE_INLINE mask(all_lanes_t) : mask(full()) {}
  WAVE_INLINE mask(lane_bits<N> set) : mask(from_bits(set.bits())) {}

  template <class... Register>
  WAVE_INLINE explicit mask(detail::from_registers, Register... parts) : registers{parts...} {}

  WAVE_INLINE static mask none() { return from_bits(0); }
  WAVE_INLINE static mask full() { return from_bits(detail::all_bits<N>); }

  /// Lanes 0 to count - 1. A count below 0 gives none, and one above N gives all.
  template <std::integral I>
  WAVE_INLINE static mask first(I count) {
    if (detail::is_lane<N>(count)) return from_bits(detail::first_bits(static_cast<int>(count)));
    return from_bits(count > 0 ? detail::all_bits<N> : 0);
  }

  /// Lane i is bit i. Bits from N up are ignored.
  WAVE_INLINE static mask from_bits(std::uint64_t bits) {
    return detail::build<mask>([&](int r) WAVE_LAMBDA {
      const int first = r * per_register;
      if constexpr (arch::masks_are_bits || detail::one_lane_target) {
        return detail::mask_of(tag{}, bits >> first);
      } else {
        // One broadcast serves 32 lanes.
        const auto word = hn::Set(tag{}, static_cast<std::uint32_t>(bits >> (first & 32)));
        return hn::TestBit(word, detail::load_register(tag{}, detail::single_bits.at + first % 32));
      }
    });
  }

  WAVE_INLINE std::uint64_t bits() const {
    std::uint64_t all = 0;
    if constexpr (register_count >= 4 && detail::packs_four<hn::Mask<tag>>) {
      detail::for_each_register<register_count / 4>([&](int group) WAVE_LAMBDA {
        all |= arch::bits_of_four(&registers[4 * group]) << (4 * group * per_register);
      });
    } else {
      detail::for_each_register<register_count>(
          [&](int r) WAVE_LAMBDA { all |= detail::bits_of(tag{}, registers[r]) << (r * per_register); });
    }
    return all;
  }

  /// False for a lane that does not exist.
  template <std::integral I>
  WAVE_INLINE bool operator[](I lane) const {
    return lane_bits<N>(bits())[lane];
  }

  alignas(sizeof(hn::Mask<tag>)) hn::Mask<tag> registers[static_cast<std::size_t>(register_count)];

  WAVE_COPY_BY_REGISTER(mask)
};

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
