// Every atomic instruction, in every kind of storage, against its lanes run one at a time.
#include <cstring>
#include <span>
#include <thread>

#include <spirv/unified1/spirv.hpp>

#include "spirv/lane_buffer.hpp"
#include "spirv/tables.hpp"
#include "support/guarded.hpp"

namespace test {
namespace {

using model::op;
using std::size_t;
using std::uint64_t;

enum class takes { integers, floats, both };

struct atomic {
  spv::Op opcode;
  takes types;
  op does;
  bool is_signed = false;
};

constexpr atomic atomics[] = {
    {spv::OpAtomicLoad, takes::both, op::exchange},
    {spv::OpAtomicStore, takes::both, op::exchange},
    {spv::OpAtomicExchange, takes::both, op::exchange},
    {spv::OpAtomicCompareExchange, takes::integers, op::exchange},
    {spv::OpAtomicCompareExchangeWeak, takes::integers, op::exchange},
    {spv::OpAtomicIIncrement, takes::integers, op::add},
    {spv::OpAtomicIDecrement, takes::integers, op::sub},
    {spv::OpAtomicIAdd, takes::integers, op::add},
    {spv::OpAtomicISub, takes::integers, op::sub},
    {spv::OpAtomicSMin, takes::integers, op::min, true},
    {spv::OpAtomicUMin, takes::integers, op::min},
    {spv::OpAtomicSMax, takes::integers, op::max, true},
    {spv::OpAtomicUMax, takes::integers, op::max},
    {spv::OpAtomicAnd, takes::integers, op::bit_and},
    {spv::OpAtomicOr, takes::integers, op::bit_or},
    {spv::OpAtomicXor, takes::integers, op::bit_xor},
    {spv::OpAtomicFMinEXT, takes::floats, op::min},
    {spv::OpAtomicFMaxEXT, takes::floats, op::max},
    {spv::OpAtomicFAddEXT, takes::floats, op::add},
};

enum class pattern { one_cell, consecutive, few_cells, hostile };

constexpr size_t island_bytes = 640;
constexpr size_t near = size_t{3} << 20;
constexpr size_t far = size_t{5} << 30;  // more than 32-bit offsets can span

/// One instruction on the two ends of some memory. Offsets reach only the last, before an unreadable page.
class trial {
 public:
  trial(const table& from, const atomic& what, const spirv::atomic_instruction& asked,
        std::span<std::byte> memory)
      : what_(what),
        type_(model_of(asked.type)),
        lanes_(asked.wave_size),
        function_(from.atomic(asked)),
        by_address_(asked.storage_class == spv::StorageClassPhysicalStorageBuffer),
        islands_{memory.last(island_bytes).data(), memory.data()} {
    type_.is_signed = type_.is_float || what.is_signed;
  }

  void run(random& draw, pattern shape, uint64_t active) {
    std::vector<std::byte> expected_memory(2 * island_bytes);
    for (size_t at = 0; at < expected_memory.size(); at += size())
      model::set_element(type_, &expected_memory[at], 0, any_value(draw));
    for (size_t i = 0; i < 2; ++i) std::memcpy(islands_[i], &expected_memory[i * island_bytes], island_bytes);

    bit_patterns pointers(lanes_), values(lanes_), comparators(lanes_), expected(lanes_);
    for (size_t lane = 0; lane < lanes_; ++lane) {
      const size_t at = place(draw, shape, lane);
      const bool valid = shape != pattern::hostile || draw.below(3) != 0;
      pointers[lane] = valid ? pointer_to(at) : bad_pointer(draw, at);
      const uint64_t old = model::element(type_, &expected_memory[at], 0);
      values[lane] = counts() ? 1 : any_value(draw);
      comparators[lane] = draw.below(3) == 0 ? any_value(draw) : old;
      if (!valid || !is_on(active, static_cast<int>(lane))) continue;
      expected[lane] = old;
      if (what_.opcode != spv::OpAtomicLoad && (!compares() || comparators[lane] == old))
        model::set_element(type_, &expected_memory[at], 0, combine(what_.does, type_, old, values[lane]));
    }

    const bit_patterns results = call(pointers, values, comparators, active);
    if (what_.opcode != spv::OpAtomicStore) check_same_bits(results, expected);
    for (size_t i = 0; i < 2; ++i) {
      check_same_bits(std::span(islands_[i], island_bytes),
                      std::span(expected_memory).subspan(i * island_bytes, island_bytes));
    }
  }

 private:
  size_t size() const { return static_cast<size_t>(type_.bytes); }
  bool counts() const {
    return what_.opcode == spv::OpAtomicIIncrement || what_.opcode == spv::OpAtomicIDecrement;
  }
  bool compares() const {
    return what_.opcode == spv::OpAtomicCompareExchange || what_.opcode == spv::OpAtomicCompareExchangeWeak;
  }

  // The payload of a NaN that arithmetic makes is unspecified.
  uint64_t any_value(random& draw) const {
    return what_.does == op::add ? draw.finite(type_) : model::canonical(type_, draw.any(type_));
  }

  size_t place(random& draw, pattern shape, size_t lane) const {
    const size_t last = island_bytes / size() - 1;
    if (shape == pattern::one_cell) return last * size();
    if (shape == pattern::consecutive) return lane * size();
    const size_t cell = last - draw.below(shape == pattern::few_cells ? 3 : last + 1);
    return cell * size() + (by_address_ ? draw.below(2) * island_bytes : 0);
  }

  uint64_t pointer_to(size_t at) const {
    return by_address_ ? reinterpret_cast<std::uintptr_t>(islands_[at / island_bytes] + at % island_bytes)
                       : at;
  }

  uint64_t bad_pointer(random& draw, size_t at) const {
    if (draw.below(2) == 0) return pointer_to(at) + size() / 2;
    const uint64_t outside[] = {island_bytes, 0x80000000, 0x100000000 - size()};
    return by_address_ ? 0 : outside[draw.below(3)];
  }

  /// Operands that the instruction lacks are null.
  bit_patterns call(const bit_patterns& pointers, const bit_patterns& values, const bit_patterns& comparators,
                    uint64_t active) const {
    lane_buffer where({by_address_ ? 8 : 4, false, false}, pointers);
    lane_buffer value(type_, values), comparator(type_, comparators), result(type_, lanes_);
    const spirv::pointers pointer = by_address_ ? spirv::pointers{where.data()}
                                                : spirv::pointers{where.data(), islands_[0], island_bytes};
    function_(what_.opcode == spv::OpAtomicStore ? nullptr : result.data(), &pointer,
              counts() || what_.opcode == spv::OpAtomicLoad ? nullptr : value.data(),
              compares() ? comparator.data() : nullptr, active);
    return result.values();
  }

  atomic what_;
  model::type type_;
  size_t lanes_;
  spirv::atomic_function function_;
  bool by_address_;
  std::byte* islands_[2];
};

void check_atomic(const table& from, const atomic& what, spirv::scalar_type type,
                  std::span<std::byte> memory) {
  const std::uint32_t weakest =
      what.opcode == spv::OpAtomicStore ? spv::MemorySemanticsReleaseMask : spv::MemorySemanticsAcquireMask;
  random draw;
  for (const spv::StorageClass storage :
       {spv::StorageClassStorageBuffer, spv::StorageClassWorkgroup, spv::StorageClassPhysicalStorageBuffer}) {
    for (const std::uint32_t order : {0U, weakest, 0U + spv::MemorySemanticsSequentiallyConsistentMask}) {
      trial attempt(from, what, {what.opcode, type, from.wave_size, storage, spv::ScopeDevice, order},
                    order == weakest ? memory.last(near) : memory);
      const bit_patterns masks = draw.masks(from.lanes());
      for (const pattern shape :
           {pattern::one_cell, pattern::consecutive, pattern::few_cells, pattern::hostile}) {
        for (const uint64_t active : {~uint64_t{0}, masks[draw.below(masks.size())]}) {
          INFO(from, ", opcode ", what.opcode, ", ", model_of(type), ", storage ", storage, ", order ", order,
               ", pattern ", shape, ", active ", active);
          attempt.run(draw, shape, active);
        }
      }
    }
  }
}

TEST_CASE("atomics give what their lanes would, lowest first") {
  const guarded_memory memory(far + island_bytes);
  for (const table& from : tables()) {
    for (const atomic& what : atomics) {
      // The opcode decides signedness, so the types have both.
      for (const spirv::scalar_type type :
           {spirv::int32, spirv::uint64, spirv::float16, spirv::float32, spirv::float64}) {
        const takes other = model_of(type).is_float ? takes::integers : takes::floats;
        if (from.has(type) && what.types != other) check_atomic(from, what, type, memory.as());
      }
    }
  }
}

/// An instruction on one word, with the same value in every lane.
class word_atomic {
 public:
  word_atomic(const table& from, spv::Op opcode, std::uint32_t semantics)
      : function_(from.atomic(
            {.opcode = opcode, .type = spirv::uint32, .wave_size = from.wave_size, .semantics = semantics})) {
  }

  std::uint32_t operator()(std::uint32_t& word, std::uint32_t value = 0, uint64_t active = 1) const {
    const std::uint32_t offsets[64] = {};
    const std::vector<std::uint32_t> values(64, value);
    std::uint32_t old[64] = {};
    const spirv::pointers pointer{offsets, &word, sizeof word};
    function_(old, &pointer, values.data(), nullptr, active);
    return old[0];
  }

 private:
  spirv::atomic_function function_;
};

// On x86 it takes ThreadSanitizer to see an order that is too weak.
TEST_CASE("a lock made of acquire and release semantics guards plain memory") {
  constexpr std::uint32_t uniform = spv::MemorySemanticsUniformMemoryMask;
  constexpr std::uint32_t turns = 500;
  for (const table& from : tables()) {
    const word_atomic add(from, spv::OpAtomicIAdd, 0);
    const word_atomic load(from, spv::OpAtomicLoad, uniform | spv::MemorySemanticsAcquireMask);
    const word_atomic store(from, spv::OpAtomicStore, uniform | spv::MemorySemanticsReleaseMask);
    const word_atomic exchange(from, spv::OpAtomicExchange, uniform | spv::MemorySemanticsAcquireMask);
    std::uint32_t lock = 0, guarded = 0, tickets = 0;
    const auto work = [&] {
      for (std::uint32_t turn = 0; turn < turns; ++turn) {
        add(tickets, 1, ~uint64_t{0});
        while (load(lock) != 0 || exchange(lock, 1) != 0) std::this_thread::yield();
        ++guarded;
        store(lock, 0);
      }
    };
    std::thread other(work);
    work();
    other.join();
    CHECK(guarded == 2 * turns);
    CHECK(tickets == 2 * turns * from.wave_size);
  }
}

TEST_CASE("the order picks the code, and the other semantics and the scope do not") {
  for (const table& from : tables()) {
    const auto find = [&](spv::Op opcode, std::uint32_t semantics, std::uint32_t scope = spv::ScopeDevice) {
      return reinterpret_cast<std::uintptr_t>(from.atomic(
          {opcode, spirv::uint32, from.wave_size, spv::StorageClassStorageBuffer, scope, semantics}));
    };
    CHECK(find(spv::OpAtomicIAdd, 0x48) != find(spv::OpAtomicIAdd, 0));
    CHECK(find(spv::OpAtomicIAdd, 0x48) == find(spv::OpAtomicIAdd, 0x6808, spv::ScopeWorkgroup));
    CHECK(find(spv::OpAtomicIAdd, 0x40) == find(spv::OpAtomicIAdd, 0));
    CHECK(find(spv::OpAtomicLoad, 0x42) != find(spv::OpAtomicLoad, 0));
    CHECK(find(spv::OpAtomicStore, 0x44) != find(spv::OpAtomicStore, 0));
    CHECK(find(spv::OpAtomicStore, 0x44) != find(spv::OpAtomicStore, 0x50));
  }
}

}  // namespace
}  // namespace test
