#include "memory/ref_model.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <optional>
#include <vector>

#include "memory/address_patterns.hpp"
#include "support/guarded.hpp"
#include "support/harness.hpp"

namespace test {
namespace {

using bits = std::uint64_t;

constexpr std::array orders{std::memory_order_consume, std::memory_order_acquire, std::memory_order_release,
                            std::memory_order_acq_rel, std::memory_order_seq_cst};

/// One call, its inputs, and the model's copy of the memory.
class trial {
 public:
  trial(const ref_subject& subject, std::span<std::byte> memory, random& source)
      : subject_(subject), type_(subject.type), memory_(memory), source_(source), values_(source.below(4)) {
    for (int cell = 0; cell < cell_count(); ++cell) set_element(type_, memory_.data(), cell, draw());
    modelled_.assign(memory_.begin(), memory_.end());
  }

  void run(address_pattern pattern, bits active) {
    choose_indices(pattern, active);
    for (int lane = 0; lane < subject_.lanes; ++lane) {
      set_element(type_, operand_.data(), lane, draw());
      const std::optional<int> cell = cell_of(lane);
      const bool hit = cell && source_.below(2) == 0;
      set_element(type_, expected_.data(), lane, hit ? element(type_, modelled_.data(), *cell) : draw());
    }
    const auto order =
        source_.below(3) == 0 ? orders.at(source_.below(orders.size())) : std::memory_order_relaxed;
    ref_call call{memory_.data(),   memory_.size(), index_.data(), operand_.data(),
                  expected_.data(), active,         order,         old_.data()};
    subject_.run(call);
    compare(call);
  }

 private:
  int cell_count() const { return static_cast<int>(memory_.size()) / type_.bytes; }
  bool is_checked() const {
    return subject_.ref_form != form::unchecked && subject_.ref_form != form::address;
  }

  /// Small values collide and wrap often, so that compares hit and many writes change nothing.
  bits draw() {
    if (values_ == 0) return source_.any(type_);
    if (values_ == 1) return nearest(type_, source_.below(4));
    if (values_ == 2) return source_.below(16) == 0 ? source_.any(type_) : nearest(type_, 3);
    return source_.finite(type_);
  }

  void choose_indices(address_pattern pattern, bits active) {
    const int count = subject_.ref_form == form::field ? cell_count() / 3 : cell_count();
    const std::vector<std::int64_t> elements = make_addresses(pattern, subject_.lanes, count, source_);
    const bool wild = source_.below(4) == 0;
    for (int lane = 0; lane < subject_.lanes; ++lane) {
      std::int64_t element = elements[static_cast<std::size_t>(lane)];
      if (!is_checked()) element = (element % count + count) % count;
      auto index = static_cast<bits>(element);
      if (subject_.ref_form == form::unchecked) index -= bits(count / 2);
      if (subject_.ref_form == form::at_byte || subject_.ref_form == form::address) {
        index = index * bits(type_.bytes) +
                (wild && source_.below(4) == 0 ? source_.below(bits(type_.bytes)) : 0);
      }
      if (subject_.ref_form == form::address) index += reinterpret_cast<std::uintptr_t>(memory_.data());
      // Flipping one high bit finds any arithmetic that wraps back into the memory.
      if (wild && (is_checked() || !is_on(active, lane)) && source_.below(3) == 0) {
        index ^= bits{1} << (8 * subject_.index_type.bytes - 1 - static_cast<int>(source_.below(4)));
      }
      set_element(subject_.index_type, index_.data(), lane, index);
    }
  }

  std::optional<int> cell_of(int lane) const {
    const form how = subject_.ref_form;
    const bool one_index = how == form::scalar || how == form::run;
    long double at =
        value_of(subject_.index_type, element(subject_.index_type, index_.data(), one_index ? 0 : lane));
    if (how == form::run) at += lane;
    const int structs = cell_count() / 3;
    const int middle = cell_count() / 2;
    if (how == form::field) at = at < structs ? 3 * at + 1 : -1;
    if (how == form::unchecked) at += middle;
    if (how == form::address)
      at -= static_cast<long double>(reinterpret_cast<std::uintptr_t>(memory_.data()));
    if (how == form::at_byte || how == form::address) at /= type_.bytes;
    if (at < 0 || at >= cell_count() || at != std::floor(at)) return std::nullopt;
    return static_cast<int>(at);
  }

  bits step(bits old, int lane) const {
    const bits operand = element(type_, operand_.data(), lane);
    switch (subject_.what) {
      case action::op: return combine(subject_.op, type_, old, operand);
      case action::callable: return wrap(type_, old * callable_factor + operand);
      case action::compare_exchange: return old == element(type_, expected_.data(), lane) ? operand : old;
      case action::store: return operand;
      default: return old;
    }
  }

  /// Only arithmetic leaves the payload of a NaN open.
  std::vector<bits> unpack(const void* array, int count) const {
    const bool arithmetic = subject_.what == action::op && subject_.op <= model::op::mul;
    std::vector<bits> values(static_cast<std::size_t>(count));
    for (int i = 0; bits & value : values) {
      value = element(type_, array, i++);
      if (arithmetic) value = canonical(type_, value);
    }
    return values;
  }

  void compare(const ref_call& call) {
    std::array<bits, 64> old{};
    bits in_bounds = 0;
    bits exchanged = 0;
    for (int lane = 0; lane < subject_.lanes; ++lane) {
      const std::optional<int> cell = cell_of(lane);
      if (cell) in_bounds |= bits{1} << lane;
      bits seen = subject_.what == action::load_or ? element(type_, operand_.data(), lane) : 0;
      if (cell && is_on(call.active, lane)) {
        seen = element(type_, modelled_.data(), *cell);
        set_element(type_, modelled_.data(), *cell, step(seen, lane));
        if (seen == element(type_, expected_.data(), lane)) exchanged |= bits{1} << lane;
      }
      if (subject_.what != action::store) set_element(type_, old.data(), lane, seen);
    }

    INFO("active ", call.active, ", order ", static_cast<int>(call.order));
    check_same_bits(unpack(old_.data(), subject_.lanes), unpack(old.data(), subject_.lanes));
    if (std::memcmp(memory_.data(), modelled_.data(), memory_.size()) != 0) {
      check_same_bits(unpack(memory_.data(), cell_count()), unpack(modelled_.data(), cell_count()));
      std::memcpy(modelled_.data(), memory_.data(), memory_.size());
    }
    if (is_checked()) CHECK(call.in_bounds == in_bounds);
    if (subject_.what == action::compare_exchange) {
      CHECK(call.exchanged == exchanged);
      CHECK(call.failed == ((call.active & in_bounds) ^ exchanged));
    }
  }

  const ref_subject& subject_;
  model::type type_;
  std::span<std::byte> memory_;
  random& source_;
  std::uint32_t values_;
  std::vector<std::byte> modelled_;
  std::array<bits, 64> index_{}, operand_{}, expected_{}, old_{};
};

}  // namespace

void check_against_model(const ref_subject& subject) {
  INFO(subject.type, " x ", subject.lanes, ", ", subject.op, ", action ", static_cast<int>(subject.what),
       ", form ", static_cast<int>(subject.ref_form));
  random source;
  const guarded_memory pages(4096);
  const auto bytes = static_cast<std::size_t>(subject.type.bytes);
  for (int round = 0; round < 6 * address_pattern_count; ++round) {
    const auto pattern = static_cast<address_pattern>(round % address_pattern_count);
    CAPTURE(round);
    // The memory touches the guard page at one end or the other, and so starts at any alignment.
    const std::size_t size = (96 + source.below(128)) * bytes;
    trial next(subject, source.below(4) == 0 ? pages.as().first(size) : pages.as().last(size), source);
    const std::vector<bits> masks = source.masks(subject.lanes);
    for (const bits active : masks) {
      next.run(pattern, active);
      if (source.below(2) == 0) next.run(pattern, masks[1]);
    }
  }
}

}  // namespace test
