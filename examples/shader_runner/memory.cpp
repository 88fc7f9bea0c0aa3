// Pointers, and plain loads and stores. Out of bounds, a load gives 0 and a store does nothing.
#include <algorithm>
#include <atomic>

#include "shader_runner/descriptors.hpp"
#include "shader_runner/translator.hpp"

namespace shader_runner {
namespace {

/// An offset that is outside every region, and stays so when more is added.
constexpr std::uint64_t nowhere = ~word{0};

/// An array index in an access chain.
struct subscript {
  reg index;
  word stride;
  word length;  // 0 for a runtime array, which ends where its region does
};

void access_chain(translator& t, const instruction& in) {
  t.require_32_bits(in, in.ids);
  std::uint64_t fixed = 0;
  std::vector<subscript> subscripts;
  const data_type* part = t.shader.type_of(in.ids[0]).element;
  for (const id index : std::span(in.ids).subspan(1)) {
    if (part->kind == spv::OpTypeStruct) {
      fixed += part->offsets.at(t.shader.scalar_constant(index));
      part = part->members[t.shader.scalar_constant(index)];
    } else {
      subscripts.push_back({t[index], part->stride, part->length});
      part = part->element;
    }
  }
  t.add([fixed, subscripts, base = t[in.ids[0]], to = t[in.result]](wave_state& w) {
    w.write(to, w[base]);
    w.for_each_lane([&](int lane) {
      std::uint64_t offset = std::min(w[base + 1][lane] + fixed, nowhere);
      for (const subscript& next : subscripts) {
        const std::uint64_t index = w[next.index][lane];
        offset = next.length != 0 && index >= next.length ? nowhere
                                                          : std::min(offset + index * next.stride, nowhere);
      }
      w[to + 1][lane] = static_cast<word>(offset);
    });
  });
}

/// Accesses are relaxed atomics, because other threads' workgroups may race with them.
template <bool Stores>
void transfer(translator& t, id pointer, reg value) {
  t.add([fields = fields_of(*t.shader.type_of(pointer).element), from = t[pointer], value](wave_state& w) {
    const region memory = w.regions.at(w.uniform(from));
    const word* offsets = w[from + 1];
    for (word i = 0; i < fields.size(); ++i) {
      word* values = w[value + i];
      w.for_each_lane([&](int lane) {
        const std::uint64_t offset = std::uint64_t{offsets[lane]} + fields[i].offset;
        if (offset + sizeof(word) > memory.bytes || offset % sizeof(word) != 0) {
          if (!Stores) values[lane] = 0;
          return;
        }
        std::byte* place = memory.data + static_cast<std::size_t>(lane) * memory.lane_stride + offset;
        const std::atomic_ref cell(*reinterpret_cast<word*>(place));
        if (Stores) cell.store(values[lane], std::memory_order_relaxed);
        if (!Stores) values[lane] = cell.load(std::memory_order_relaxed);
      });
    }
  });
}

void array_length(translator& t, const instruction& in) {
  const data_type& block = *t.shader.type_of(in.ids[0]).element;
  t.add([from = t[in.ids[0]], to = t[in.result], first = block.offsets.back(),
         stride = std::max(block.members.back()->stride, word{1})](wave_state& w) {
    const word bytes = w.regions.at(w.uniform(from)).bytes;
    w.for_each_lane([&](int lane) { w[to][lane] = (std::max(bytes, first) - first) / stride; });
  });
}

}  // namespace

void store(translator& t, id pointer, id value) { transfer<true>(t, pointer, t[value]); }

void load(translator& t, reg to, id pointer) { transfer<false>(t, pointer, to); }

bool translate_memory(translator& t, const instruction& in) {
  switch (in.opcode) {
    case spv::OpVariable:
      if (!in.ids.empty()) store(t, in.result, in.ids[0]);
      break;
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain: access_chain(t, in); break;
    case spv::OpLoad: load(t, t[in.result], in.ids[0]); break;
    case spv::OpStore: store(t, in.ids[0], in.ids[1]); break;
    case spv::OpCopyMemory: {
      const reg value = t.allocate(t.shader.type_of(in.ids[1]).element->words);
      load(t, value, in.ids[1]);
      transfer<true>(t, in.ids[0], value);
      break;
    }
    case spv::OpArrayLength: array_length(t, in); break;
    default: return false;
  }
  return true;
}

}  // namespace shader_runner
