#include <cstdint>

#include <wave/wave.hpp>

#include "memory/subject.hpp"
#include "support/harness.hpp"

namespace {

using test::action;
using test::form;
using test::subject;

template <class Subject>
void check_load_and_store() {
  Subject::check(action::load, [](auto ref, auto, auto active, auto&) { return wave::load(ref, active); });
  Subject::check(action::store, [](auto ref, auto v, auto active, auto&) {
    wave::store(ref, v, active);
    return decltype(v){};
  });
}

template <class Subject>
void check_load_or() {
  Subject::check(action::load_or, [](auto ref, auto v, auto active, auto&) {
    wave::prefetch(ref, active);
    return wave::load_or(ref, v, active);
  });
}

}  // namespace

TEST_CASE("loads and stores by index match the model") {
  check_load_and_store<subject<float, 16>>();
  check_load_and_store<subject<std::uint64_t, 8, form::indexed, std::int32_t>>();
  check_load_and_store<subject<std::uint8_t, 32, form::indexed, std::int64_t>>();
  check_load_and_store<test::workgroup_subject<wave::half, 4, form::indexed, std::int16_t>>();
  check_load_or<subject<std::int32_t, 64>>();
}

TEST_CASE("loads and stores through the other refs match the model") {
  check_load_and_store<subject<std::int16_t, 8, form::scalar, std::int32_t>>();
  check_load_and_store<subject<std::uint32_t, 32, form::run, std::int64_t>>();
  check_load_and_store<subject<std::uint32_t, 16, form::at_byte>>();
  check_load_and_store<subject<double, 2, form::field, std::uint64_t>>();
  check_load_and_store<subject<float, 8, form::unchecked, std::int32_t>>();
  check_load_and_store<subject<std::int64_t, 8, form::address, std::uint64_t>>();
  check_load_or<subject<double, 16, form::run, std::uint64_t>>();
}
