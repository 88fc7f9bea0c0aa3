// The front door: what may be passed as lanes or as a mask, how it becomes a varying or mask<N>, and how the
// answer goes back in the caller's family of types. Every public function converts through here.
#if defined(WAVE_CORE_ARGUMENTS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_ARGUMENTS_HPP
#undef WAVE_CORE_ARGUMENTS_HPP
#else
#define WAVE_CORE_ARGUMENTS_HPP
#endif

#include <concepts>
#include <type_traits>

#include "wave/core/blend.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

enum class kind { other, scalar, lanes, mask };

/// Describes an argument type. Specialisations for lanes and masks add `import(a)`. Those for another
/// library's types add `wrap(varying or mask)` for each answer that the library has a type for.
template <class A>
struct argument {
  static constexpr kind is = lane_type<A> ? kind::scalar : kind::other;
  static constexpr int lanes = 0;  // 0: takes N from the other arguments
  using value_type = A;
  using family = void;  // the argument type whose `wrap` shapes the answer
};

template <class A, kind Kind, class T, int N>
struct argument_of {
  static constexpr kind is = Kind;
  static constexpr int lanes = N;
  using value_type = T;
  using family = std::conditional_t<N == 0, void, A>;
};

template <class T, int N>
struct argument<varying<T, N>> : argument_of<varying<T, N>, kind::lanes, T, N> {
  WAVE_INLINE static const varying<T, N>& import(const varying<T, N>& v) { return v; }
};

template <int N>
struct argument<mask<N>> : argument_of<mask<N>, kind::mask, bool, N> {
  WAVE_INLINE static const mask<N>& import(const mask<N>& m) { return m; }
};

template <int N>
struct argument<lane_bits<N>> : argument_of<void, kind::mask, bool, N> {
  WAVE_INLINE static mask<N> import(lane_bits<N> bits) { return bits; }
};

template <>
struct argument<all_lanes_t> : argument_of<void, kind::mask, bool, 0> {};

template <>
struct argument<bool> : argument_of<void, kind::mask, bool, 0> {};

template <class A>
using value_of = typename argument<A>::value_type;

}  // namespace detail

/// A varying, a Highway vector or an xsimd batch.
template <class V>
concept lanes_argument = detail::argument<V>::is == detail::kind::lanes;

/// Lanes, or a scalar that stands for the same value in every lane.
template <class V>
concept value_argument = lanes_argument<V> || lane_type<V>;

template <class V>
concept integer_argument = value_argument<V> && integer_lane<detail::value_of<V>>;

/// A mask<N>, a Highway mask, an xsimd batch_bool, all_lanes, or a bool that holds for every lane.
template <class M>
concept mask_argument = detail::argument<M>::is == detail::kind::mask;

namespace detail {

template <int Have, int Want>
WAVE_INLINE void require_same_lanes() {
  static_assert(Have == Want,
                "wave: the arguments have different numbers of lanes; give every ref, varying and mask of a "
                "call the same N");
}

// After a failed check these still return the promised type, so that the check is the only error.
template <class T, int N, value_argument V>
WAVE_INLINE varying<T, N> as_varying(const V& v) {
  if constexpr (lane_type<V>) {
    return varying<T, N>(v);
  } else if constexpr (argument<V>::lanes != N) {
    require_same_lanes<argument<V>::lanes, N>();
    return {};
  } else if constexpr (std::same_as<stored_t<value_of<V>>, stored_t<T>> &&
                       float_lane<value_of<V>> == float_lane<T>) {
    return reinterpret<T>(argument<V>::import(v));
  } else {
    static_assert(std::same_as<value_of<V>, T>,
                  "wave: the arguments have different lane types; use wave::convert<T> or wave::bit_cast<T>");
    return {};
  }
}

template <int N, mask_argument M>
WAVE_INLINE mask<N> as_mask(const M& m) {
  if constexpr (std::same_as<M, all_lanes_t>) {
    return mask<N>::full();
  } else if constexpr (std::same_as<M, bool>) {
    return mask<N>::from_bits(m ? all_bits<N> : 0);
  } else if constexpr (argument<M>::lanes != N) {
    require_same_lanes<argument<M>::lanes, N>();
    return {};
  } else {
    return argument<M>::import(m);
  }
}

/// The first argument that has lanes decides N, and the first that has a family decides the answer's.
template <class... A>
struct arguments {
  static constexpr int lanes = 0;
  using family = void;
};

template <class A, class... Rest>
struct arguments<A, Rest...> {
  static constexpr int lanes = argument<A>::lanes != 0 ? argument<A>::lanes : arguments<Rest...>::lanes;
  using family = std::conditional_t<std::is_void_v<typename argument<A>::family>,
                                    typename arguments<Rest...>::family, typename argument<A>::family>;
};

/// The lane type of the first argument that has lanes, or else of the first scalar.
template <class A, class... Rest>
struct common_value : std::type_identity<value_of<A>> {};

template <class A, class Next, class... Rest>
struct common_value<A, Next, Rest...>
    : common_value<std::conditional_t<!lanes_argument<A> && lanes_argument<Next>, Next, A>, Rest...> {};

template <class... A>
using common_value_t = typename common_value<A...>::type;

template <bool HasLanes>
WAVE_INLINE void require_lanes() {
  static_assert(HasLanes,
                "wave: no argument says how many lanes there are; pass a varying, or a mask such as "
                "wave::mask<N>::full()");
}

/// The conversions for one call with arguments A, listed with the data first.
template <class... A>
struct call {
  static constexpr bool has_lanes = arguments<A...>::lanes != 0;
  static constexpr int lanes = has_lanes ? arguments<A...>::lanes : native_lanes;

  template <class T, class V>
  WAVE_INLINE static varying<T, lanes> values_as(const V& v) {
    require_lanes<has_lanes>();
    return as_varying<T, lanes>(v);
  }

  template <class V>
  WAVE_INLINE static varying<value_of<V>, lanes> values(const V& v) {
    return values_as<value_of<V>>(v);
  }

  template <class M>
  WAVE_INLINE static mask<lanes> flags(const M& m) {
    require_lanes<has_lanes>();
    return as_mask<lanes>(m);
  }

  /// Keeps all_lanes as a type, so that unmasked calls spend nothing on masking.
  template <class M>
  WAVE_INLINE static std::conditional_t<std::same_as<M, all_lanes_t>, M, mask<lanes>> active(const M& m) {
    require_lanes<has_lanes>();
    if constexpr (std::same_as<M, all_lanes_t>) {
      return m;
    } else {
      return as_mask<lanes>(m);
    }
  }

  /// Stays a varying where the family has no type for it, such as 64-bit lanes that fill two registers.
  template <class Result>
  WAVE_INLINE static auto answer(const Result& result) {
    using family = argument<typename arguments<A...>::family>;
    if constexpr (requires { family::wrap(result); }) {
      return family::wrap(result);
    } else {
      return result;
    }
  }
};

// Highway 1.0.3 cannot name a mask's lane type or count, so both are recovered by matching.
template <class A>
struct highway_lane : std::type_identity<void> {};

template <template <class> class Register, class T>
struct highway_lane<Register<T>> : std::type_identity<T> {};

template <template <class, std::size_t> class Register, class T, std::size_t Lanes>
struct highway_lane<Register<T, Lanes>> : std::type_identity<T> {};

template <class A, template <class, int> class Register, int N = 1>
constexpr int highway_lanes() {
  using T = typename highway_lane<A>::type;
  if constexpr (!lane_type<T>) {
    return 0;
  } else if constexpr (N > 64 || N > static_cast<int>(HWY_LANES(T))) {
    return 0;
  } else if constexpr (std::same_as<A, Register<T, N>>) {
    return N;
  } else {
    return highway_lanes<A, Register, 2 * N>();
  }
}

template <class V>
concept highway_vector = highway_lanes<V, register_t>()
!= 0;

template <class M>
concept highway_mask = highway_lanes<M, register_mask_t>()
!= 0;

template <class U, int N>
concept fills_one_register = std::same_as<U, stored_t<U>> && register_count<U, N>
== 1;

template <class A>
concept has_own_lanes = (lanes_argument<A> || mask_argument<A>)&&argument<A>::lanes != 0;

template <class A, kind Kind, int N>
struct highway_argument : argument_of<A, Kind, typename highway_lane<A>::type, N> {
  template <fills_one_register<N> U>
  WAVE_INLINE static register_t<U, N> wrap(const varying<U, N>& v) {
    return v.registers[0];
  }

  WAVE_INLINE static auto wrap(const mask<N>& m) {
    return register_masks<typename highway_lane<A>::type>(m)(0);
  }
};

template <highway_vector V>
struct argument<V> : highway_argument<V, kind::lanes, highway_lanes<V, register_t>()> {
  WAVE_INLINE static auto import(const V& v) {
    return varying<typename argument::value_type, argument::lanes>(from_registers{}, v);
  }
};

template <highway_mask M>
struct argument<M> : highway_argument<M, kind::mask, highway_lanes<M, register_mask_t>()> {
  WAVE_INLINE static auto import(const M& m) {
    return gather_masks<typename argument::value_type, argument::lanes>([&](int) WAVE_LAMBDA { return m; });
  }
};

}  // namespace detail

/// A Highway vector or xsimd batch as a varying; a Highway mask or batch_bool as a mask.
template <detail::has_own_lanes Foreign>
WAVE_INLINE auto from(const Foreign& foreign) {
  return detail::argument<Foreign>::import(foreign);
}

/// The way back: to<xsimd::batch<float>>(v), to<hn::Mask<D>>(m).
template <lanes_argument Foreign, value_argument V>
WAVE_INLINE Foreign to(const V& v) {
  using call = detail::call<Foreign>;
  return call::answer(call::template values_as<detail::value_of<Foreign>>(v));
}

template <mask_argument Foreign, mask_argument M>
WAVE_INLINE Foreign to(const M& m) {
  using call = detail::call<Foreign>;
  return call::answer(call::flags(m));
}

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
