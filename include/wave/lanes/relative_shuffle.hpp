// Reading the lane at a distance. Each of the four has these forms, where `active` may be left out:
//
//     shuffle_up(v, n, active)                      shuffle_up<n>(v, active)
//     shuffle_up(v, n, segment<W>(other), active)   shuffle_up<n>(v, segment<W>(other), active)
//
// n is a scalar or one distance per lane. Inactive lanes get 0.
#if defined(WAVE_LANES_RELATIVE_SHUFFLE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_RELATIVE_SHUFFLE_HPP
#undef WAVE_LANES_RELATIVE_SHUFFLE_HPP
#else
#define WAVE_LANES_RELATIVE_SHUFFLE_HPP
#endif

#include <concepts>
#include <cstdint>

#include "wave/lanes/shuffle.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

struct no_fallback {};

template <int Width, class Fallback>
struct segment_t {
  Fallback fallback;
};

/// Confines a shuffle to aligned runs of Width lanes. A lane whose source is outside its run, or inactive,
/// gets 0.
template <int Width>
WAVE_INLINE segment_t<Width, no_fallback> segment() {
  return {};
}

/// The same, but such a lane gets its own lane of `fallback`: v for CUDA's __shfl_up_sync, `old` for AMD's
/// DPP.
template <int Width, value_argument Fallback>
WAVE_INLINE segment_t<Width, Fallback> segment(const Fallback& fallback) {
  return {fallback};
}

namespace detail {

enum class move { up, down, flip, rotate };

template <class A>
inline constexpr bool is_segment = false;
template <int Width, class Fallback>
inline constexpr bool is_segment<segment_t<Width, Fallback>> = true;

template <class A>
concept shuffle_option = mask_argument<A> || is_segment<A>;

/// The source's place in the lane's segment, for a constant or for lanes. Outside 0 to Width - 1 there is
/// none, except that xor may reach back into earlier segments, as CUDA's does.
template <move Move, int Width, class Lanes>
WAVE_INLINE constexpr Lanes source_offset(const Lanes& lane, const Lanes& n) {
  if constexpr (Move == move::up) return (lane & (Width - 1)) - n;
  if constexpr (Move == move::down) return (lane & (Width - 1)) + n;
  if constexpr (Move == move::rotate) return (lane + n) & (Width - 1);
  if constexpr (Move == move::flip) return (lane ^ n) - (lane & ~(Width - 1));
}

/// Every distance from 64 up, or below 0, means the same, so it can shrink to fit any lane type.
template <move Move, class Distance>
WAVE_INLINE constexpr auto bounded(const Distance& n) {
  if constexpr (Move == move::rotate) {
    return n & 63;
  } else if constexpr (lane_type<Distance>) {
    return is_lane<64>(n) ? static_cast<int>(n) : 64;
  } else {
    return blend(below<64>(n), n, Distance(64));
  }
}

template <move Move, int Width, int Distance>
struct relative_rule {
  static constexpr int at(int lane) {
    const int offset = source_offset<Move, Width>(lane, bounded<Move>(Distance));
    return offset < Width && (offset >= 0 || Move == move::flip) ? lane / Width * Width + offset : -1;
  }
};

template <int Distance>
using fixed = std::integral_constant<int, Distance>;

template <move Move, int Width, class T, int N, int Distance>
WAVE_INLINE varying<T, N> moved(const varying<T, N>& v, fixed<Distance>) {
  return permute<relative_rule<Move, Width, Distance>>(v);
}

template <move Move, int Width, class T, int N, integer_argument Distance>
WAVE_INLINE varying<T, N> moved(const varying<T, N>& v, const Distance& n) {
  using U = unsigned_of<T>;
  varying<U, N> distance;
  if constexpr (lane_type<Distance>) {
    distance = static_cast<U>(bounded<Move>(n));
  } else {
    distance = resize<U>(bounded<Move>(as_varying<value_of<Distance>, N>(n)));
  }
  const auto lane = iota<U, N>();
  const auto offset = source_offset<Move, Width>(lane, distance);
  if constexpr (Move == move::rotate) {
    return lookup<Width>(v, offset);
  } else if constexpr (Move == move::flip) {
    return keep(reinterpret<signed_of<U>>(offset) < Width, lookup<N>(v, lane ^ distance));
  } else {
    return keep(below<Width>(offset), lookup<Width>(v, offset));
  }
}

template <move Move, class V, class Distance, int Width, class Fallback, mask_argument M = all_lanes_t>
WAVE_INLINE auto relative_shuffle(const V& v, const Distance& n, const segment_t<Width, Fallback>& segment,
                                  const M& active = {}) {
  using call = call<V, Distance, Fallback, M>;
  using T = common_value_t<V, Fallback>;
  constexpr int N = call::lanes;
  require_cluster<Width, N>();
  constexpr int width = cluster_size<Width, N>;
  const auto on = call::active(active);
  auto result = moved<Move, width>(keep(on, call::template values_as<T>(v)), n);
  if constexpr (!std::same_as<Fallback, no_fallback>) {
    const auto found = moved<Move, width>(keep(on, varying<signed_of<T>, N>(-1)), n);
    result = blend(found == 0, call::template values_as<T>(segment.fallback), result);
  }
  return call::answer(keep(on, result));
}

template <move Move, class V, class Distance, mask_argument M = all_lanes_t>
WAVE_INLINE auto relative_shuffle(const V& v, const Distance& n, const M& active = {}) {
  return relative_shuffle<Move>(v, n, segment<call<V, Distance, M>::lanes>(), active);
}

}  // namespace detail

/// Lane i gets v[i - n].
template <value_argument V, integer_argument I, detail::shuffle_option... Options>
WAVE_INLINE auto shuffle_up(const V& v, const I& n, const Options&... options) {
  return detail::relative_shuffle<detail::move::up>(v, n, options...);
}

template <int Distance, value_argument V, detail::shuffle_option... Options>
WAVE_INLINE auto shuffle_up(const V& v, const Options&... options) {
  return detail::relative_shuffle<detail::move::up>(v, detail::fixed<Distance>{}, options...);
}

/// Lane i gets v[i + n].
template <value_argument V, integer_argument I, detail::shuffle_option... Options>
WAVE_INLINE auto shuffle_down(const V& v, const I& n, const Options&... options) {
  return detail::relative_shuffle<detail::move::down>(v, n, options...);
}

template <int Distance, value_argument V, detail::shuffle_option... Options>
WAVE_INLINE auto shuffle_down(const V& v, const Options&... options) {
  return detail::relative_shuffle<detail::move::down>(v, detail::fixed<Distance>{}, options...);
}

/// Lane i gets v[i ^ n]. With a segment, earlier segments can be read and later ones cannot, as in CUDA.
template <value_argument V, integer_argument I, detail::shuffle_option... Options>
WAVE_INLINE auto shuffle_xor(const V& v, const I& n, const Options&... options) {
  return detail::relative_shuffle<detail::move::flip>(v, n, options...);
}

template <int Distance, value_argument V, detail::shuffle_option... Options>
WAVE_INLINE auto shuffle_xor(const V& v, const Options&... options) {
  return detail::relative_shuffle<detail::move::flip>(v, detail::fixed<Distance>{}, options...);
}

/// Lane i gets v[(i + n) % N], or the like within its segment. A negative n turns the other way.
template <value_argument V, integer_argument I, detail::shuffle_option... Options>
WAVE_INLINE auto rotate(const V& v, const I& n, const Options&... options) {
  return detail::relative_shuffle<detail::move::rotate>(v, n, options...);
}

template <int Distance, value_argument V, detail::shuffle_option... Options>
WAVE_INLINE auto rotate(const V& v, const Options&... options) {
  return detail::relative_shuffle<detail::move::rotate>(v, detail::fixed<Distance>{}, options...);
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
