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

enum class move { up, down, flip, rotate, to };

template <class A>
inline constexpr bool is_segment = false;
template <int Width, class Fallback>
inline constexpr bool is_segment<segment_t<Width, Fallback>> = true;

template <class A>
concept shuffle_option = mask_argument<A> || is_segment<A>;

/// Every distance from 64 up, or below 0, means the same, so it can shrink to fit any lane type.
template <move Move, class Distance>
WAVE_INLINE constexpr auto bounded(const Distance& n) {
  constexpr bool wraps = Move == move::rotate || Move == move::to;
  if constexpr (lane_type<Distance>) {
    return wraps || is_lane<64>(n) ? static_cast<int>(n & 63) : 64;
  } else if constexpr (wraps) {
    return n & 63;
  } else {
    using U = unsigned_of<value_of<Distance>>;
    return extreme<false>(reinterpret<U>(n), varying<U, Distance::lanes>(64));
  }
}

/// The source, modulo Width, or modulo N for xor. For a constant or for lanes.
template <move Move, class Lanes>
WAVE_INLINE constexpr Lanes source_of(const Lanes& lane, const Lanes& n) {
  if constexpr (Move == move::up) return lane - n;
  if constexpr (Move == move::down || Move == move::rotate) return lane + n;
  if constexpr (Move == move::flip) return lane ^ n;
  if constexpr (Move == move::to) return n;
}

/// A lane has a source if the distance is below this; for xor, if the source is. So xor may reach back into
/// earlier segments, as CUDA's does.
template <move Move, int Width>
struct reach_rule {
  static constexpr int at(int lane) {
    if constexpr (Move == move::up) return lane % Width + 1;
    if constexpr (Move == move::down) return Width - lane % Width;
    return Move == move::flip ? lane / Width * Width + Width : 64;
  }
};

template <move Move, int Width, int Distance>
struct relative_rule {
  static constexpr int at(int lane) {
    const int n = bounded<Move>(Distance);
    const int source = source_of<Move>(lane, n);
    if ((Move == move::flip ? source : n) >= reach_rule<Move, Width>::at(lane)) return -1;
    return Move == move::flip ? source : lane / Width * Width + source % Width;
  }
};

template <int Distance>
using fixed = std::integral_constant<int, Distance>;

template <move Move, int Width, class T, int N, int Distance, class Fill>
WAVE_INLINE varying<T, N> moved(const varying<T, N>& v, fixed<Distance>, const Fill& fill) {
  return permute<relative_rule<Move, Width, Distance>>(v, fill);
}

/// Takes sources modulo Span.
template <move Move, int Span, class T, int N>
WAVE_INLINE varying<T, N> wrapped(const varying<T, N>& v, int n) {
  if constexpr (Move == move::flip || Move == move::to) {
    return swizzled<Span>(v, Move == move::flip ? 63 : 0, n);
  } else {
    return rotated<Span>(v, Move == move::up ? -n : n);
  }
}

template <move Move, int Span, class T, class I, int N>
WAVE_INLINE varying<T, N> wrapped(const varying<T, N>& v, const varying<I, N>& n) {
  return lookup<Span>(v, source_of<Move>(iota<I, N>(), n));
}

template <class S, int N>
WAVE_INLINE varying<S, N> distances(int n) {
  return n;
}

template <class S, int N, class I>
WAVE_INLINE varying<S, N> distances(const varying<I, N>& n) {
  return resize<S>(n);
}

template <move Move, int Width, class T, int N, integer_argument Distance, class Fill>
WAVE_INLINE varying<T, N> moved(const varying<T, N>& v, const Distance& distance, const Fill& fill) {
  using S = signed_of<T>;
  const auto n = [&]() WAVE_LAMBDA {
    if constexpr (lane_type<Distance>) {
      return bounded<Move>(distance);
    } else {
      return bounded<Move>(as_varying<value_of<Distance>, N>(distance));
    }
  }();
  constexpr int span = Move == move::flip ? N : Width;
  const auto found = wrapped<Move, span>(v, n);
  if constexpr (Move == move::rotate || Move == move::to) {
    return found;
  } else {
    const auto needed = Move == move::flip ? iota<S, N>() ^ distances<S, N>(n) : distances<S, N>(n);
    return where_less(needed, constant<S, N, reach_rule<Move, Width>>(), found, fill);
  }
}

template <move Move, class V, class Distance, int Width, class Fallback, mask_argument M = all_lanes_t>
WAVE_INLINE auto relative_shuffle(const V& v, const Distance& n, const segment_t<Width, Fallback>& segment,
                                  const M& active = {}) {
  using call = call<V, Distance, Fallback, M>;
  using T = common_value_t<V, Fallback>;
  constexpr int wave_size = call::lanes;
  require_cluster<Width, wave_size>();
  constexpr int width = cluster_size<Width, wave_size>;
  const auto on = call::active(active);
  const auto x = call::template values_as<T>(v);
  if constexpr (std::same_as<Fallback, no_fallback>) {
    return call::answer(keep(on, moved<Move, width>(keep(on, x), n, zeros{})));
  } else if constexpr (std::same_as<M, all_lanes_t>) {
    return call::answer(moved<Move, width>(x, n, call::template values_as<T>(segment.fallback)));
  } else {
    const auto found = moved<Move, width>(ones_in(on), n, zeros{}) < 0;
    return call::answer(
        keep(on, blend(found, moved<Move, width>(x, n, x), call::template values_as<T>(segment.fallback))));
  }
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

/// clustered_shuffle<Width>, with the segment's fallback where the source is inactive.
template <value_argument V, integer_argument I, int Width, class Fallback, mask_argument M = all_lanes_t>
WAVE_INLINE auto shuffle(const V& v, const I& lanes, const segment_t<Width, Fallback>& segment,
                         const M& active = {}) {
  return detail::relative_shuffle<detail::move::to>(v, lanes, segment, active);
}

template <value_argument V, integer_lane I, int Width, class Fallback, mask_argument M = all_lanes_t>
WAVE_INLINE auto broadcast(const V& v, I lane, const segment_t<Width, Fallback>& segment,
                           const M& active = {}) {
  return shuffle(v, lane, segment, active);
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
