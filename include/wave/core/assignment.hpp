// Compound and masked assignment.
#if defined(WAVE_CORE_ASSIGNMENT_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_CORE_ASSIGNMENT_HPP
#undef WAVE_CORE_ASSIGNMENT_HPP
#else
#define WAVE_CORE_ASSIGNMENT_HPP
#endif

#include "wave/core/division.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

/// What where(m, x) returns: assigning to it changes only the lanes of x that are in m.
template <lane_type T, int N>
class [[nodiscard]] masked_lanes {
 public:
  WAVE_INLINE masked_lanes(const mask<N>& chosen, varying<T, N>& target) : chosen_(chosen), target_(target) {}

  template <value_argument V>
  WAVE_INLINE void operator=(const V& v) const {
    target_ = detail::blend(chosen_, detail::as_varying<T, N>(v), target_);
  }

  /// The whole of x.
  WAVE_INLINE const varying<T, N>& value() const { return target_; }

 private:
  mask<N> chosen_;
  varying<T, N>& target_;
};

/// A shader's `if (m) x = y;` is `where(m, x) = y;`. Every compound assignment works too.
template <mask_argument M, class T, int N>
WAVE_INLINE masked_lanes<T, N> where(const M& m, varying<T, N>& x) {
  return {detail::as_mask<N>(m), x};
}

namespace detail {

template <class A>
concept varying_or_mask = is_varying<A> || is_mask<A>;

}  // namespace detail

#define WAVE_COMPOUND_ASSIGNMENT(OP)                                         \
  template <detail::varying_or_mask A, class B>                              \
  WAVE_INLINE A& operator OP##=(A& a, const B& b) {                          \
    return a = a OP b;                                                       \
  }                                                                          \
  template <class T, int N, value_argument V>                                \
  WAVE_INLINE void operator OP##=(const masked_lanes<T, N>& a, const V& b) { \
    a = a.value() OP b;                                                      \
  }

WAVE_COMPOUND_ASSIGNMENT(+)
WAVE_COMPOUND_ASSIGNMENT(-)
WAVE_COMPOUND_ASSIGNMENT(*)
WAVE_COMPOUND_ASSIGNMENT(/)
WAVE_COMPOUND_ASSIGNMENT(%)
WAVE_COMPOUND_ASSIGNMENT(&)
WAVE_COMPOUND_ASSIGNMENT(|)
WAVE_COMPOUND_ASSIGNMENT(^)
WAVE_COMPOUND_ASSIGNMENT(<<)
WAVE_COMPOUND_ASSIGNMENT(>>)

#undef WAVE_COMPOUND_ASSIGNMENT

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
