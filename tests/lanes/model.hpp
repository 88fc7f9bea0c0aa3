// What each cross-lane call must give, one lane at a time, on bit patterns. It shares no code with wave.
#pragma once

#include <array>
#include <cstdint>

#include "support/model.hpp"

namespace test::model {

/// Each lane's bits, zero-extended. A scalar or a mask is one number, in lane 0.
using lanes = std::array<std::uint64_t, 64>;
using numbers = std::array<std::int64_t, 64>;

/// Everything that a call may take.
struct inputs {
  model::type type;
  int n;
  lanes v;
  lanes other;
  lanes groups;  ///< a partition of the lanes
  lanes words;   ///< any 64 bits
  numbers index;
  std::int64_t scalar;
  std::uint64_t active;
  std::uint64_t flags;
  std::uint64_t word;  ///< `flags`, with any bits from n up
};

struct answer {
  lanes bits{};
  bool any_nan = false;  ///< float arithmetic, where one NaN is as good as another
};

numbers uniform(std::int64_t value);

enum class move { up, down, flip, rotate, to };
enum class otherwise { zero, other };

answer shuffle(const inputs& in, const numbers& source);
answer segmented(const inputs& in, move how, const numbers& distance, int width,
                 otherwise fallback = otherwise::zero);
answer broadcast_first(const inputs& in);
answer write_invocation(const inputs& in);
answer quad_swizzle(const inputs& in, std::int64_t packed);
answer quad_broadcast(const inputs& in, const numbers& selector);
answer masked_swizzle(const inputs& in, std::int64_t packed);
answer compress(const inputs& in);
answer expand(const inputs& in);

enum class fold { reduce, inclusive, exclusive };

answer reduce(const inputs& in, op which);
answer clustered(const inputs& in, op which, fold how, int size);
answer partitioned(const inputs& in, op which, fold how);
answer match(const inputs& in);

/// Lane i gets the value and the lanes of the i-th distinct value, added.
answer unique_values(const inputs& in);

enum class slope { x, y, both };
answer derivative(const inputs& in, slope which, bool fine);

enum class vote { any, all };
answer elect(const inputs& in);
answer ballot(const inputs& in);
answer voted(const inputs& in, vote which);
answer quad_voted(const inputs& in, vote which, std::uint64_t active);
answer vote_equal(const inputs& in);

/// The bits of masks[i] below lane i, or up to it, from the start of its run of `size`.
answer ranks(const inputs& in, const lanes& masks, int size, std::uint32_t addend, bool inclusive = false);
answer ranks(const inputs& in, int size, std::uint32_t addend, bool inclusive = false);

/// Bit `scalar` of `word`, then the count, the lowest and the highest of its bits below n.
answer ballot_queries(const inputs& in);
answer ballot_bits(const inputs& in);
answer lanemask(const inputs& in, bool below, bool own, bool above);

}  // namespace test::model
