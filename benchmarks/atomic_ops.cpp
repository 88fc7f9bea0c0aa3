// The other operations, lane types and memory orders, at N=32.
#include "atomics/cases.hpp"

namespace bench::atomics {
namespace {

using u32 = std::uint32_t;

struct max : depth_operands {
  static constexpr const char* name = "max";
  static constexpr u32 first_value = 0;
  HWY_INLINE static auto call(const auto&... arguments) { return wave::atomic_max(arguments...); }
  static std::int32_t lane(std::int32_t& cell, std::int32_t value) {
    return exchange_loop(cell, [value](std::int32_t old) { return std::max(old, value); });
  }
};

struct bit_or : small_operands {
  static constexpr const char* name = "or";
  static u32 operand(u32 noise, u32 /*wave_noise*/, u32 /*lane*/) { return 1U << noise % 32; }
  HWY_INLINE static auto call(const auto&... arguments) { return wave::atomic_or(arguments...); }
  static u32 lane(u32& cell, u32 value) { return std::atomic_ref{cell}.fetch_or(value, relaxed); }
};

struct bit_xor : small_operands {
  static constexpr const char* name = "xor";
  HWY_INLINE static auto call(const auto&... arguments) { return wave::atomic_xor(arguments...); }
  static u32 lane(u32& cell, u32 value) { return std::atomic_ref{cell}.fetch_xor(value, relaxed); }
};

struct exchange : small_operands {
  static constexpr const char* name = "exchange";
  HWY_INLINE static auto call(const auto&... arguments) { return wave::atomic_exchange(arguments...); }
  static u32 lane(u32& cell, u32 value) { return std::atomic_ref{cell}.exchange(value, relaxed); }
};

/// Claims a cell if it is empty, as a hash table does.
struct compare_exchange : small_operands {
  static constexpr const char* name = "compare_exchange";
  HWY_INLINE static auto call(const auto& target, const auto& value, const auto& active) {
    return wave::atomic_compare_exchange(target, 0U, value, active).old;
  }
  static u32 lane(u32& cell, u32 value) {
    u32 old = 0;
    std::atomic_ref{cell}.compare_exchange_strong(old, value, relaxed);
    return old;
  }
};

struct inc_wrap : small_operands {
  static constexpr const char* name = "inc_wrap";
  HWY_INLINE static auto call(const auto&... arguments) { return wave::atomic_inc_wrap(arguments...); }
  static u32 lane(u32& cell, u32 limit) {
    return exchange_loop(cell, [limit](u32 old) { return old >= limit ? 0 : old + 1; });
  }
};

struct load : small_operands {
  static constexpr const char* name = "load";
  static constexpr u32 first_value = 7;
  HWY_INLINE static auto call(const auto& target, const auto& /*value*/, const auto& active) {
    return wave::atomic_load(target, active);
  }
  static u32 lane(u32& cell, u32 /*value*/) { return std::atomic_ref{cell}.load(relaxed); }
};

struct store : small_operands {
  static constexpr const char* name = "store";
  template <class Lanes>
  HWY_INLINE static Lanes call(const auto& target, const Lanes& value, const auto& active) {
    wave::atomic_store(target, value, active);
    return Lanes{0U};
  }
  static u32 lane(u32& cell, u32 value) {
    std::atomic_ref{cell}.store(value, relaxed);
    return 0;
  }
};

struct ordered_add : small_operands {
  static constexpr const char* name = "add_seq_cst";
  HWY_INLINE static auto call(const auto&... arguments) {
    return wave::atomic_add(arguments..., std::memory_order_seq_cst);
  }
  static u32 lane(u32& cell, u32 value) { return std::atomic_ref{cell}.fetch_add(value); }
};

template <class Op, class T>
void add_operation(suite& cases, pattern typical) {
  for (const pattern addresses : all_patterns) {
    add_case(cases, make_contest<Op, T, 32>(), {addresses}, keeps_up,
             addresses == typical ? runs_in::every_run : runs_in::sweep);
  }
}

void add_all(suite& cases) {
  using enum pattern;
  add_operation<max, std::int32_t>(cases, spans);
  add_operation<min, std::uint64_t>(cases, quads);
  add_operation<bit_or, u32>(cases, scattered);
  add_operation<bit_xor, u32>(cases, runs);
  add_operation<exchange, u32>(cases, runs);
  add_operation<compare_exchange, u32>(cases, scattered);
  add_operation<inc_wrap, u32>(cases, one_address);
  add_operation<load, u32>(cases, scattered);
  add_operation<store, u32>(cases, scattered);
  add_operation<ordered_add, u32>(cases, runs);
  add_operation<add, std::uint8_t>(cases, spans);
  add_operation<add, std::uint16_t>(cases, runs);
}

}  // namespace
}  // namespace bench::atomics

void add_cases(bench::suite& suite) { bench::atomics::add_all(suite); }
