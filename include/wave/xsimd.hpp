// wave for xsimd code: with this header, every call also takes xsimd::batch and xsimd::batch_bool, and
// answers in them. Where xsimd's registers are as wide as Highway's, that costs no instruction.
#if defined(WAVE_XSIMD_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_XSIMD_HPP
#undef WAVE_XSIMD_HPP
#else
#define WAVE_XSIMD_HPP
#endif

#include "wave/wave.hpp"

#include <cstdint>
#include <type_traits>
#include <xsimd/xsimd.hpp>

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <class U, class T>
concept batch_lane_like = std::is_arithmetic_v<U> && sizeof(U) == sizeof(T);

template <class Self, kind Kind, class T, class Arch>
struct xsimd_argument : argument_of<Self, Kind, T, static_cast<int>(xsimd::batch<T, Arch>::size)> {
  static constexpr int size = xsimd::batch<T, Arch>::size;
  using flags = xsimd::batch_bool<T, Arch>;

  /// On AVX-512 a batch_bool holds a bit per lane; elsewhere, lanes of all ones or zeros.
  static constexpr bool flags_are_bits = std::is_integral_v<typename flags::register_type>;

  template <batch_lane_like<T> U>
  WAVE_INLINE static xsimd::batch<U, Arch> wrap(const varying<U, size>& v) {
    typename xsimd::batch<U, Arch>::register_type raw;
    v.store(reinterpret_cast<U*>(&raw));
    return raw;
  }

  WAVE_INLINE static flags wrap(const mask<size>& m) {
    typename flags::register_type raw;
    if constexpr (flags_are_bits) {
      raw = static_cast<typename flags::register_type>(m.bits());
    } else {
      keep(m, varying<signed_of<T>, size>(-1)).store(reinterpret_cast<signed_of<T>*>(&raw));
    }
    return raw;
  }
};

template <lane_type T, class Arch>
struct argument<xsimd::batch<T, Arch>> : xsimd_argument<xsimd::batch<T, Arch>, kind::lanes, T, Arch> {
  WAVE_INLINE static auto import(const xsimd::batch<T, Arch>& batch) {
    return varying<T, argument::size>::load(reinterpret_cast<const T*>(&batch.data));
  }
};

template <lane_type T, class Arch>
struct argument<xsimd::batch_bool<T, Arch>>
    : xsimd_argument<xsimd::batch_bool<T, Arch>, kind::mask, T, Arch> {
  WAVE_INLINE static auto import(const xsimd::batch_bool<T, Arch>& flags) {
    if constexpr (argument::flags_are_bits) {
      return mask<argument::size>::from_bits(flags.data);
    } else {
      using U = unsigned_of<T>;
      const auto ones = varying<U, argument::size>::load(reinterpret_cast<const U*>(&flags.data));
      return gather_masks<U, argument::size>([&](int r)
                                                 WAVE_LAMBDA { return hn::MaskFromVec(ones.registers[r]); });
    }
  }
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

// A ref or counter given a batch finds its target through xsimd's namespace. Batches follow the compiler's
// flags, as the static target does.
#if HWY_TARGET == HWY_STATIC_TARGET
namespace xsimd {
using wave::HWY_NAMESPACE::lanes_in_bounds;  // NOLINT(misc-unused-using-decls)
using wave::HWY_NAMESPACE::step_counter;     // NOLINT(misc-unused-using-decls)
}  // namespace xsimd
#endif

#endif
