// The shuffles between texels, side by side in memory, and a varying for each of their 32-bit words.
#if defined(WAVE_IMAGE_WORDS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_IMAGE_WORDS_HPP
#undef WAVE_IMAGE_WORDS_HPP
#else
#define WAVE_IMAGE_WORDS_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/lanes/permute.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

template <int N>
using word_lanes = varying<std::uint32_t, N>;

/// Within each run of Size lanes, the even ones and then the odd ones; or the way back.
template <int Size, bool Back>
struct unzip_rule {
  static constexpr int at(int lane) {
    const int i = lane % Size;
    return lane - i + (Back ? i / 2 + i % 2 * (Size / 2) : i % (Size / 2) * 2 + i / (Size / 2));
  }
};

/// The same for each Block lanes of one register of L together with those of the next.
template <int L, int Block, bool Back>
struct unzip_blocks_rule {
  static constexpr int at(int lane) {
    const int source = unzip_rule<2 * Block, Back>::at(lane / L * Block + lane % Block);
    return source / Block * L + lane % L / Block * Block + source % Block;
  }
};

/// On AVX2, texels of two words come cheaper with their lanes in the order 0 1 4 5 2 3 6 7. That suits a
/// caller that shuffles them anyway.
enum class lane_order { ascending, cheapest };

/// Word k of every lane's texel, for texels of `Bytes`. Those of one or two bytes are zero-extended.
template <std::size_t Bytes, int N, lane_order Order>
class texel_words {
  static constexpr int count = (Bytes + 3) / 4;
  static constexpr int per_register = register_lanes<std::uint32_t, N>;
  using piece = word_lanes<per_register>;

  /// AVX2 shuffles two registers cheaply only within their halves, so loads and stores sort those out.
  static constexpr int block = per_register == 8 ? 4 : per_register;
  static constexpr int contiguous = Order == lane_order::cheapest ? per_register : block;

 public:
  static constexpr int lanes = N;
  word_lanes<N> at[static_cast<std::size_t>(count)];

  WAVE_INLINE void read(const std::byte* texels) {
    if constexpr (count == 1) {
      using U = unsigned_sized<Bytes>;
      // Loads no wider than a gather's stores, which can then be forwarded.
      at[0] = join<std::uint32_t, N, per_register>([&](int first) WAVE_LAMBDA {
        return resize<std::uint32_t>(
            varying<U, per_register>::load(reinterpret_cast<const U*>(texels) + first));
      });
    } else {
      for_each_register<N / per_register>([&](int r) WAVE_LAMBDA {
        const auto* from = reinterpret_cast<const std::uint32_t*>(texels) + r * count * per_register;
        piece pieces[static_cast<std::size_t>(count)];
        for_each_register<count>([&](int k) WAVE_LAMBDA {
          pieces[k] = join<std::uint32_t, per_register, contiguous>([&](int first) WAVE_LAMBDA {
            return word_lanes<contiguous>::load(from + first * count + k * contiguous);
          });
        });
        transpose<false>(pieces);
        for_each_register<count>([&](int k) WAVE_LAMBDA { at[k].registers[r] = pieces[k].registers[0]; });
      });
    }
  }

  WAVE_INLINE void write(std::byte* texels) const {
    if constexpr (count == 1) {
      using U = unsigned_sized<Bytes>;
      resize<U>(at[0]).store(reinterpret_cast<U*>(texels));
    } else {
      for_each_register<N / per_register>([&](int r) WAVE_LAMBDA {
        auto* to = reinterpret_cast<std::uint32_t*>(texels) + r * count * per_register;
        piece pieces[static_cast<std::size_t>(count)];
        for_each_register<count>([&](int k) WAVE_LAMBDA { pieces[k].registers[0] = at[k].registers[r]; });
        transpose<true>(pieces);
        for_each_register<count>(
            [&](int k) WAVE_LAMBDA { part<contiguous, 0>(pieces[k]).store(to + k * contiguous); });
        if constexpr (contiguous < per_register) {
          for_each_register<count>(
              [&](int k) WAVE_LAMBDA { upper_half(pieces[k]).store(to + (count + k) * contiguous); });
        }
      });
    }
  }

 private:
  /// From the order in memory to a register for each word; or back.
  template <bool Back>
  WAVE_INLINE static void transpose(piece* pieces) {
    if constexpr (count == 2) {
      unzip<Back>(pieces[0], pieces[1]);
    } else {
      for_each_register<2>([&](int round) WAVE_LAMBDA {
        const int apart = (round == 0) == Back ? 2 : 1;
        unzip<Back>(pieces[0], pieces[apart]);
        unzip<Back>(pieces[3 - apart], pieces[3]);
      });
    }
  }

  template <bool Back>
  WAVE_INLINE static void unzip(piece& low, piece& high) {
    if constexpr (per_register > 1) {
      // As floats, which have the one-instruction shuffle of two registers.
      const auto both = reinterpret<float>(concat(low, high));
      const auto moved =
          reinterpret<std::uint32_t>(permute<unzip_blocks_rule<per_register, block, Back>>(both));
      low = lower_half(moved);
      high = upper_half(moved);
    }
  }
};

/// One register of words as their low halves and then their high ones; or the way back. It takes two steps,
/// because only AVX-512 can move 16-bit lanes out of their 16 bytes.
template <bool Back, int L, lane_order Order>
WAVE_INLINE varying<std::uint16_t, 2 * L> unzip_halves(const varying<std::uint16_t, 2 * L>& v) {
  using halves = varying<std::uint16_t, 2 * L>;
  using in_block = unzip_rule<HWY_MIN(2 * L, 8), Back>;
  if constexpr (L <= 4) {
    return permute<in_block>(v);
  } else {
    const auto across = [](const halves& x) WAVE_LAMBDA {
      constexpr bool sorts = Order == lane_order::cheapest && L == 8;
      using unit = std::conditional_t<sorts, std::uint32_t, std::uint64_t>;
      constexpr int units = sorts ? L : L / 2;
      const varying<unit, units> wide(from_registers{}, hn::BitCast(tag<unit, units>{}, x.registers[0]));
      const auto moved = permute<unzip_rule<units, Back != sorts>>(wide);
      return halves(from_registers{}, hn::BitCast(tag<std::uint16_t, 2 * L>{}, moved.registers[0]));
    };
    return Back ? permute<in_block>(across(v)) : across(permute<in_block>(v));
  }
}

/// The value of the low or the high half in each word.
template <int High, lane_order Order, int N>
WAVE_INLINE varying<float, N> half_in_pair(const word_lanes<N>& words) {
  constexpr int per_register = register_lanes<std::uint32_t, N>;
  return build<varying<float, N>>([&](int r) WAVE_LAMBDA {
    const varying<std::uint16_t, 2 * per_register> pairs(
        from_registers{}, hn::BitCast(tag<std::uint16_t, 2 * per_register>{}, words.registers[r]));
    return promote<float>(
               reinterpret<half>(part<per_register, High>(unzip_halves<false, per_register, Order>(pairs))))
        .registers[0];
  });
}

template <lane_order Order, int N>
WAVE_INLINE word_lanes<N> half_pair(const varying<float, N>& low, const varying<float, N>& high) {
  constexpr int per_register = register_lanes<std::uint32_t, N>;
  return build<word_lanes<N>>([&](int r) WAVE_LAMBDA {
    const auto both = concat(demote<half>(varying<float, per_register>(from_registers{}, low.registers[r])),
                             demote<half>(varying<float, per_register>(from_registers{}, high.registers[r])));
    return hn::BitCast(
        tag<std::uint32_t, N>{},
        unzip_halves<true, per_register, Order>(reinterpret<std::uint16_t>(both)).registers[0]);
  });
}

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
