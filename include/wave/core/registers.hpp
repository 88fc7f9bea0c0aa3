// How N lanes map onto Highway registers, and the register-level operations that Highway 1.0.3 lacks.
#if defined(WAVE_CORE_REGISTERS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_REGISTERS_HPP
#undef WAVE_CORE_REGISTERS_HPP
#else
#define WAVE_CORE_REGISTERS_HPP
#endif

#include <cstdint>
#include <type_traits>
#include <utility>

#include "wave/arch/isa.hpp"
#include "wave/core/lane_bits.hpp"
#include "wave/core/lane_types.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Highway's portable target on older GCC has one lane per register. There, loops replace unrolled code.
inline constexpr bool one_lane_target = HWY_TARGET == HWY_SCALAR;

template <class T, int N>
inline constexpr int register_lanes = HWY_MIN(N, static_cast<int>(HWY_LANES(T)));

template <class T, int N>
inline constexpr int register_count = N / register_lanes<T, N>;

template <class T, int N>
using tag = hn::CappedTag<stored_t<T>, static_cast<std::size_t>(register_lanes<T, N>)>;

template <class T, int N>
using register_t = hn::Vec<tag<T, N>>;

template <class T, int N>
using register_mask_t = hn::Mask<tag<T, N>>;

struct from_registers {};

template <class Out, class F, int... R>
WAVE_INLINE Out build(const F& make, std::integer_sequence<int, R...>) {
  return Out(from_registers{}, make(R)...);
}

/// The varying or mask whose register r is make(r).
template <class Out, class F>
WAVE_INLINE Out build(const F& make) {
  if constexpr (one_lane_target) {
    Out out(from_registers{});
    for (int r = 0; r < Out::register_count; ++r) out.registers[r] = make(r);
    return out;
  } else {
    return build<Out>(make, std::make_integer_sequence<int, Out::register_count>{});
  }
}

template <class F, int... R>
WAVE_INLINE void unrolled(const F& visit, std::integer_sequence<int, R...>) {
  (visit(R), ...);
}

/// Calls visit(0) to visit(Count - 1). Unrolling in the source lets the compiler keep each register apart.
template <int Count, class F>
WAVE_INLINE void for_each_register(const F& visit) {
  if constexpr (one_lane_target) {
    for (int r = 0; r < Count; ++r) visit(r);
  } else {
    unrolled(visit, std::make_integer_sequence<int, Count>{});
  }
}

#ifndef WAVE_COPY_BY_REGISTER
#ifdef __clang__
#define WAVE_COPY_BY_REGISTER(TYPE)
#else
/// GCC copies a struct in 16-byte pieces, and a load of a wider register then waits for them to reach the
/// cache: 40 ns for one atomic's arguments. Not forced inline, so that code with no target can copy too.
#define WAVE_COPY_BY_REGISTER(TYPE)                                                                     \
  TYPE(const TYPE&) = default;                                                                          \
  TYPE& operator=(const TYPE&) = default;                                                               \
  TYPE(const TYPE& other) requires(detail::is_copied_in_pieces<decltype(registers)>) { *this = other; } \
  TYPE& operator=(const TYPE& other) requires(detail::is_copied_in_pieces<decltype(registers)>) {       \
    _Pragma("GCC unroll 16") for (int r = 0; r < register_count; ++r) registers[r].raw =                \
        other.registers[r].raw;                                                                         \
    return *this;                                                                                       \
  }
#endif
#endif

template <class Registers>
inline constexpr bool is_copied_in_pieces = std::extent_v<Registers> > 1 &&
                                            sizeof(std::remove_extent_t<Registers>) > 16;

template <class T, std::size_t Bytes>
struct compiler_vector {
  typedef T type __attribute__((vector_size(Bytes)));  // GCC needs typedef
  typedef T anywhere __attribute__((vector_size(Bytes), aligned(1), may_alias));
};

/// False on the portable targets, whose registers are scalars or arrays.
inline constexpr bool vector_registers = HWY_TARGET < HWY_EMU128;

/// The register as a compiler vector of T, for the operators that Highway has for only some lane types.
template <class T, class V>
WAVE_INLINE auto to_builtin(V v) {
  return __builtin_bit_cast(typename compiler_vector<stored_t<T>, sizeof(V)>::type, v.raw);
}

template <class V, class Builtin>
WAVE_INLINE V from_builtin(Builtin lanes) {
  if constexpr (vector_registers && sizeof(V) == sizeof lanes) {
    return V{__builtin_bit_cast(decltype(V::raw), lanes)};
  } else {
    V v;
    __builtin_memcpy(&v.raw, &lanes, sizeof lanes);
    return v;
  }
}

template <class D>
WAVE_INLINE std::uint64_t bits_of(D d, hn::Mask<D> m) {
  std::uint8_t bytes[8];
  hn::StoreMaskBits(d, m, bytes);
  unsigned_sized<(hn::MaxLanes(D{}) + 7) / 8> bits = 0;
  __builtin_memcpy(&bits, bytes, sizeof bits);
  return bits;
}

template <class D>
WAVE_INLINE hn::Mask<D> mask_of(D d, std::uint64_t bits) {
  std::uint8_t bytes[8];
  __builtin_memcpy(bytes, &bits, sizeof bits);
  return hn::LoadMaskBits(d, bytes);
}

/// Memory may hold halves, bytes or another type of the same size. A whole register does not go through
/// memcpy, which GCC splits into 16-byte moves: the next load of the register would then wait for them to
/// reach the cache.
template <class D>
WAVE_INLINE hn::Vec<D> load_register(D d, const void* from) {
  using T = hn::TFromD<D>;
  if constexpr (vector_registers && sizeof(hn::Vec<D>) == hn::MaxLanes(D{}) * sizeof(T)) {
    using vector = compiler_vector<T, sizeof(hn::Vec<D>)>;
    return from_builtin<hn::Vec<D>, typename vector::type>(
        *static_cast<const typename vector::anywhere*>(from));
  } else {
    T lanes[hn::MaxLanes(D{})];
    __builtin_memcpy(lanes, from, sizeof lanes);
    return hn::LoadU(d, lanes);
  }
}

template <class D>
WAVE_INLINE void store_register(D d, hn::Vec<D> v, void* to) {
  using T = hn::TFromD<D>;
  if constexpr (vector_registers && sizeof v == hn::MaxLanes(D{}) * sizeof(T)) {
    *static_cast<typename compiler_vector<T, sizeof v>::anywhere*>(to) = to_builtin<T>(v);
  } else {
    T lanes[hn::MaxLanes(D{})];
    hn::StoreU(v, d, lanes);
    __builtin_memcpy(to, lanes, sizeof lanes);
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
