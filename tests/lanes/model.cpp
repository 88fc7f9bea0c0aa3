#include "lanes/model.hpp"

#include <bit>
#include <limits>
#include <optional>

namespace test::model {
namespace {

using std::int64_t;
using std::uint64_t;

template <class Array>
auto& at(Array& values, int64_t lane) {
  return values.at(static_cast<std::size_t>(lane));
}

uint64_t bit(int64_t lane) { return uint64_t{1} << lane; }
bool has(const inputs& in, uint64_t set, int64_t lane) {
  return lane >= 0 && lane < in.n && (set & bit(lane));
}
bool on(const inputs& in, int64_t lane) { return has(in, in.active, lane); }
int64_t modulo(int64_t value, int size) { return (value % size + size) % size; }
uint64_t sign(type t) { return bit(8 * t.bytes - 1); }
answer single(uint64_t value) { return {{value}}; }

constexpr double infinity = std::numeric_limits<double>::infinity();

uint64_t identity(type t, op which) {
  if (which == op::min || which == op::max) return nearest(t, which == op::min ? infinity : -infinity);
  return which == op::mul ? nearest(t, 1) : which == op::bit_and ? wrap(t, ~uint64_t{0}) : 0;
}

using partial = std::optional<uint64_t>;

partial joined(type t, op which, partial a, partial b) {
  return a && b ? combine(which, t, *a, *b) : a ? a : b;
}

// min and max give the quiet NaN even for a lone lane.
partial operand(const inputs& in, op which, int lane) {
  if (!on(in, lane)) return {};
  const uint64_t value = at(in.v, lane);
  return which == op::min || which == op::max ? combine(which, in.type, value, value) : value;
}

// The documented order, over the lanes from `first` that lie below `end`: the prefix within the upper half
// is combined with the total of the lower.
partial tree(const inputs& in, op which, int first, int size, int end) {
  if (first >= end) return {};
  if (size == 1) return operand(in, which, first);
  return joined(in.type, which, tree(in, which, first, size / 2, end),
                tree(in, which, first + size / 2, size / 2, end));
}

int end_of(fold how, int lane) { return how == fold::reduce ? 64 : how == fold::inclusive ? lane + 1 : lane; }

answer rounded(answer result, const inputs& in, op which) {
  result.any_nan = in.type.is_float && (which == op::add || which == op::mul);
  return result;
}

template <class F>
answer each(const inputs& in, uint64_t set, F value) {
  answer result;
  for (int lane = 0; lane < in.n; ++lane) at(result.bits, lane) = has(in, set, lane) ? value(lane) : 0;
  return result;
}

template <class F>
uint64_t lanes_where(const inputs& in, F test) {
  uint64_t set = 0;
  for (int lane = 0; lane < in.n; ++lane) set |= test(lane) ? bit(lane) : 0;
  return set;
}

template <class F>
answer read_from(const inputs& in, F source) {
  return each(in, in.active, [&](int lane) { return on(in, source(lane)) ? at(in.v, source(lane)) : 0; });
}

int64_t segment_source(move how, int lane, int64_t distance, int width) {
  const int first = lane - lane % width;
  if (how == move::to) return first + modulo(distance, width);
  if (how == move::rotate) return first + modulo(lane + modulo(distance, width), width);
  if (distance < 0 || distance > 64) return -1;
  const int64_t source = how == move::up     ? lane - distance
                         : how == move::down ? lane + distance
                                             : lane ^ distance;
  return source < first + width && (source >= first || how == move::flip) ? source : -1;
}

bool holds(vote which, uint64_t flags, uint64_t voters) {
  return which == vote::any ? (flags & voters) != 0 : (flags & voters) == voters;
}

uint64_t difference(const inputs& in, int to, int from) {
  return combine(op::sub, in.type, at(in.v, to), at(in.v, from));
}

uint64_t magnitude(type t, uint64_t bits) {
  if (t.is_float) return bits & ~sign(t);
  return value_of(t, bits) < 0 ? wrap(t, 0 - bits) : bits;
}

}  // namespace

numbers uniform(int64_t value) {
  numbers all{};
  all.fill(value);
  return all;
}

answer shuffle(const inputs& in, const numbers& source) {
  return read_from(in, [&](int lane) { return at(source, lane); });
}

answer segmented(const inputs& in, move how, const numbers& distance, int width, otherwise fallback) {
  return each(in, in.active, [&](int lane) {
    const int64_t source = segment_source(how, lane, at(distance, lane), width);
    return on(in, source) ? at(in.v, source) : fallback == otherwise::other ? at(in.other, lane) : 0;
  });
}

answer broadcast_first(const inputs& in) { return shuffle(in, uniform(std::countr_zero(in.active))); }

answer write_invocation(const inputs& in) {
  return each(in, in.active, [&](int lane) { return at(lane == in.scalar ? in.other : in.v, lane); });
}

answer quad_swizzle(const inputs& in, int64_t packed) {
  return read_from(in, [&](int lane) { return lane / 4 * 4 + (packed >> (lane % 4 * 2) & 3); });
}

answer quad_broadcast(const inputs& in, const numbers& selector) {
  return read_from(in, [&](int lane) {
    const int64_t corner = at(selector, lane);
    return corner >= 0 && corner < 4 ? lane / 4 * 4 + corner : -1;
  });
}

answer masked_swizzle(const inputs& in, int64_t packed) {
  return read_from(in, [&](int lane) {
    return lane / 32 * 32 + (((lane % 32 & packed) | (packed >> 5 & 31)) ^ (packed >> 10 & 31));
  });
}

answer compress(const inputs& in) {
  answer result;
  for (int lane = 0, next = 0; lane < in.n; ++lane) {
    if (on(in, lane)) at(result.bits, next++) = at(in.v, lane);
  }
  return result;
}

answer expand(const inputs& in) {
  return each(in, in.active, [&, next = 0](int) mutable { return at(in.v, next++); });
}

answer reduce(const inputs& in, op which) {
  return rounded(single(tree(in, which, 0, in.n, in.n).value_or(identity(in.type, which))), in, which);
}

answer clustered(const inputs& in, op which, fold how, int size) {
  const auto value = [&](int lane) {
    return tree(in, which, lane - lane % size, size, end_of(how, lane)).value_or(identity(in.type, which));
  };
  return rounded(each(in, in.active, value), in, which);
}

answer partitioned(const inputs& in, op which, fold how) {
  const auto value = [&](int lane) {
    partial total;
    for (int member = 0; member < end_of(how, lane); ++member) {
      if (has(in, at(in.groups, lane), member))
        total = joined(in.type, which, total, operand(in, which, member));
    }
    return total.value_or(identity(in.type, which));
  };
  return rounded(each(in, in.active, value), in, which);
}

answer match(const inputs& in) {
  return each(in, in.active, [&](int lane) {
    return lanes_where(in, [&](int peer) { return on(in, peer) && at(in.v, peer) == at(in.v, lane); });
  });
}

answer unique_values(const inputs& in) {
  const lanes peers = match(in).bits;
  answer result;
  for (int lane = 0, next = 0; lane < in.n; ++lane) {
    if (std::countr_zero(at(peers, lane)) == lane) at(result.bits, next++) = at(in.v, lane) + at(peers, lane);
  }
  return result;
}

answer derivative(const inputs& in, slope which, bool fine) {
  const auto value = [&](int lane) {
    const int quad = lane / 4 * 4;
    const int left = quad + (fine ? lane % 4 / 2 * 2 : 0);
    const int top = quad + (fine ? lane % 2 : 0);
    const uint64_t dx = difference(in, left + 1, left);
    const uint64_t dy = difference(in, top + 2, top);
    if (which != slope::both) return which == slope::x ? dx : dy;
    return combine(op::add, in.type, magnitude(in.type, dx), magnitude(in.type, dy));
  };
  return rounded(each(in, ~uint64_t{0}, value), in, op::add);
}

answer elect(const inputs& in) { return single(in.active == 0 ? 0 : bit(std::countr_zero(in.active))); }
answer ballot(const inputs& in) { return single(in.flags & in.active); }
answer voted(const inputs& in, vote which) { return single(holds(which, in.flags, in.active)); }

answer quad_voted(const inputs& in, vote which, uint64_t active) {
  return single(lanes_where(in, [&](int lane) {
    return has(in, active, lane) && holds(which, in.flags, active & uint64_t{15} << (lane / 4 * 4));
  }));
}

answer vote_equal(const inputs& in) {
  const auto differs = [&](int lane) {
    if (!on(in, lane)) return false;
    const uint64_t a = at(in.v, lane);
    const uint64_t b = at(in.v, std::countr_zero(in.active));
    const bool zeros = in.type.is_float && magnitude(in.type, a | b) == 0;
    return is_nan(in.type, a) || (a != b && !zeros);
  };
  return single(lanes_where(in, differs) == 0);
}

answer ranks(const inputs& in, const lanes& masks, int size, std::uint32_t addend, bool inclusive) {
  return each(in, ~uint64_t{0}, [&](int lane) {
    std::uint32_t count = addend;
    for (int below = lane - lane % size; below < lane + inclusive; ++below)
      count += has(in, at(masks, lane), below);
    return count;
  });
}

answer ranks(const inputs& in, int size, std::uint32_t addend, bool inclusive) {
  lanes masks{};
  masks.fill(in.flags);
  return ranks(in, masks, size, addend, inclusive);
}

answer ballot_queries(const inputs& in) {
  constexpr uint64_t none = 0xFFFFFFFF;
  lanes found{has(in, in.word, in.scalar), 0, none, none};
  for (int lane = 0; lane < in.n; ++lane) {
    if (!has(in, in.word, lane)) continue;
    if (found[1]++ == 0) found[2] = static_cast<uint64_t>(lane);
    found[3] = static_cast<uint64_t>(lane);
  }
  return {found};
}

answer ballot_bits(const inputs& in) {
  return single(lanes_where(in, [&](int lane) { return has(in, in.word, at(in.index, lane)); }));
}

answer lanemask(const inputs& in, bool below, bool own, bool above) {
  return each(in, ~uint64_t{0}, [&](int lane) {
    return lanes_where(in, [&](int peer) { return peer < lane ? below : peer == lane ? own : above; });
  });
}

}  // namespace test::model
