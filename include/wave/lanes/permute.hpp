// Moves lanes by a rule known at compile time. A Rule has `static constexpr int at(int lane)`, which gives
// the lane to read; one that does not exist gives 0.
#if defined(WAVE_LANES_PERMUTE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_LANES_PERMUTE_HPP
#undef WAVE_LANES_PERMUTE_HPP
#else
#define WAVE_LANES_PERMUTE_HPP
#endif

#include <cstdint>
#include <utility>

#include "wave/core/operators.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <int By>
struct xor_rule {
  static constexpr int at(int lane) { return lane ^ By; }
};

/// The lane before, within aligned runs of C.
template <int C>
struct previous_rule {
  static constexpr int at(int lane) { return lane % C == 0 ? -1 : lane - 1; }
};

/// Where the lanes of one result register come from: at most two source registers.
struct register_sources {
  int first = -1;
  int second = -1;
  std::uint64_t filled = 0;  // lanes that have a source
  bool in_block = true;      // none leaves its 16 bytes
  int index[64] = {};        // into first and then second, each `physical` lanes long
};

template <class Rule, class T, int N, int R>
inline constexpr register_sources sources_of = [] {
  constexpr int lanes = register_lanes<T, N>;
  constexpr int physical = sizeof(register_t<T, N>) / sizeof(T);
  constexpr int block = 16 / sizeof(T);
  register_sources s;
  for (int lane = 0; lane < physical; ++lane) {
    const int source = lane < lanes ? Rule::at(R * lanes + lane) : -1;
    s.index[lane] = lane;
    if (source < 0 || source >= N) continue;
    if (s.first < 0) s.first = source / lanes;
    if (source / lanes != s.first) s.second = source / lanes;
    s.filled |= std::uint64_t{1} << lane;
    s.in_block = s.in_block && source % lanes / block == lane / block;
    s.index[lane] = source % lanes + (source / lanes == s.first ? 0 : physical);
  }
  return s;
}();

/// The same move as a byte lookup, where a set top bit gives 0.
template <class Rule, class T, int N, int R>
struct byte_rule {
  static constexpr int at(int byte) {
    constexpr int size = sizeof(T);
    const register_sources& s = sources_of<Rule, T, N, R>;
    return (s.filled >> (byte / size) & 1) != 0 ? (s.index[byte / size] * size + byte % size) % 16 : 0x80;
  }
};

template <class Rule, int R, class T, int N, int... Lane>
WAVE_INLINE register_t<T, N> permute_register(const varying<T, N>& v, std::integer_sequence<int, Lane...>) {
  constexpr tag<T, N> d;
  constexpr const register_sources& s = sources_of<Rule, T, N, R>;
  constexpr bool all_filled = s.filled == all_bits<register_lanes<T, N>>;
  if constexpr (s.filled == 0) {
    return hn::Zero(d);
  } else if constexpr (!all_filled && s.in_block && s.second < 0) {
    constexpr int bytes = register_lanes<T, N> * static_cast<int>(sizeof(T));
    const auto table = hn::BitCast(tag<std::uint8_t, bytes>{}, v.registers[s.first]);
    const auto index = constant<std::uint8_t, bytes, byte_rule<Rule, T, N, R>>();
    return hn::BitCast(d, hn::TableLookupBytesOr0(table, index.registers[0]));
  } else {
    const auto first = to_builtin<T>(v.registers[s.first]);
    const auto second = to_builtin<T>(v.registers[s.second < 0 ? s.first : s.second]);
    const auto moved =
        from_builtin<register_t<T, N>>(__builtin_shufflevector(first, second, s.index[Lane]...));
    return all_filled ? moved : hn::IfThenElseZero(mask_of(d, s.filled), moved);
  }
}

template <class Rule, class T, int N, int... R>
WAVE_INLINE varying<T, N> permute(const varying<T, N>& v, std::integer_sequence<int, R...>) {
  using lanes = std::make_integer_sequence<int, sizeof(register_t<T, N>) / sizeof(T)>;
  return varying<T, N>(from_registers{}, permute_register<Rule, R>(v, lanes{})...);
}

/// Lane i gets v[Rule::at(i)]. The rule must fill each register from at most two.
template <class Rule, class T, int N>
WAVE_INLINE varying<T, N> permute(const varying<T, N>& v) {
  if constexpr (one_lane_target) {
    return build<varying<T, N>>([&](int lane) WAVE_LAMBDA {
      const int source = Rule::at(lane);
      return is_lane<N>(source) ? v.registers[source] : hn::Zero(tag<T, N>{});
    });
  } else {
    return permute<Rule>(v, std::make_integer_sequence<int, register_count<T, N>>{});
  }
}

/// The lanes for which the rule names a source.
template <class Rule, int N>
inline constexpr std::uint64_t lanes_with_source = [] {
  std::uint64_t bits = 0;
  for (int lane = 0; lane < N; ++lane) bits |= std::uint64_t{is_lane<N>(Rule::at(lane))} << lane;
  return bits;
}();

/// `yes` in a constant set of lanes and `no` elsewhere.
template <std::uint64_t Lanes, class T, int N>
WAVE_INLINE varying<T, N> blend_lanes(const varying<T, N>& yes, const varying<T, N>& no) {
  return build<varying<T, N>>([&](int r) WAVE_LAMBDA {
    const std::uint64_t bits = Lanes >> (r * register_lanes<T, N>)&all_bits<register_lanes<T, N>>;
    return bits == 0 ? no.registers[r]
                     : hn::IfThenElse(mask_of(tag<T, N>{}, bits), yes.registers[r], no.registers[r]);
  });
}

/// The body of every public constant shuffle: inactive lanes read as 0 and get 0.
template <class Rule, class V, class M>
WAVE_INLINE auto permute_active(const V& v, const M& active) {
  using call = call<V, M>;
  const auto on = call::active(active);
  return call::answer(keep(on, permute<Rule>(keep(on, call::values(v)))));
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
