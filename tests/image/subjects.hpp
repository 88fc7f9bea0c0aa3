// The calls that trials.hpp runs: a way to name texels, and what is done to them.
#pragma once

#include <cstdint>
#include <utility>

#include <wave/wave.hpp>

#include "trials.hpp"

namespace test::images {

template <int N>
wave::varying<std::int32_t, N> lanes_at(const std::int32_t* values) {
  return wave::varying<std::int32_t, N>::load(values);
}

template <int N, class Image>
auto five_coordinates(const Image& image, const request& r) {
  return image.texel(lanes_at<N>(r.at[0]), lanes_at<N>(r.at[1]), lanes_at<N>(r.at[2]), lanes_at<N>(r.at[3]),
                     lanes_at<N>(r.at[4]));
}

struct naming {
  static constexpr bool bindless = false;
  static constexpr bool one_row = false;
  static constexpr bool run = false;
};

/// A typed image, with the request's coordinates `At`.
template <wave::format F, wave::dim D, int... At>
struct typed : naming {
  template <int N>
  static auto texel(const request& r) {
    return wave::image<F, D>{r.storage, r.layout}.texel(lanes_at<N>(r.at[At])...);
  }
};

template <wave::format F>
using typed_2d = typed<F, wave::dim::d2, 0, 1>;

template <wave::format F>
struct scalar_y : naming {
  static constexpr bool one_row = true;

  template <int N>
  static auto texel(const request& r) {
    return wave::image<F, wave::dim::d2>{r.storage, r.layout}.texel(lanes_at<N>(r.at[0]), r.at[1][0]);
  }
};

template <wave::format F>
struct run_of : naming {
  static constexpr bool one_row = true;
  static constexpr bool run = true;

  template <int N>
  static auto texel(const request& r) {
    return r.images[0].as<F>().template run<N>(r.at[0][0], r.at[1][0]);
  }
};

/// An any_image or a table of them, narrowed to F unless that is `unknown`.
template <bool Bindless, wave::format F>
struct untyped : naming {
  static constexpr bool bindless = Bindless;

  template <int N>
  static auto texel(const request& r) {
    const auto image = [&] {
      if constexpr (Bindless) return wave::bindless(r.images, lanes_at<N>(r.slot));
      if constexpr (!Bindless) return r.images[0];
    }();
    if constexpr (F == wave::format::unknown) {
      return five_coordinates<N>(image, r);
    } else if constexpr (wave::describe(F).atomics) {
      return five_coordinates<N>(image.template as<wave::atomic_lane_t<F>, wave::describe(F).channels>(), r);
    } else {
      return five_coordinates<N>(image.template as<F>(), r);
    }
  }
};

template <wave::format F = wave::format::unknown>
using any = untyped<false, F>;

template <wave::format F = wave::format::unknown>
using table = untyped<true, F>;

template <class Naming, int N>
inline constexpr wave::format format_of =
    decltype(Naming::template texel<N>(std::declval<request>()))::known_format;

template <class T, int N>
wave::varying<T, N> given(const request& r, int channel) {
  return wave::varying<T, N>::load(reinterpret_cast<const T*>(r.in[channel]));
}

template <class T, int N>
wave::rgba<wave::varying<T, N>> given(const request& r) {
  return {given<T, N>(r, 0), given<T, N>(r, 1), given<T, N>(r, 2), given<T, N>(r, 3)};
}

template <class T, int N>
void report(request& r, const wave::varying<T, N>& value, int channel = 0) {
  value.store(reinterpret_cast<T*>(r.out[channel]));
}

template <class T, int N>
void report(request& r, const wave::rgba<wave::varying<T, N>>& value) {
  for (int channel = 0; channel < 4; ++channel) report(r, value[channel], channel);
}

template <class Naming, class T, int N>
subject make_subject(void (*call)(request&), action does, model::op op = {}) {
  constexpr wave::format known = format_of<Naming, N>;
  const char* only = known == wave::format::unknown ? "" : wave::describe(known).name;
  return {call, does, model::type_of<T>, N, op, only, Naming::bindless, Naming::one_row, Naming::run};
}

template <class Naming, int N, class T = wave::texel_lane_t<format_of<Naming, N>>>
subject loads() {
  const auto call = [](request& r) {
    report(r, wave::load<T>(Naming::template texel<N>(r), wave::mask<N>::from_bits(r.active)));
  };
  return make_subject<Naming, T, N>(call, action::load);
}

template <class Naming, int N, class T = wave::texel_lane_t<format_of<Naming, N>>>
subject stores() {
  const auto call = [](request& r) {
    wave::store(Naming::template texel<N>(r), given<T, N>(r), wave::mask<N>::from_bits(r.active));
  };
  return make_subject<Naming, T, N>(call, action::store);
}

template <class Naming, int N, class Op>
subject applies(Op, model::op op) {
  using T = wave::atomic_lane_t<format_of<Naming, N>>;
  const auto call = [](request& r) {
    const auto active = wave::mask<N>::from_bits(r.active);
    if constexpr (wave::describe(format_of<Naming, N>).channels == 1) {
      report(r, wave::atomic_apply(Op{}, Naming::template texel<N>(r), given<T, N>(r, 0), active));
    } else {
      report(r, wave::atomic_apply(Op{}, Naming::template texel<N>(r), given<T, N>(r), active));
    }
  };
  return make_subject<Naming, T, N>(call, action::atomic, op);
}

template <class Naming, int N>
subject compares_and_exchanges() {
  using T = wave::atomic_lane_t<format_of<Naming, N>>;
  const auto call = [](request& r) {
    report(r, wave::atomic_compare_exchange(Naming::template texel<N>(r), given<T, N>(r, 1),
                                            given<T, N>(r, 0), wave::mask<N>::from_bits(r.active))
                  .old);
  };
  return make_subject<Naming, T, N>(call, action::compare_exchange);
}

}  // namespace test::images
