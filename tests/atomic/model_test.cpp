// Each op, type, wave size and kind of ref appears at least once. Their product would take an hour to build.
#include <cstdint>

#include <wave/wave.hpp>

#include "memory/subject.hpp"
#include "support/harness.hpp"

namespace {

using std::int16_t, std::int32_t, std::int64_t, std::int8_t;
using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;
using test::action, test::form, test::subject, test::workgroup_subject;
using wave::half;

#define ATOMIC_CHECK(NAME, OP)                                                        \
  template <class... Subject>                                                         \
  void check_##NAME() {                                                               \
    const auto body = [](auto ref, auto v, auto active, const test::ref_call& call) { \
      return wave::atomic_##NAME(ref, v, active, call.order);                         \
    };                                                                                \
    (Subject::check(action::op, body, test::model::op::OP), ...);                     \
  }

ATOMIC_CHECK(add, add)
ATOMIC_CHECK(sub, sub)
ATOMIC_CHECK(min, min)
ATOMIC_CHECK(max, max)
ATOMIC_CHECK(and, bit_and)
ATOMIC_CHECK(or, bit_or)
ATOMIC_CHECK(xor, bit_xor)
ATOMIC_CHECK(exchange, exchange)
ATOMIC_CHECK(inc_wrap, inc_wrap)
ATOMIC_CHECK(dec_wrap, dec_wrap)

template <class... Subject>
void check_compare_exchange() {
  const auto body = [](auto ref, auto v, auto active, test::ref_call& call) {
    using lanes = decltype(v);
    const auto expected = lanes::load(static_cast<const typename lanes::value_type*>(call.expected));
    const auto [old, exchanged, failed] =
        wave::atomic_compare_exchange(ref, expected, v, active, call.order, call.order);
    call.exchanged = exchanged.bits();
    call.failed = failed.bits();
    return old;
  };
  (Subject::check(action::compare_exchange, body), ...);
}

template <class... Subject>
void check_load_and_store() {
  const auto load = [](auto ref, auto, auto active, auto& call) {
    return wave::atomic_load(ref, active, call.order);
  };
  const auto store = [](auto ref, auto v, auto active, auto& call) {
    wave::atomic_store(ref, v, active, call.order);
    return decltype(v){};
  };
  (Subject::check(action::load, load), ...);
  (Subject::check(action::store, store), ...);
}

}  // namespace

TEST_CASE("integer add and sub") {
  check_add<subject<uint32_t, 32>, subject<int64_t, 16, form::indexed, int64_t>, subject<uint8_t, 64>,
            subject<uint32_t, 1>>();
  check_sub<subject<int32_t, 32>, subject<uint16_t, 8, form::indexed, int32_t>>();
}

TEST_CASE("float add and sub") {
  check_add<subject<float, 32>, subject<half, 16>>();
  check_sub<subject<double, 4>>();
}

TEST_CASE("min and max") {
  check_min<subject<float, 32>, subject<uint64_t, 16>, subject<int8_t, 16>, subject<double, 2>>();
  check_max<subject<int32_t, 8>, subject<half, 8>>();
}

TEST_CASE("bitwise ops") {
  check_and<subject<uint16_t, 16>>();
  check_or<subject<uint32_t, 64>>();
  check_xor<subject<int64_t, 8>>();
}

TEST_CASE("ops that replay their lanes") {
  check_exchange<subject<float, 16>>();
  check_inc_wrap<subject<uint32_t, 8>>();
  check_dec_wrap<subject<int16_t, 16>>();
  check_compare_exchange<subject<float, 16>, subject<uint64_t, 4, form::scalar, int32_t>>();
  subject<uint32_t, 16>::check(action::callable, [](auto ref, auto v, auto active, auto& call) {
    const auto mix = [factor = uint32_t{test::callable_factor}](uint32_t old, uint32_t x) {
      return old * factor + x;
    };
    return wave::atomic_apply(mix, ref, v, active, call.order);
  });
}

TEST_CASE("every kind of ref") {
  check_add<subject<uint32_t, 16, form::scalar, int64_t>, subject<uint32_t, 32, form::run, int32_t>,
            subject<uint32_t, 16, form::at_byte>, subject<uint32_t, 32, form::unchecked, int32_t>,
            subject<float, 8, form::scalar>>();
  check_min<subject<uint64_t, 32, form::run, int64_t>, subject<float, 16, form::run, int32_t>,
            subject<int32_t, 8, form::field>, subject<uint32_t, 8, form::address, uint64_t>>();
  check_max<subject<float, 4, form::scalar>>();
}

TEST_CASE("workgroup memory") {
  check_add<workgroup_subject<uint32_t, 32>, workgroup_subject<float, 8, form::scalar>,
            workgroup_subject<half, 16, form::run, int32_t>>();
  check_max<workgroup_subject<float, 16, form::at_byte>, workgroup_subject<int64_t, 4, form::scalar>>();
  check_compare_exchange<workgroup_subject<uint8_t, 8>>();
}

TEST_CASE("atomic loads and stores") {
  check_load_and_store<subject<float, 16>, subject<uint8_t, 4, form::scalar>,
                       workgroup_subject<int64_t, 8>>();
}
