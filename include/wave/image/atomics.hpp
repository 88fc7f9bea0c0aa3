// Atomics on every channel of rg16f and rgba16f. Those on one-channel formats need nothing of their own: a
// texel is a ref like any other.
#if defined(WAVE_IMAGE_ATOMICS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_ATOMICS_HPP
#undef WAVE_IMAGE_ATOMICS_HPP
#else
#define WAVE_IMAGE_ATOMICS_HPP
#endif

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "wave/atomic/atomics.hpp"
#include "wave/image/addressing.hpp"
#include "wave/image/channels.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {
namespace detail {

template <class Ref>
concept half_vector_ref = describe(Ref::known_format)
.atomics&& describe(Ref::known_format).channels > 1;

template <class Ref, class M>
using braced_halves = braced_channels<half, call<Ref, M>::lanes, describe(Ref::known_format).channels>;

/// An op on each half in a word, so that the engine updates a whole texel at once.
template <class Op>
struct on_each_half {
  template <class Word>
  WAVE_INLINE Word operator()(Word old, Word operand) const {
    using halves = varying<half, sizeof(Word) / sizeof(half)>;
    combine(Op{}, halves::load(reinterpret_cast<const half*>(&old)),
            halves::load(reinterpret_cast<const half*>(&operand)))
        .store(reinterpret_cast<half*>(&old));
    return old;
  }
};

template <class Word, int N>
WAVE_INLINE varying<Word, N> half_to_word(const varying<half, N>& v, int channel) {
  return resize<Word>(reinterpret<std::uint16_t>(v)) << (16 * channel);
}

template <class Word, int N>
WAVE_INLINE varying<half, N> half_in_word(const varying<Word, N>& word, int channel) {
  return reinterpret<half>(resize<std::uint16_t>(word >> (16 * channel)));
}

/// For texels that are aligned only to their channels. Goes lane by lane, so that ordering still holds.
template <class Op, class Word, class Cells, int N>
WAVE_OUTLINE void update_halves_apart(const Cells& cells, lane_array<Word, N>& words,
                                      std::memory_order order) {
  using one_cell = detail::cells<std::uint32_t, 1, sizeof(half), layout::uniform>;
  const lane_array<std::uint32_t, N> index(cells.index);
  for (const int lane : lanes_in{cells.on}) {
    for (std::size_t c = 0; c < sizeof(Word) / sizeof(half); ++c) {
      half* channel = reinterpret_cast<half*>(&words.at[lane]) + c;
      const one_cell cell{{}, mask<1>::full(), 1, cells.address(index.at[lane]) + c * sizeof(half), false};
      update_cells<scope::device>(Op{}, cell, varying<half, 1>::load(channel), order).store(channel);
    }
  }
}

template <class Op, class Ref, int N, class M>
WAVE_INLINE rgba<varying<half, N>> update_halves(const Ref& ref, const rgba<varying<half, N>>& value,
                                                 const M& active, std::memory_order order) {
  constexpr int channels = describe(Ref::known_format).channels;
  using word = unsigned_sized<describe(Ref::known_format).bytes>;
  varying<word, N> operand;
  for_each_register<channels>([&](int c)
                                  WAVE_LAMBDA { operand = operand | half_to_word<word>(value[c], c); });

  const auto each = [&](const auto& cells) WAVE_LAMBDA {
    const auto low_address = cells.index * 2 + static_cast<std::uint32_t>(cells.base);
    if (HWY_UNLIKELY(any_lane(cells.on_mask & ((low_address & std::uint32_t{sizeof(word) - 1}) != 0)))) {
      lane_array<word, N> words(keep(cells.on_mask, operand));
      update_halves_apart<Op>(detail::cells(cells), words, order);
      return words.load();
    }
    if constexpr (std::same_as<Op, op::exchange_t>) {
      return update_cells<scope::device>(Op{}, cells, operand, order);
    } else {
      return update_cells<scope::device>(on_each_half<Op>{}, cells, operand, order);
    }
  };
  const auto old = visit_texels<sizeof(half), only(Ref::known_format), N>(ref, 0, active, each);
  rgba<varying<half, N>> result;
  for_each_register<channels>([&](int c) WAVE_LAMBDA { result[c] = half_in_word(old, c); });
  return result;
}

}  // namespace detail

/// Applies add, min, max or exchange to each channel, and returns the old ones as an rgba of halves, with 0
/// for those that rg16f lacks. Each channel is atomic; the texel as a whole need not be.
template <class Op, class... Part, mask_argument M = all_lanes_t,
          detail::channels_argument V = detail::braced_halves<texel_ref<Part...>, M>>
requires detail::half_vector_ref<texel_ref<Part...>> WAVE_INLINE auto atomic_apply(
    const Op&, const texel_ref<Part...>& target, const V& v, const M& active = {},
    std::memory_order order = std::memory_order_relaxed) {
  using ref_type = texel_ref<Part...>;
  constexpr bool allowed = detail::one_of<Op, op::add_t, op::min_t, op::max_t, op::exchange_t>;
  static_assert(allowed,
                "wave: rg16f and rgba16f take add, min, max and exchange with a value for each channel; for "
                "one channel, use texel(...).channel(c)");
  detail::require_access<ref_type, true>();
  return detail::with_channels(v, [&]<class... C>(const C&... channel) WAVE_LAMBDA {
    using call = detail::call<C..., ref_type, M>;
    constexpr int needed = describe(ref_type::known_format).channels;
    return detail::answer_channels<call>(detail::update_halves<std::conditional_t<allowed, Op, op::add_t>>(
        target, detail::fill_channels<half, call::lanes, needed>(channel...), call::active(active), order));
  });
}

#define WAVE_HALF_VECTOR_ATOMIC(NAME, OP)                                               \
  template <class... Part, mask_argument M = all_lanes_t,                               \
            detail::channels_argument V = detail::braced_halves<texel_ref<Part...>, M>> \
  requires detail::half_vector_ref<texel_ref<Part...>> WAVE_INLINE auto NAME(           \
      const texel_ref<Part...>& target, const V& v, const M& active = {},               \
      std::memory_order order = std::memory_order_relaxed) {                            \
    return atomic_apply(OP, target, v, active, order);                                  \
  }

WAVE_HALF_VECTOR_ATOMIC(atomic_add, op::add)
WAVE_HALF_VECTOR_ATOMIC(atomic_min, op::min)
WAVE_HALF_VECTOR_ATOMIC(atomic_max, op::max)
WAVE_HALF_VECTOR_ATOMIC(atomic_exchange, op::exchange)

#undef WAVE_HALF_VECTOR_ATOMIC

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
