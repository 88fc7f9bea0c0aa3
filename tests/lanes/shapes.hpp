// check<Shape, Call...>() tests calls on one lane type and N. A Shape holds a call's operands, and turns its
// result into the model's lanes. A Call (calls.hpp) pairs a use of wave with the model's answer.
#pragma once

#include <cstdint>
#include <type_traits>
#include <wave/wave.hpp>

#include "lanes/trials.hpp"
#include "support/harness.hpp"

namespace test {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using wave::half;

/// The model's lanes as an array of T.
template <class T, int N>
struct elements {
  T at[static_cast<std::size_t>(N)];

  template <class Lanes>
  explicit elements(const Lanes& lanes) {
    narrow(lanes.data(), N, sizeof(T), at);
  }
};

template <class T, int N>
[[gnu::noinline]] wave::varying<T, N> to_varying(const elements<T, N>& lanes) {
  return wave::varying<T, N>::load(lanes.at);
}

template <int N>
[[gnu::noinline]] wave::mask<N> to_mask(u64 bits) {
  return wave::mask<N>::from_bits(bits);
}

template <class T, int N>
[[gnu::noinline]] model::lanes to_model(const wave::varying<T, N>& v) {
  return widen(v.to_array().data(), N, sizeof(T));
}

template <int N>
[[gnu::noinline]] model::lanes to_model(const wave::mask<N>& m) {
  return {m.bits()};
}

template <class T>
concept scalar_result = wave::lane_type<T> || std::is_same_v<T, bool>;

template <scalar_result T>
model::lanes to_model(T scalar) {
  return widen(&scalar, 1, sizeof scalar);
}

inline model::lanes to_model(const model::lanes& lanes) { return lanes; }

/// What every shape has, whichever library its vectors come from.
template <class T, int N, class Index, bool Masked>
struct basic_shape {
  using lane = T;
  using index_lane = Index;
  static constexpr int n = N;
  static constexpr bool has_mask = Masked;

  const model::inputs& in;
  wave::varying<u64, N> groups() const { return to_varying(elements<u64, N>(in.groups)); }
  wave::varying<u64, N> words() const { return to_varying(elements<u64, N>(in.words)); }
};

/// wave's own types, with a mask.
template <class T, int N, class Index = u32>
struct masked : basic_shape<T, N, Index, true> {
  wave::varying<T, N> v = to_varying(elements<T, N>(this->in.v));
  wave::varying<T, N> other = to_varying(elements<T, N>(this->in.other));
  wave::varying<Index, N> index = to_varying(elements<Index, N>(this->in.index));
  wave::mask<N> flags = to_mask<N>(this->in.flags);
  wave::mask<N> active = to_mask<N>(this->in.active);

  [[gnu::noinline]] explicit masked(const model::inputs& inputs) : masked::basic_shape{inputs} {}
  static model::lanes record(const auto& result) { return to_model(result); }
};

/// The same without a mask, which takes other paths.
template <class T, int N, class Index = u32>
struct unmasked : masked<T, N, Index> {
  using masked<T, N, Index>::masked;
  static constexpr bool has_mask = false;
  static constexpr wave::all_lanes_t active{};
};

template <class Shape, class Call>
model::lanes run_call(const model::inputs& in) {
  return Shape::record(Call::run(Shape(in)));
}

template <class Shape, class Call>
void check_call() {
  run_trials({__PRETTY_FUNCTION__, model::type_of<typename Shape::lane>,
              model::type_of<typename Shape::index_lane>, Shape::n, Shape::has_mask, run_call<Shape, Call>,
              Call::expected});
}

template <class Shape, class... Call>
void check() {
  (check_call<Shape, Call>(), ...);
}

}  // namespace test
