// The instructions that only rearrange the words of values.
#include <algorithm>

#include "shader_runner/translator.hpp"

namespace shader_runner {
namespace {

/// The first word of the part that `indices` name.
word place_in(const data_type& whole, std::span<const word> indices) {
  word place = 0;
  const data_type* part = &whole;
  for (const word index : indices) {
    if (part->kind == spv::OpTypeStruct) {
      for (word before = 0; before < index; ++before) place += part->members[before]->words;
      part = part->members[index];
    } else {
      part = part->element;
      place += index * part->words;
    }
  }
  return place;
}

std::vector<reg> concatenate(translator& t, const std::vector<id>& values) {
  std::vector<reg> all;
  for (const id value : values) {
    const std::vector<reg> part = t.registers_of(value);
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

}  // namespace

bool translate_values(translator& t, const instruction& in) {
  const std::span<const word> words = in.words;
  std::vector<reg> from;
  switch (in.opcode) {
    case spv::OpBitcast:
    case spv::OpCompositeConstruct:
    case spv::OpCopyLogical:
    case spv::OpCopyObject: from = concatenate(t, in.ids); break;
    case spv::OpUConvert: from = {t[in.ids[0]], t.constant(0)}; break;
    case spv::OpCompositeExtract:
      from = t.registers_of(in.ids[0]);
      from.erase(from.begin(), from.begin() + place_in(t.shader.type_of(in.ids[0]), words.subspan(1)));
      break;
    case spv::OpCompositeInsert: {
      from = t.registers_of(in.ids[1]);
      const std::vector<reg> part = t.registers_of(in.ids[0]);
      std::copy(part.begin(), part.end(), from.begin() + place_in(t.shader.type(in.type), words.subspan(2)));
      break;
    }
    case spv::OpVectorShuffle: {
      const std::vector<reg> both = concatenate(t, in.ids);
      for (const word index : words.subspan(2))
        from.push_back(index < both.size() ? both[index] : t.constant(0));
      break;
    }
    default: return false;
  }
  from.resize(t.shader.type(in.type).words);
  t.copy(t[in.result], from);
  return true;
}

}  // namespace shader_runner
