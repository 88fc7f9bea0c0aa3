// Times a call of calls.hpp on waves that lie in the first-level cache. Both sides read the same arrays and
// write the same array, so where the compiler vectorises the loop, stores bound them both.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <type_traits>
#include <utility>
#include <wave/wave.hpp>

#include "../harness/suite.hpp"

namespace bench::lanes {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

inline constexpr int total_lanes = 1024;
inline constexpr int repeats = 64;

/// One wave's inputs.
template <class T, int N, bool Masked>
struct arrays {
  using lane = T;
  static constexpr u32 n = N;
  static constexpr bool masked = Masked;

  const T* v;
  const u32* index;   ///< below N
  const u32* vote;    ///< 0 or 1
  const u32* enable;  ///< 0 or 1, with 1 three times in four
  const u64* groups;  ///< a partition into four
  u32 scalar;         ///< below N
  u32 pattern;        ///< 15 bits

  bool on(std::size_t i) const { return !Masked || enable[i] != 0; }
};

template <class T>
struct alignas(64) storage {
  T v[total_lanes];
  u32 index[total_lanes];
  u32 vote[total_lanes];
  u32 enable[total_lanes];
  u64 groups[total_lanes];
  u32 scalar[total_lanes];
  u32 pattern[total_lanes];
  u8 padding[2048];  // Loads wait for stores whose address differs by a multiple of 4096.
  std::array<std::byte, total_lanes * sizeof(u64)> out;

  /// Small whole numbers, so that floats sum exactly in any order, and values repeat.
  explicit storage(u32 n) : groups{}, out{} {
    std::mt19937 random{1};
    const auto below = [&](u32 bound) { return static_cast<u32>(random() % bound); };
    for (u32 i = 0; i < total_lanes; ++i) {
      const u32 value = 1 + below(n / 2 + 1);
      v[i] = static_cast<T>(value);
      index[i] = below(n);
      vote[i] = below(2);
      enable[i] = below(4) != 0;
      scalar[i] = below(n);
      pattern[i] = below(1 << 15) & (31 | (n - 1) % 32 * 0x420);
    }
    for (u32 i = 0; i < total_lanes; ++i) {
      for (u32 peer = 0; peer < n; ++peer)
        groups[i] |= u64{index[i / n * n + peer] % 4 == index[i] % 4} << peer;
    }
  }
};

/// How wave's side loads and stores: with its own types here, and with other libraries' in lanes_doors.cpp.
struct own_types {
  static constexpr const char* name = "";

  template <int N, class T>
  WAVE_INLINE static auto load(const T* from) {
    return wave::varying<T, N>::load(from);
  }

  template <int N>
  WAVE_INLINE static auto load_mask(const u32* from) {
    return load<N>(from) == 1;
  }

  template <class T, int N>
  WAVE_INLINE static void store(const wave::varying<T, N>& v, T* to) {
    v.store(to);
  }
};

template <class Door, class Arrays>
struct operands : Arrays {
  WAVE_INLINE auto values() const { return Door::template load<Arrays::n>(this->v); }
  WAVE_INLINE auto lanes() const { return Door::template load<Arrays::n>(this->index); }
  WAVE_INLINE auto votes() const { return Door::template load_mask<Arrays::n>(this->vote); }
  WAVE_INLINE auto enabled() const { return Door::template load_mask<Arrays::n>(this->enable); }
  WAVE_INLINE auto partition() const { return own_types::load<Arrays::n>(this->groups); }

  WAVE_INLINE auto active() const {
    if constexpr (Arrays::masked) {
      return enabled();
    } else {
      return wave::all_lanes;
    }
  }
};

template <class Door, class Result, class Out>
WAVE_INLINE void write(const Result& result, Out* out) {
  if constexpr (wave::mask_argument<Result> && std::is_class_v<Result>) {
    Door::store(wave::select(result, u32{1}, u32{0}), out);
  } else if constexpr (std::is_class_v<Result>) {
    Door::store(result, out);
  } else {
    *out = result;
  }
}

/// Door is void for the loop.
template <class Call, class Arrays, class Door, class T, class Out>
WAVE_INLINE void one_wave(const storage<T>* in, std::size_t k, Out* out) {
  const std::size_t i = k * Arrays::n;
  const Arrays x{in->v + i,      in->index + i, in->vote + i,  in->enable + i,
                 in->groups + i, in->scalar[k], in->pattern[k]};
  if constexpr (std::is_void_v<Door>) {
    Call::loop(x, out + i);
  } else {
    write<Door>(Call::run(operands<Door, Arrays>{x}), out + i);
  }
  asm volatile("" ::: "memory");  // a shader sees one wave at a time
}

/// Small waves go four at a time: around a few instructions, the loop's own branch would set the pace.
template <class Call, class Arrays, class Door, class T>
void each_wave(const storage<T>* __restrict in, void* __restrict results) {
  auto* const out = static_cast<typename Call::template result<T>*>(results);
  constexpr std::size_t together = Arrays::n <= 16 ? 4 : 1;
  HWY_UNROLL(1)
  for (std::size_t k = 0; k < total_lanes / Arrays::n; k += together) {
    HWY_UNROLL(4)
    for (std::size_t next = 0; next < together; ++next) one_wave<Call, Arrays, Door>(in, k + next, out);
  }
}

template <class T>
using pass = void (*)(const storage<T>*, void*);

template <class T>
std::string type_name() {
  return (std::is_floating_point_v<T> ? "f" : "u") + std::to_string(8 * sizeof(T));
}

/// "No slower than the loop", with room for the noise between two runs of the same instructions.
inline constexpr double keeps_up = 0.95;
inline constexpr double narrow_keeps_up = 0.7;

template <class T>
[[gnu::noinline]] void add_case(suite& cases, const char* call, const char* door, u32 n, bool masked,
                                pass<T> with_wave, pass<T> with_loop) {
  const std::string name =
      call + ("/" + type_name<T>()) + "/N=" + std::to_string(n) + (masked ? "/masked" : "") + door;
  cases.push_back({{.name = name, .goal = sizeof(T) < 4 ? narrow_keeps_up : keeps_up}, [=] {
                     const auto data = std::make_shared<storage<T>>(n);
                     const auto repeated = [data](pass<T> once) {
                       return [=] {
                         for (int i = 0; i < repeats; ++i) once(data.get(), data->out.data());
                       };
                     };
                     return trial{.lanes = std::size_t{total_lanes} * repeats,
                                  .wave = repeated(with_wave),
                                  .baseline = repeated(with_loop),
                                  .result = [data] { return digest(std::exchange(data->out, {})); }};
                   }});
}

template <class T, int N, bool Masked = false, class Door = own_types>
struct shape {
  template <class Call>
  static void add(suite& cases) {
    if constexpr (Call::template applies<T, Masked>) {
      using lane = typename Call::template lane<T>;
      using in = arrays<lane, N, Masked>;
      add_case<lane>(cases, Call::name, Door::name, N, Masked, each_wave<Call, in, Door>,
                     each_wave<Call, in, void>);
    }
  }
};

template <class... Item>
struct list {};

template <class Call, class... Shape>
void add_call(suite& cases) {
  (Shape::template add<Call>(cases), ...);
}

/// Every call on every shape that it applies to.
template <class... Shape, class... Call>
void add_all(suite& cases, list<Call...>) {
  (add_call<Call, Shape...>(cases), ...);
}

}  // namespace bench::lanes
