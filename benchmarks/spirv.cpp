// What a call through a spirv.hpp pointer adds. The pointers come from a build with no -march flag; the
// baseline is the same wave call, inlined into the loop and compiled with the target's flags. Both work on
// the same lane arrays. Times are for a whole wave of 32.
#include <array>
#include <bit>
#include <memory>
#include <random>

#include <wave/wave.hpp>

#include "harness/suite.hpp"
#include "spirv/tables.hpp"

namespace bench::shaders {
namespace {

using u32 = std::uint32_t;
using u64 = std::uint64_t;
using spirv::float32;
using spirv::uint32;

constexpr int N = wave_size;
constexpr u32 side = 64;  // of the images; a buffer has as many words
constexpr std::size_t repeats = 64;
constexpr double allowance_ns = 10;

/// The targets that are no better than this module's.
constexpr std::int64_t allowed = ~(HWY_STATIC_TARGET - 1);

enum class pattern { one_address, row, scattered };

/// One wave's registers.
struct alignas(64) registers {
  u32 value[4 * N];  // floats from 0 to 1, also read as integers
  u32 result[4 * N];
  u64 address[N];
  u64 wide_ballot[N];
  u32 ballot[4 * N];
  u32 offset[N];
  std::int32_t x[N], y[N];
  u32 lane[N];
  u32 flag[N];
  u32 small[4 * N];  // uniform, and below 3
  u64 active;
};

struct machine {
  machine(pattern shape, bool divergent) {
    std::mt19937 draw;
    const auto below = [&](u32 bound) { return static_cast<u32>(draw() % bound); };
    for (registers& w : waves) {
      const u32 first = below(side * side / N) * N;
      const auto bits = static_cast<u32>(draw());
      for (u32& value : w.value) value = std::bit_cast<u32>(static_cast<float>(below(1024)) / 1024);
      for (u32 i = 0; i < N; ++i) {
        const u32 cell =
            shape == pattern::scattered ? below(side * side) : first + (shape == pattern::row ? i : 0);
        w.offset[i] = 4 * cell;
        w.address[i] = reinterpret_cast<std::uintptr_t>(&memory[cell]);
        w.x[i] = static_cast<std::int32_t>(cell % side);
        w.y[i] = static_cast<std::int32_t>(cell / side);
        w.wide_ballot[i] = w.ballot[i] = bits;
        w.lane[i] = below(N);
        w.flag[i] = below(2);
      }
      for (u32 c = 0; c < 4; ++c) std::fill_n(w.small + c * N, N, below(3));
      w.active = divergent ? draw() : ~u32{0};
    }
  }

  std::array<registers, 12> waves{};
  alignas(64) std::array<u32, std::size_t{side} * side> memory{};
  wave::any_image image;
};

struct setting {
  pattern shape = pattern::scattered;
  wave::format format = wave::format::r32ui;
  int calls = 1;
};

/// Each way takes the machine and one wave's registers.
template <class Pointer, class Inline>
void add_case(suite& cases, const std::string& name, setting how, Pointer by_pointer, Inline inlined) {
  for (const bool divergent : {false, true}) {
    const auto prepare = [=] {
      const auto state = std::make_shared<machine>(how.shape, divergent);
      state->image = {
          how.format, wave::dim::d2, std::as_writable_bytes(std::span(state->memory)), {side, side}};
      const auto pass = [state](auto way) {
        return [state, way] {
          machine& m = *state;
          for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
            for (registers& w : m.waves) way(m, w);
            asm volatile("" ::: "memory");
          }
        };
      };
      const auto reset = [state] {
        for (std::size_t i = 0; i < state->memory.size(); ++i)
          state->memory[i] = 0x3F000000 + static_cast<u32>(i);
        for (registers& w : state->waves) std::ranges::fill(w.result, 0);
      };
      const auto result = [state] {
        u64 hash = digest(state->memory);
        for (const registers& w : state->waves) hash = hash * 31 + digest(w.result);
        return hash;
      };
      return trial{repeats * state->waves.size(), reset, pass(by_pointer), pass(inlined), result};
    };
    cases.push_back(
        {{name + (divergent ? "/half_active" : "/all_active"), "inline", 0, allowance_ns * how.calls},
         prepare});
  }
}

template <class T = u32>
wave::varying<T, N> lanes(const void* array, int component = 0) {
  return wave::varying<T, N>::load(static_cast<const T*>(array) + component * N);
}

template <class T>
void give(registers& w, const wave::varying<T, N>& v, int component = 0) {
  wave::bit_cast<u32>(v).store(w.result + component * N);
}

wave::mask<N> on(const registers& w) { return wave::mask<N>::from_bits(w.active); }

template <class T>
void give_active(registers& w, const T& v) {
  give(w, wave::select(on(w), v, T{}));
}

void add_atomics(suite& cases) {
  const auto add = [&](const std::string& name, spirv::atomic_instruction asked, pattern shape, auto call) {
    asked.wave_size = N;
    const spirv::atomic_function function = find(asked, allowed);
    const bool by_address = asked.storage_class == 5349;
    const auto by_pointer = [=](machine& m, registers& w) {
      const spirv::pointers where{by_address ? static_cast<void*>(w.address) : w.offset, m.memory.data(),
                                  sizeof m.memory};
      function(w.result, &where, w.value, w.value + N, w.active);
    };
    add_case(cases, "atomic/" + name, {shape}, by_pointer,
             [=](machine& m, registers& w) { give(w, call(m, w)); });
  };
  const auto cell = []<class T>(machine& m, registers& w, T) {
    return wave::buffer<u32>(m.memory).at_byte<T>(lanes(w.offset));
  };
  const auto integer_add = [=](machine& m, registers& w) {
    return wave::atomic_add(cell(m, w, 0U), lanes(w.value), on(w));
  };
  add("IAdd/one_address", {234, uint32}, pattern::one_address, integer_add);
  add("IAdd/row", {234, uint32}, pattern::row, integer_add);
  add("IAdd/scattered", {234, uint32}, pattern::scattered, integer_add);
  add("IIncrement/one_address", {232, uint32}, pattern::one_address,
      [=](machine& m, registers& w) { return wave::atomic_add(cell(m, w, 0U), 1, on(w)); });
  add("FAdd/row", {6035, float32}, pattern::row, [=](machine& m, registers& w) {
    return wave::atomic_add(cell(m, w, 0.0F), lanes<float>(w.value), on(w));
  });
  add("UMin/scattered", {237, uint32}, pattern::scattered,
      [=](machine& m, registers& w) { return wave::atomic_min(cell(m, w, 0U), lanes(w.value), on(w)); });
  add("Load/row", {227, uint32}, pattern::row,
      [=](machine& m, registers& w) { return wave::atomic_load(cell(m, w, 0U), on(w)); });
  add("CompareExchange/scattered", {230, uint32}, pattern::scattered, [=](machine& m, registers& w) {
    return wave::atomic_compare_exchange(cell(m, w, 0U), lanes(w.value, 1), lanes(w.value), on(w)).old;
  });
  add("IAdd/workgroup", {.opcode = 234, .type = uint32, .storage_class = 4}, pattern::scattered,
      [](machine& m, registers& w) {
        return wave::atomic_add(wave::workgroup_memory<u32>(m.memory).at_byte<u32>(lanes(w.offset)),
                                lanes(w.value), on(w));
      });
  add("IAdd/by_address", {.opcode = 234, .type = uint32, .storage_class = 5349}, pattern::one_address,
      [](machine&, registers& w) {
        return wave::atomic_add(wave::unchecked<u32>(lanes<u64>(w.address)), lanes(w.value), on(w));
      });
}

/// Where an operand is in `registers`.
using operand = std::size_t;
constexpr operand value = offsetof(registers, value);
constexpr operand flag = offsetof(registers, flag);
constexpr operand small = offsetof(registers, small);

template <class Instruction, class Inline>
void add_subgroup(suite& cases, const std::string& name, Instruction asked, std::array<operand, 3> operands,
                  Inline inlined) {
  asked.wave_size = N;
  const spirv::subgroup_function function = find(asked, allowed);
  const auto by_pointer = [=](machine&, registers& w) {
    const auto* first = reinterpret_cast<const std::byte*>(&w);
    function(w.result, first + operands[0], first + operands[1], first + operands[2], w.active);
  };
  add_case(cases, "subgroup/" + name, {}, by_pointer, [=](machine&, registers& w) { inlined(w); });
}

using words = wave::varying<u32, N>;
using floats = wave::varying<float, N>;
using instruction = spirv::subgroup_instruction;

void add_ballots(suite& cases) {
  add_subgroup(cases, "Elect", instruction{333}, {},
               [](registers& w) { give(w, wave::select(wave::elect(on(w)), words(1), 0)); });
  add_subgroup(cases, "Any", instruction{335}, {flag},
               [](registers& w) { give_active(w, words(u32{wave::vote_any(lanes(w.flag) != 0, on(w))})); });
  add_subgroup(cases, "AllEqual", instruction{336, uint32}, {value},
               [](registers& w) { give_active(w, words(u32{wave::vote_equal(lanes(w.value), on(w))})); });
  add_subgroup(cases, "Ballot", instruction{339}, {flag}, [](registers& w) {
    give_active(w, words(static_cast<u32>(wave::ballot(lanes(w.flag) != 0, on(w)))));
    for (int c = 1; c < 4; ++c) give(w, words(0), c);
  });
  add_subgroup(cases, "BallotBitCount", instruction{.opcode = 342, .group_operation = 2},
               {offsetof(registers, ballot)},
               [](registers& w) { give_active(w, wave::ballot_exclusive_bit_count<N>(w.ballot[0])); });
  add_subgroup(cases, "BallotFindLSB", instruction{343}, {offsetof(registers, ballot)},
               [](registers& w) { give_active(w, words(wave::ballot_find_lsb<N>(w.ballot[0]))); });
  add_subgroup(cases, "Mbcnt", spirv::amd_ballot_instruction{4, spirv::uint64},
               {offsetof(registers, wide_ballot)},
               [](registers& w) { give_active(w, wave::mbcnt(lanes<u64>(w.wide_ballot))); });
  add_subgroup(cases, "Partition", instruction{5296, uint32}, {offsetof(registers, lane)}, [](registers& w) {
    give(w, wave::convert<u32>(wave::match(lanes(w.lane), on(w))));
    for (int c = 1; c < 4; ++c) give(w, words(0), c);
  });
}

void add_shuffles(suite& cases) {
  using amd = spirv::amd_ballot_instruction;
  add_subgroup(cases, "BroadcastFirst", instruction{338, uint32}, {value},
               [](registers& w) { give_active(w, words(wave::broadcast_first(lanes(w.value), on(w)))); });
  add_subgroup(cases, "Shuffle", instruction{345, uint32}, {value, offsetof(registers, lane)},
               [](registers& w) { give(w, wave::shuffle(lanes(w.value), lanes(w.lane), on(w))); });
  add_subgroup(cases, "ShuffleXor", instruction{346, uint32}, {value, small},
               [](registers& w) { give(w, wave::shuffle_xor(lanes(w.value), w.small[0], on(w))); });
  add_subgroup(cases, "ShuffleUp", instruction{347, uint32}, {value, small},
               [](registers& w) { give(w, wave::shuffle_up(lanes(w.value), w.small[0], on(w))); });
  add_subgroup(cases, "Rotate", instruction{4431, uint32}, {value, small},
               [](registers& w) { give(w, wave::rotate(lanes(w.value), w.small[0], on(w))); });
  add_subgroup(cases, "QuadSwap", instruction{366, uint32}, {value, small},
               [](registers& w) { give(w, wave::shuffle_xor(lanes(w.value), w.small[0] + 1, on(w))); });
  add_subgroup(cases, "Swizzle", amd{1, uint32}, {value, small}, [](registers& w) {
    const wave::quad_pattern pattern{{w.small[0], w.small[N], w.small[2 * N], w.small[3 * N]}};
    give(w, wave::quad_swizzle(lanes(w.value), pattern.packed(), on(w)));
  });
  add_subgroup(cases, "SwizzleMasked", amd{2, uint32}, {value, small}, [](registers& w) {
    give(w, wave::masked_swizzle(lanes(w.value), w.small[0] | w.small[N] << 5 | w.small[2 * N] << 10, on(w)));
  });
  add_subgroup(cases, "WriteInvocation", amd{3, uint32}, {value, small, small}, [](registers& w) {
    give(w, wave::write_invocation(lanes(w.value), w.small[0], w.small[0], on(w)));
  });
  add_subgroup(cases, "Fwidth", instruction{209, float32}, {value},
               [](registers& w) { give_active(w, wave::fwidth(lanes<float>(w.value))); });
}

void add_scans(suite& cases) {
  namespace op = wave::op;
  const auto grouped = [](u32 opcode, spirv::scalar_type type, u32 operation, u32 cluster_size = 0) {
    return instruction{
        .opcode = opcode, .type = type, .group_operation = operation, .cluster_size = cluster_size};
  };
  add_subgroup(cases, "IAdd/Reduce", grouped(349, uint32, 0), {value},
               [](registers& w) { give_active(w, words(wave::reduce(op::add, lanes(w.value), on(w)))); });
  add_subgroup(cases, "FMax/Reduce", grouped(358, float32, 0), {value}, [](registers& w) {
    give_active(w, floats(wave::reduce(op::max, lanes<float>(w.value), on(w))));
  });
  add_subgroup(cases, "FAdd/InclusiveScan", grouped(350, float32, 1), {value},
               [](registers& w) { give(w, wave::inclusive_scan(op::add, lanes<float>(w.value), on(w))); });
  add_subgroup(cases, "UMax/ExclusiveScan", grouped(357, uint32, 2), {value},
               [](registers& w) { give(w, wave::exclusive_scan(op::max, lanes(w.value), on(w))); });
  add_subgroup(cases, "FAdd/ClusteredReduce", grouped(350, float32, 3, 8), {value}, [](registers& w) {
    give(w, wave::clustered_reduce<8>(op::add, lanes<float>(w.value), on(w)));
  });
}

void add_images(suite& cases) {
  const auto texels = [](machine& m, registers& w) {
    return spirv::texels{&m.image, 1, nullptr, {w.x, w.y}};
  };
  const auto texel = [](const auto& image, registers& w) {
    return image.texel(lanes<std::int32_t>(w.x), lanes<std::int32_t>(w.y));
  };
  const spirv::image_function read = find(spirv::image_instruction{98, float32, N}, allowed);
  const spirv::image_function write = find(spirv::image_instruction{99, float32, N}, allowed);
  const spirv::image_function point = find(spirv::image_instruction{60, uint32, N}, allowed);
  const spirv::image_function size = find(spirv::image_instruction{104, {}, N}, allowed);
  const spirv::atomic_function add = find(spirv::atomic_instruction{234, uint32, N, 11}, allowed);

  for (const pattern shape : {pattern::row, pattern::scattered}) {
    const std::string place = shape == pattern::row ? "/row" : "/scattered";
    add_case(
        cases, "image/Read/rgba8" + place, {shape, wave::format::rgba8},
        [=](machine& m, registers& w) {
          const spirv::texels where = texels(m, w);
          read(w.result, &where, nullptr, w.active);
        },
        [=](machine& m, registers& w) {
          const auto color = wave::load<float>(texel(m.image, w), on(w));
          for (int c = 0; c < 4; ++c) give(w, color[c], c);
        });
    add_case(
        cases, "image/Write/rgba8" + place, {shape, wave::format::rgba8},
        [=](machine& m, registers& w) {
          const spirv::texels where = texels(m, w);
          write(nullptr, &where, w.value, w.active);
        },
        [=](machine& m, registers& w) {
          const auto channel = [&](int c) { return lanes<float>(w.value, c); };
          wave::store(texel(m.image, w), wave::rgba{channel(0), channel(1), channel(2), channel(3)}, on(w));
        });
    add_case(
        cases, "image/TexelPointer+IAdd" + place, {.shape = shape, .calls = 2},
        [=](machine& m, registers& w) {
          const spirv::texels where = texels(m, w);
          point(w.address, &where, nullptr, w.active);
          const spirv::pointers pointer{w.address};
          add(w.result, &pointer, w.value, nullptr, w.active);
        },
        [=](machine& m, registers& w) {
          give(w, wave::atomic_add(texel(m.image.as<u32>(), w), lanes(w.value), on(w)));
        });
  }
  add_case(
      cases, "image/QuerySize", {},
      [=](machine& m, registers& w) {
        const spirv::texels where = texels(m, w);
        size(w.result, &where, nullptr, w.active);
      },
      [](machine& m, registers& w) {
        const auto answer = m.image.size_query();
        for (int c = 0; c < 3; ++c)
          give(w, wave::select(on(w), words(answer[static_cast<std::size_t>(c)]), 0), c);
      });
}

}  // namespace
}  // namespace bench::shaders

void add_cases(bench::suite& suite) {
  using namespace bench::shaders;
  add_atomics(suite);
  add_ballots(suite);
  add_shuffles(suite);
  add_scans(suite);
  add_images(suite);
}
