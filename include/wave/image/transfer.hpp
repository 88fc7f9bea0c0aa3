// Moves texels between an image and a place where they lie side by side in lane order, as the codecs want
// them. A row needs no move, and the two texels in each row of a quad move together.
#if defined(WAVE_IMAGE_TRANSFER_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_TRANSFER_HPP
#undef WAVE_IMAGE_TRANSFER_HPP
#else
#define WAVE_IMAGE_TRANSFER_HPP
#endif

#include <cstddef>
#include <cstdint>

#include "wave/image/addressing.hpp"
#include "wave/image/any_codec.hpp"
#include "wave/memory/access.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

inline constexpr std::size_t largest_texel = 16;

/// Room for a wave of the format's texels, or of any format's.
template <format F, int N>
struct staged_texels {
  alignas(word_lanes<N>) std::byte at[(F == format::unknown ? largest_texel : describe(F).bytes) * N];
};

/// Whether every lane is on and names the texel after that of the lane before. If so, `start` is lane 0's.
template <int N, class Ref, class M>
WAVE_INLINE bool find_row(const image_descriptor& image, const Ref& ref, const M& active, std::byte*& start) {
  if constexpr (N > 1 && is_uniform<decltype(Ref::x)>) {
    return false;
  } else {
    word_lanes<N> stray;
    std::uint32_t column = 0;
    if constexpr (is_run<decltype(Ref::x)>) {
      require_same_lanes<decltype(Ref::x)::lanes, N>();
      column = ref.x.first;
    } else {
      const auto x = coordinate_lanes<N>(ref.x);
      column = first_lane(x);
      stray = (x - lane_id<N>()) ^ column;
    }
    bool inside = std::uint64_t{column} + N <= image.size[0];
    std::uintptr_t address = image.base + column * texel_bytes<Ref>(image);
    for_each_outer_axis(image, ref, [&]<class C>(int axis, const C& coordinate) WAVE_LAMBDA {
      std::uint32_t shared = 0;
      if constexpr (integer_lane<C>) {
        shared = narrowed(coordinate);
      } else {
        const auto along = coordinate_lanes<N>(coordinate);
        shared = first_lane(along);
        stray = stray | (along ^ shared);
      }
      inside = inside && shared < image.size[axis];
      address += shared * image.pitch[axis];
    });
    start = reinterpret_cast<std::byte*>(address);
    return all_zero(stray) && inside && active_bits<N>(active) == all_bits<N>;
  }
}

/// Each lane's offset in bytes from `base`.
struct texel_offsets {
  std::uintptr_t base;
  const std::uint32_t* offset;
  std::uint64_t on;

  WAVE_INLINE texel_offsets from(std::size_t lane) const { return {base, offset + lane, on >> lane}; }

  /// Lanes that are off get `spare`, which is quicker than a branch for each.
  WAVE_INLINE std::uintptr_t address_or(int lane, const void* spare) const {
    const std::uintptr_t keep = 0 - static_cast<std::uintptr_t>(on >> lane & 1);
    return ((base + offset[lane]) & keep) | (reinterpret_cast<std::uintptr_t>(spare) & ~keep);
  }

  /// Whether each odd lane's texel follows that of the lane before.
  template <std::size_t Bytes, int N>
  WAVE_INLINE bool in_pairs() const {
    const auto pairs = varying<std::uint64_t, N / 2>::load(reinterpret_cast<const std::uint64_t*>(offset));
    return !any_lane((pairs >> 32) - (pairs & UINT32_MAX) != Bytes);
  }

  template <int N>
  WAVE_INLINE cells<std::uint32_t, N, 1> as_cells() const {
    return {word_lanes<N>::load(offset), mask<N>::from_bits(on), on & all_bits<N>, base, false};
  }
};

/// Copies Count pieces of Bytes each from address(i). They are put together in registers, because a vector
/// load of several small stores would stall.
template <std::size_t Bytes, int Count, class F>
WAVE_INLINE void gather_pieces(const F& address, std::byte* to) {
  using U = unsigned_sized<HWY_MIN(Bytes, 8)>;
  constexpr int each = Bytes / sizeof(U);
  join<U, Count * each, each>([&](int first) WAVE_LAMBDA {
    return varying<U, each>::load(reinterpret_cast<const U*>(address(first / each)));
  }).store(reinterpret_cast<U*>(to));
}

template <std::size_t Bytes, int Count, class F>
WAVE_INLINE void scatter_pieces(const std::byte* from, const F& address) {
  for_each_register<Count>([&](int i) WAVE_LAMBDA {
    __builtin_memcpy(reinterpret_cast<void*>(address(i)), from + static_cast<std::size_t>(i) * Bytes, Bytes);
  });
}

inline constexpr std::uint64_t zero_texel[largest_texel / 8] = {};

/// Lanes that are off get zeros.
template <std::size_t Bytes, int Step>
WAVE_OUTLINE void gather_texels(std::uintptr_t base, const std::uint32_t* offset, std::uint64_t on,
                                std::byte* staged, std::size_t lanes) {
  for_each_step<Step>(lanes, [&](std::size_t first) WAVE_LAMBDA {
    const texel_offsets step = texel_offsets{base, offset, on}.from(first);
    std::byte* to = staged + first * Bytes;
    if ((~step.on & all_bits<Step>) == 0) {
      if constexpr (Step > 1) {
        if (step.in_pairs<Bytes, Step>()) {
          return gather_pieces<2 * Bytes, Step / 2>(
              [&](int i) WAVE_LAMBDA { return base + step.offset[2 * i]; }, to);
        }
      }
      gather_pieces<Bytes, Step>([&](int i) WAVE_LAMBDA { return base + step.offset[i]; }, to);
    } else if constexpr (Bytes == 4 && has_gather<std::uint32_t, Step, 1>) {
      load_cells<std::uint32_t>(step.as_cells<Step>()).store(reinterpret_cast<std::uint32_t*>(to));
    } else {
      gather_pieces<Bytes, Step>([&](int i) WAVE_LAMBDA { return step.address_or(i, zero_texel); }, to);
    }
  });
}

/// Writes in lane order.
template <std::size_t Bytes, int Step>
WAVE_OUTLINE void scatter_texels(std::uintptr_t base, const std::uint32_t* offset, std::uint64_t on,
                                 const std::byte* staged, std::size_t lanes) {
  for_each_step<Step>(lanes, [&](std::size_t first) WAVE_LAMBDA {
    const texel_offsets step = texel_offsets{base, offset, on}.from(first);
    const std::byte* from = staged + first * Bytes;
    if ((~step.on & all_bits<Step>) == 0) {
      if constexpr (Step > 1) {
        if (step.in_pairs<Bytes, Step>()) {
          return scatter_pieces<2 * Bytes, Step / 2>(
              from, [&](int i) WAVE_LAMBDA { return base + step.offset[2 * i]; });
        }
      }
      scatter_pieces<Bytes, Step>(from, [&](int i) WAVE_LAMBDA { return base + step.offset[i]; });
    } else {
      std::byte discarded[Bytes];
      scatter_pieces<Bytes, Step>(from, [&](int i) WAVE_LAMBDA { return step.address_or(i, discarded); });
    }
  });
}

/// Gathers or scatters the texels of lanes that share a near image.
template <bool Store, int N, class Ref, class M>
WAVE_INLINE void move_near(const image_descriptor& image, const Ref& ref, const M& active,
                           std::byte* staged) {
  const auto near = near_cells<cells<std::uint32_t, N, 1>>(image, ref, active);
  const lane_array<std::uint32_t, N> offsets(near.index);
  const auto move = [&]<std::size_t Bytes>() WAVE_LAMBDA {
    if constexpr (Store) {
      scatter_texels<Bytes, step_lanes<N>>(near.base, offsets.at, near.on, staged, N);
    } else {
      gather_texels<Bytes, step_lanes<N>>(near.base, offsets.at, near.on, staged, N);
    }
  };
  if constexpr (Ref::known_format == format::unknown) {
    with_texel_bytes(image.pitch[0], move);
  } else {
    move.template operator()<describe(Ref::known_format).bytes>();
  }
}

/// The same for the far lanes `on`, whose texels all have `bytes`.
template <bool Store, int N>
WAVE_OUTLINE void move_far(const far_texels<N>& far, std::uint64_t on, std::size_t bytes, std::byte* staged) {
  with_texel_bytes(bytes, [&]<std::size_t Bytes>() WAVE_LAMBDA {
    if (!Store && on != all_bits<N>) __builtin_memset(staged, 0, Bytes * N);
    for (const int lane : lanes_in{on}) {
      void* own = staged + static_cast<std::size_t>(lane) * Bytes;
      void* texel = reinterpret_cast<void*>(far.address[lane]);
      __builtin_memcpy(Store ? texel : own, Store ? own : texel, Bytes);
    }
  });
}

/// Loads far texels of any formats, one format at a time. Lanes with no image get 0.
template <class T, int N>
WAVE_OUTLINE void load_far(const far_texels<N>& far, channel_planes<T, N>& out) {
  __builtin_memset(out.at, 0, sizeof out.at);
  for (std::uint64_t pending = far.with_image; pending != 0;) {
    const format id = far.texel_format[lowest_lane(pending)];
    const std::uint64_t group = far.like_first(pending);
    pending ^= group;
    staged_texels<format::unknown, N> staged;
    channel_planes<T, N> values;
    move_far<false>(far, group & far.on, describe(id).bytes, staged.at);
    values.decode(id, staged.at);
    const auto lanes = mask<N>::from_bits(group);
    HWY_UNROLL(1)
    for (int at = 0; at < 4 * N; at += N) {
      blend(lanes, varying<T, N>::load(values.at + at), varying<T, N>::load(out.at + at)).store(out.at + at);
    }
  }
}

/// Converts one format at a time, but writes in lane order, since two images may share memory.
template <class T, int N>
WAVE_OUTLINE void store_far(const far_texels<N>& far, const channel_planes<T, N>& values) {
  std::byte encoded[static_cast<std::size_t>(N)][largest_texel];
  for (std::uint64_t pending = far.on; pending != 0;) {
    const format_info& texel = describe(far.texel_format[lowest_lane(pending)]);
    const std::uint64_t group = far.like_first(pending);
    pending ^= group;
    staged_texels<format::unknown, N> staged;
    values.encode(texel.format, staged.at);
    if (group == far.on) return move_far<true>(far, group, texel.bytes, staged.at);
    for (const int lane : lanes_in{group}) {
      __builtin_memcpy(encoded[lane], staged.at + lane * texel.bytes, largest_texel);
    }
  }
  for (const int lane : lanes_in{far.on}) {
    __builtin_memcpy(reinterpret_cast<void*>(far.address[lane]), encoded[lane],
                     describe(far.texel_format[lane]).bytes);
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
