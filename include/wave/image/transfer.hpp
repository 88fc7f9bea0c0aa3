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

struct first_lane_rule {
  static constexpr int at(int) { return 0; }
};

/// Whether every lane is on and names the texel after that of the lane before. If so, `start` is lane 0's.
template <int N, class Ref, class M>
WAVE_INLINE bool find_row(const image_descriptor& image, const Ref& ref, const M& active, std::byte*& start) {
  if constexpr (N > 1 && is_uniform<decltype(Ref::x)>) {
    return false;
  } else {
    mask<N> in_line = mask<N>::full();
    std::uint32_t column = 0;
    if constexpr (is_run<decltype(Ref::x)>) {
      require_same_lanes<decltype(Ref::x)::lanes, N>();
      column = ref.x.first;
    } else {
      const auto x = coordinate_lanes<N>(ref.x);
      column = first_lane(x);
      in_line = x == permute<first_lane_rule>(x) + lane_id<N>();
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
        in_line = in_line & (along == permute<first_lane_rule>(along));
      }
      inside = HWY_LIKELY(inside) && shared < image.size[axis];
      address += shared * image.pitch[axis];
    });
    start = reinterpret_cast<std::byte*>(address);
    return HWY_LIKELY(vote_all(in_line)) && HWY_LIKELY(inside) &&
           HWY_LIKELY(active_bits<N>(active) == all_bits<N>);
  }
}

/// Calls visit<Bytes>() for a texel size that is known only at run time.
template <class F>
WAVE_INLINE void with_texel_bytes(std::size_t bytes, const F& visit) {
  switch (bytes) {
    case 1: return visit.template operator()<1>();
    case 2: return visit.template operator()<2>();
    case 4: return visit.template operator()<4>();
    case 8: return visit.template operator()<8>();
    default: return visit.template operator()<largest_texel>();
  }
}

/// Copies Count pieces of Bytes each to or from address(i), lowest first.
template <bool Store, std::size_t Bytes, int Count, class F>
WAVE_INLINE void move_pieces(std::byte* staged, const F& address) {
  if constexpr (Store) {
    for_each_register<Count>([&](int i) WAVE_LAMBDA {
      __builtin_memcpy(reinterpret_cast<void*>(address(i)), staged + static_cast<std::size_t>(i) * Bytes,
                       Bytes);
    });
  } else {
    // They are put together in registers, because a vector load of several small stores would stall.
    using U = unsigned_sized<HWY_MIN(Bytes, 8)>;
    constexpr int each = Bytes / sizeof(U);
    join<U, Count * each, each>([&](int first) WAVE_LAMBDA {
      return varying<U, each>::load(reinterpret_cast<const U*>(address(first / each)));
    }).store(reinterpret_cast<U*>(staged));
  }
}

struct even_lane_rule {
  static constexpr int at(int lane) { return lane & ~1; }
};

/// Whether each odd lane's texel follows that of the lane before.
template <int N>
WAVE_INLINE bool in_pairs(const word_lanes<N>& offset, std::size_t bytes) {
  const auto step = iota<std::uint32_t, N, 2>() * static_cast<std::uint32_t>(bytes);
  return N > 1 && vote_all(offset - step == permute<even_lane_rule>(offset));
}

/// Moves the texels at base + offset[i], with every lane on.
template <bool Store, std::size_t Bytes, int Step>
WAVE_INLINE void move_all(std::uintptr_t base, const std::uint32_t* offset, bool paired, std::byte* staged,
                          std::size_t lanes) {
  const auto move = [&]<int Together>() WAVE_LAMBDA {
    HWY_UNROLL(1)
    for (std::size_t first = 0; first < lanes; first += Step) {
      const std::uint32_t* own = offset + first;
      move_pieces<Store, Together * Bytes, Step / Together>(
          staged + first * Bytes, [&](int i) WAVE_LAMBDA { return base + own[Together * i]; });
    }
  };
  if constexpr (Step > 1) {
    if (paired) return move.template operator()<2>();
  }
  move.template operator()<1>();
}

/// The same with some lanes off. Those use a spare texel of zeros, which is quicker than a branch for each.
template <bool Store, std::size_t Bytes, int Step>
WAVE_OUTLINE void move_some(std::uintptr_t base, const std::uint32_t* offset, std::uint64_t on,
                            std::byte* staged, std::size_t lanes) {
  std::byte spare[Bytes] = {};
  const varying<std::uint64_t, Step> elsewhere(reinterpret_cast<std::uintptr_t>(spare));
  for (std::size_t first = 0; first < lanes;
       first += Step, on >>= Step, offset += Step, staged += Step * Bytes) {
    if constexpr (!Store && Bytes == 4 && has_gather<std::uint32_t, Step, 1>) {
      const cells<std::uint32_t, Step, 1> step{word_lanes<Step>::load(offset), mask<Step>::from_bits(on),
                                               on & all_bits<Step>, base, false};
      load_cells<std::uint32_t>(step).store(reinterpret_cast<std::uint32_t*>(staged));
    } else {
      const auto address = resize<std::uint64_t>(word_lanes<Step>::load(offset)) + base;
      const lane_array<std::uint64_t, Step> chosen(blend(mask<Step>::from_bits(on), address, elsewhere));
      move_pieces<Store, Bytes, Step>(staged, [&](int i) WAVE_LAMBDA { return chosen.at[i]; });
    }
  }
}

template <bool Store, int Step>
WAVE_OUTLINE void move_any(std::size_t bytes, std::uintptr_t base, const std::uint32_t* offset,
                           std::uint64_t on, bool paired, std::byte* staged, std::size_t lanes) {
  with_texel_bytes(bytes, [&]<std::size_t Bytes>() WAVE_LAMBDA {
    if (on != first_bits(static_cast<int>(lanes)))
      return move_some<Store, Bytes, Step>(base, offset, on, staged, lanes);
    move_all<Store, Bytes, Step>(base, offset, paired, staged, lanes);
  });
}

/// Gathers or scatters the texels of lanes that share a near image. Lanes that are off read zeros.
template <bool Store, int N, class Ref, class M>
WAVE_INLINE void move_near(const image_descriptor& image, const Ref& ref, const M& active,
                           std::byte* staged) {
  constexpr std::size_t bytes = describe(Ref::known_format).bytes;
  const auto near = near_cells<cells<std::uint32_t, N, 1>>(image, ref, active);
  const bool paired = in_pairs(near.index, texel_bytes<Ref>(image));
  lane_array<std::uint32_t, N> offsets(near.index);
  if constexpr (bytes == 0) {
    move_any<Store, step_lanes<N>>(image.pitch[0], near.base, offsets.at, near.on, paired, staged, N);
  } else if (HWY_LIKELY(near.on == all_bits<N>)) {
    arch::pin(offsets.at);  // loads beat extractions
    move_all<Store, bytes, step_lanes<N>>(near.base, offsets.at, paired, staged, N);
  } else {
    move_some<Store, bytes, step_lanes<N>>(near.base, offsets.at, near.on, staged, N);
  }
}

/// The same for the far lanes `on`, whose texels all have `bytes`.
template <bool Store, int N>
WAVE_OUTLINE void move_far(const far_texels<N>& far, std::uint64_t on, std::size_t bytes, std::byte* staged) {
  with_texel_bytes(bytes, [&]<std::size_t Bytes>() WAVE_LAMBDA {
    if (!Store && on != all_bits<N>) __builtin_memset(staged, 0, Bytes * N);
    for (const int lane : lanes_in{on}) {
      void* own = staged + static_cast<std::size_t>(lane) * Bytes;
      void* texel = reinterpret_cast<void*>(far.address.at[lane]);
      __builtin_memcpy(Store ? texel : own, Store ? own : texel, Bytes);
    }
  });
}

/// Loads far texels of any formats, one format at a time. Lanes with no image get 0.
template <class T, int N>
WAVE_OUTLINE void load_far(const far_texels<N>& far, channel_planes<T, N>& out) {
  using lanes = varying<stored_t<T>, N>;
  bool first = true;
  if (far.formats_seen == 0) __builtin_memset(out.at, 0, sizeof out.at);
  for (const int number : lanes_in{far.formats_seen}) {
    const format_info& texel = formats[number];
    const std::uint64_t group = far.lanes_with(texel.format);
    staged_texels<format::unknown, N> staged;
    move_far<false>(far, group & far.on, texel.bytes, staged.at);
    if (group == all_bits<N>) return out.decode(texel.format, staged.at);

    channel_planes<T, N> values;
    values.decode(texel.format, staged.at);
    HWY_UNROLL(1)
    for (int at = 0; at < 4 * N; at += N) {
      const lanes earlier = first ? lanes{} : lanes::load(out.at + at);
      blend(mask<N>::from_bits(group), lanes::load(values.at + at), earlier).store(out.at + at);
    }
    first = false;
  }
}

/// Converts one format at a time, but writes in lane order, since two images may share memory.
template <class T, int N>
WAVE_OUTLINE void store_far(const far_texels<N>& far, const channel_planes<T, N>& values) {
  std::byte encoded[static_cast<std::size_t>(N)][largest_texel];
  for (const int number : lanes_in{far.formats_seen}) {
    const format_info& texel = formats[number];
    const std::uint64_t group = far.lanes_with(texel.format) & far.on;
    staged_texels<format::unknown, N> staged;
    values.encode(texel.format, staged.at);
    if (group == far.on) return move_far<true>(far, group, texel.bytes, staged.at);
    for (const int lane : lanes_in{group}) {
      __builtin_memcpy(encoded[lane], staged.at + lane * texel.bytes, largest_texel);
    }
  }
  for (const int lane : lanes_in{far.on}) {
    __builtin_memcpy(reinterpret_cast<void*>(far.address.at[lane]), encoded[lane],
                     formats[far.format_number.at[lane]].bytes);
  }
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
