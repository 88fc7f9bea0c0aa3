// Runs the checks of tests/lanes and tests/memory on another library's types. A Door makes and reads those
// types with that library's own calls, and accepts no other, so an answer in the wrong family does not
// compile:
//
//     lanes<T>  lane_of<V>  load(const T*)  store(v, T*)  splat(T)  equal(a, b)  ones_where<T>(mask)
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lanes/calls.hpp"
#include "memory/ref_model.hpp"

namespace test {

/// A Door's vectors and masks of T, to and from the model's form.
template <class Door, class T>
struct foreign {
  static constexpr int n = Door::template lanes<T>;

  [[gnu::noinline]] static auto vector(const auto& lanes) { return Door::load(elements<T, n>(lanes).at); }

  [[gnu::noinline]] static auto mask(u64 bits) {
    T flags[std::size_t{n}];
    for (int lane = 0; lane < n; ++lane) flags[lane] = is_on(bits, lane);
    return Door::equal(Door::load(flags), Door::splat(T{1}));
  }

  [[gnu::noinline]] static model::lanes lanes(const auto& v) {
    T values[std::size_t{n}];
    Door::store(v, values);
    return widen(values, n, sizeof(T));
  }

  [[gnu::noinline]] static u64 bits(const auto& m) {
    const model::lanes ones = lanes(Door::template ones_where<T>(m));
    u64 all = 0;
    for (std::size_t lane = 0; lane < n; ++lane) all |= u64{ones[lane] != 0} << lane;
    return all;
  }
};

template <class T>
using index_for = std::make_signed_t<wave::common_detail::unsigned_of<T>>;

/// A shape, as in lanes/shapes.hpp, whose operands are all of the Door's family.
template <class Door, class T>
struct through : basic_shape<T, Door::template lanes<T>, index_for<T>, true> {
  using own = foreign<Door, T>;
  using vector = decltype(own::vector(model::lanes{}));
  using mask = decltype(own::mask(0));

  vector v = own::vector(this->in.v);
  vector other = own::vector(this->in.other);
  decltype(foreign<Door, index_for<T>>::vector(model::numbers{})) index =
      foreign<Door, index_for<T>>::vector(this->in.index);
  mask flags = own::mask(this->in.flags);
  mask active = own::mask(this->in.active);

  [[gnu::noinline]] explicit through(const model::inputs& inputs) : through::basic_shape{inputs} {}

  template <class Result>
  static model::lanes record(const Result& result) {
    if constexpr (!std::is_class_v<Result> || std::is_same_v<Result, model::lanes>) {
      return to_model(result);
    } else if constexpr (std::is_same_v<Result, mask>) {
      return {own::bits(result)};
    } else if constexpr (std::is_same_v<Result, vector>) {
      return own::lanes(result);
    } else if constexpr (requires { result.to_array(); }) {
      static_assert(sizeof(typename Result::value_type) != sizeof(T),
                    "the family has a type for this answer");
      return to_model(result);
    } else {
      return foreign<Door, typename Door::template lane_of<Result>>::lanes(result);
    }
  }
};

/// `Body` is a lambda (ref, operand, active, call) that returns the old values, as in memory/subject.hpp.
template <class Door, class T, template <class> class Memory = wave::buffer, class Body>
void check_memory(action what, Body, model::op op = model::op::exchange) {
  using own = foreign<Door, T>;
  const auto run = [](ref_call& call) {
    const Memory<T> memory(static_cast<T*>(call.memory), call.bytes / sizeof(T));
    const auto target = memory[Door::load(static_cast<const index_for<T>*>(call.index))];
    call.in_bounds = foreign<Door, index_for<T>>::bits(target.in_bounds());
    const auto operand = Door::load(static_cast<const T*>(call.operand));
    Door::store(Body{}(target, operand, own::mask(call.active), call), static_cast<T*>(call.old));
  };
  check_against_model(
      {run, model::type_of<T>, model::type_of<index_for<T>>, own::n, form::indexed, what, op});
}

/// Conversion is written once, so one call of each signature stands for the rest.
template <class Door>
void check_lane_calls() {
  using namespace calls;
  check<through<Door, u32>, shuffle, inclusive<op::add>, mbcnt, elect, ballot, match, for_each_unique,
        compress>();
  check<through<Door, float>, broadcast, write_invocation, up<per_lane, 1, or_other>, reduce<op::max>,
        vote_all, vote_equal, mbcnt>();
  check<through<Door, double>, down<1>, elect, match>();
  check<through<Door, i16>, rotate<1>, elect>();
  check<through<Door, u8>, flip<1>, elect>();
  if constexpr (Door::template lanes<float> >= 4) {
    check<through<Door, float>, packed_quad_swizzle, quad_broadcast_per_lane, ddx_fine, quad_any>();
  }
}

template <class Door>
void check_memory_calls() {
  check_memory<Door, float>(action::load, [](auto ref, auto, auto on, auto&) { return wave::load(ref, on); });
  check_memory<Door, float>(action::load_or, [](auto ref, auto v, auto on, auto&) {
    wave::prefetch(ref, on);
    return wave::load_or(ref, v, on);
  });
  check_memory<Door, i64>(action::store, [](auto ref, auto v, auto on, auto&) {
    wave::store(ref, v, on);
    return Door::splat(i64{0});
  });
}

template <class Door>
void check_atomic_calls() {
  check_memory<Door, u32>(
      action::op,
      [](auto ref, auto v, auto on, auto& call) { return wave::atomic_add(ref, v, on, call.order); },
      model::op::add);
  check_memory<Door, i64, wave::workgroup_memory>(
      action::op, [](auto ref, auto v, auto on, auto&) { return wave::atomic_min(ref, v, on); },
      model::op::min);
  check_memory<Door, u32>(action::load,
                          [](auto ref, auto, auto on, auto&) { return wave::atomic_load(ref, on); });
  check_memory<Door, u32, wave::workgroup_memory>(
      action::compare_exchange, [](auto ref, auto v, auto on, auto& call) {
        const auto expected = Door::load(static_cast<const u32*>(call.expected));
        const auto [old, exchanged, failed] = wave::atomic_compare_exchange(ref, expected, v, on);
        call.exchanged = foreign<Door, u32>::bits(exchanged);
        call.failed = foreign<Door, u32>::bits(failed);
        return old;
      });
}

template <class Door>
void check_counter_and_append() {
  using own = foreign<Door, u32>;
  for (const u64 active : random().masks(own::n)) {
    CAPTURE(active);
    model::lanes values{};
    model::lanes tickets{};
    std::vector<u32> kept;
    for (int lane = 0; lane < own::n; ++lane) {
      if (!is_on(active, lane)) continue;
      tickets[static_cast<std::size_t>(lane)] = kept.size();
      values[static_cast<std::size_t>(lane)] = kept.emplace_back(100 + lane);
    }

    u32 count = 0;
    check_same_bits(own::lanes(wave::counter(count).increment(own::mask(active))), tickets);
    CHECK(count == kept.size());

    count = 0;
    std::vector<u32> out(kept.size());
    const auto [slot, fitted] =
        wave::append(wave::counter(count), wave::buffer(out), own::vector(values), own::mask(active));
    check_same_bits(own::lanes(slot), tickets);
    check_same_bits(out, kept);
    CHECK(own::bits(fitted) == active);
  }
}

template <class Door, class T>
void check_from_and_to() {
  using own = foreign<Door, T>;
  random source;
  for (const u64 bits : source.masks(own::n)) {
    const auto m = own::mask(bits);
    const wave::mask<own::n> imported = wave::from(m);
    CHECK(imported.bits() == bits);
    CHECK(own::bits(wave::to<std::remove_const_t<decltype(m)>>(imported)) == bits);
  }
  const auto values = source.any_array<T, own::n>();
  const auto v = Door::load(values.data());
  const wave::varying<T, own::n> imported = wave::from(v);
  check_same_bits(imported.to_array(), values);
  check_same_bits(own::lanes(wave::to<std::remove_const_t<decltype(v)>>(imported)), own::lanes(v));
}

/// For a door whose width differs from Highway's registers: only the conversion is new.
template <class Door>
void check_conversions() {
  check_from_and_to<Door, u8>();
  check_from_and_to<Door, i16>();
  check_from_and_to<Door, float>();
  check_from_and_to<Door, u64>();
  check<through<Door, float>, calls::shuffle>();
  check_memory<Door, float, wave::workgroup_memory>(
      action::op, [](auto ref, auto v, auto on, auto&) { return wave::atomic_max(ref, v, on); },
      model::op::max);
}

}  // namespace test
