#include "shader_runner/module.hpp"

#include <algorithm>

#include "shader_runner/numbers.hpp"

namespace shader_runner {
namespace {

constexpr std::uint64_t most_type_bytes = std::uint64_t{1} << 28;
constexpr std::uint64_t most_invocations = 1 << 16;

word checked_size(std::uint64_t size) {
  if (size > most_type_bytes) fail("a type is larger than the limit of 256 MiB; use a runtime array");
  return static_cast<word>(size);
}

/// The bits that `constants` asks for, by SpecId.
std::map<word, word> specialization_values(const std::vector<instruction>& code,
                                           const std::map<std::string, std::string>& constants) {
  std::map<id, const instruction*> definitions;
  std::map<id, std::string> names;
  std::map<id, word> spec_ids;
  for (const instruction& in : code) {
    definitions[in.result] = &in;
    if (in.opcode == spv::OpName) names[in.words[0]] = in.text(1);
    if (in.opcode == spv::OpDecorate && in.words[1] == spv::DecorationSpecId)
      spec_ids[in.words[0]] = in.words[2];
  }
  std::map<word, word> values;
  for (const auto& given : constants) {
    const auto& [name, text] = given;
    const auto found = std::find_if(spec_ids.begin(), spec_ids.end(), [&](const auto& spec) {
      return join(spec.second) == given.first || names[spec.first] == given.first;
    });
    if (found == spec_ids.end()) fail("the shader has no specialization constant ", name);
    const instruction& type = *definitions.at(definitions.at(found->first)->type);
    const bool is_bool = type.opcode == spv::OpTypeBool;
    if (!is_bool && type.words[0] != 32) unsupported("setting a constant that is not 32 bits wide");
    const number_kind kind = kind_of({type.opcode, 32, type.opcode == spv::OpTypeInt && type.words[1] != 0});
    const auto bits = parse_number(is_bool && text == "true"    ? "1"
                                   : is_bool && text == "false" ? "0"
                                                                : text,
                                   kind);
    if (!bits) fail("constant ", name, ": '", text, "' is not ", is_bool ? "true or false" : name_of(kind));
    values[found->second] = *bits;
  }
  return values;
}

}  // namespace

void unsupported(const std::string& what) { fail(what, " is outside shader_runner's range"); }

shader_module::shader_module(const std::vector<word>& binary,
                             const std::map<std::string, std::string>& constants) {
  const std::vector<instruction> code =
      parse(specialize(binary, specialization_values(parse(binary), constants)));
  read(code);
  if (entry == 0) fail("the module has no compute shader");
  set_group_size(code);
}

void shader_module::read(const std::vector<instruction>& code) {
  function* current = nullptr;
  for (const instruction& in : code) {
    if (in.type != 0) value_types_[in.result] = in.type;
    if (in.opcode == spv::OpLine || in.opcode == spv::OpNoLine) continue;
    if (in.opcode == spv::OpExtInst && imports.at(in.words[0]).text(0).starts_with("NonSemantic.")) continue;
    if (in.opcode == spv::OpVariable) variables.push_back(in);

    if (in.opcode == spv::OpFunction || in.opcode == spv::OpFunctionEnd) {
      current = in.opcode == spv::OpFunction ? &functions[in.result] : nullptr;
    } else if (current == nullptr || in.opcode == spv::OpUndef) {
      declare(in);
    } else if (in.opcode == spv::OpFunctionParameter) {
      current->parameters.push_back(in.result);
    } else if (in.opcode == spv::OpLabel) {
      current->blocks.push_back({in.result, {}});
    } else {
      current->blocks.back().code.push_back(in);
    }
  }
}

void shader_module::declare(const instruction& in) {
  switch (in.opcode) {
    case spv::OpConstant: constants_[in.result] = in.words; break;
    case spv::OpConstantTrue: constants_[in.result] = {1}; break;
    case spv::OpConstantFalse:
    case spv::OpConstantNull:
    case spv::OpUndef: constants_[in.result].resize(type(in.type).words); break;
    case spv::OpConstantComposite:
      for (const id part : in.ids) {
        const std::vector<word>& words = constants_.at(part);
        constants_[in.result].insert(constants_[in.result].end(), words.begin(), words.end());
      }
      break;
    case spv::OpVariable: break;
    default:
      if (in.result != 0 && in.name().starts_with("OpType")) {
        types_[in.result] = make_type(in);
        types_[in.result].name = in.result;
      } else {
        annotate(in);
      }
  }
}

void shader_module::annotate(const instruction& in) {
  const auto optional_word = [&](std::size_t i) { return i < in.words.size() ? in.words[i] : 0; };
  switch (in.opcode) {
    case spv::OpCapability:
      if (in.words[0] == spv::CapabilityVariablePointers ||
          in.words[0] == spv::CapabilityVariablePointersStorageBuffer)
        unsupported("the capability VariablePointers");
      if (in.words[0] == spv::CapabilityWorkgroupMemoryExplicitLayoutKHR)
        unsupported("the capability WorkgroupMemoryExplicitLayoutKHR");
      if (in.words[0] == spv::CapabilityPhysicalStorageBufferAddresses)
        unsupported("the capability PhysicalStorageBufferAddresses");
      break;
    case spv::OpEntryPoint:
      if (in.words[0] == spv::ExecutionModelGLCompute && (entry == 0 || in.text(2) == "main"))
        entry = in.words[1];
      break;
    case spv::OpExtInstImport: imports.emplace(in.result, in); break;
    case spv::OpName: names_[{in.words[0], whole}] = in.text(1); break;
    case spv::OpMemberName: names_[{in.words[0], in.words[1]}] = in.text(2); break;
    case spv::OpDecorate: decorations_[{in.words[0], in.words[1], whole}] = optional_word(2); break;
    case spv::OpMemberDecorate:
      decorations_[{in.words[0], in.words[2], in.words[1]}] = optional_word(3);
      break;
    case spv::OpDecorateString:
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId:
    case spv::OpExtension:
    case spv::OpMemberDecorateString:
    case spv::OpMemoryModel:
    case spv::OpModuleProcessed:
    case spv::OpSource:
    case spv::OpSourceContinued:
    case spv::OpSourceExtension:
    case spv::OpString: break;
    default: unsupported(in.name());
  }
}

// Memory without Offset and ArrayStride decorations is packed.
data_type shader_module::make_type(const instruction& in) const {
  data_type made{in.opcode};
  switch (in.opcode) {
    case spv::OpTypeVoid:
    case spv::OpTypeFunction: return made;
    case spv::OpTypeBool: return {in.opcode, 1, 4, wave::spirv::boolean};
    case spv::OpTypeInt:
    case spv::OpTypeFloat: {
      const bool is_integer = in.opcode == spv::OpTypeInt;
      const word width = in.words[0];
      if (width != 32 && !(is_integer && width == 64)) unsupported(join(in.name(), " ", width));
      return {in.opcode, width / 32, width / 8, {in.opcode, width, is_integer && in.words[1] != 0}};
    }
    case spv::OpTypeVector:
    case spv::OpTypeArray:
    case spv::OpTypeRuntimeArray:
      made.element = &type(in.words[0]);
      if (in.opcode == spv::OpTypeArray) made.length = scalar_constant(in.words[1]);
      if (in.opcode == spv::OpTypeVector) {
        made.length = in.words[1];
        made.scalar = made.element->scalar;
        if (made.scalar.width != 32) unsupported("OpTypeVector of 64-bit integers");
      }
      made.stride = decoration(in.result, spv::DecorationArrayStride).value_or(made.element->bytes);
      made.bytes = checked_size(std::uint64_t{made.length} * std::max(made.stride, made.element->bytes));
      made.words = made.length * made.element->words;
      return made;
    case spv::OpTypeStruct:
      for (word i = 0; i < in.words.size(); ++i) {
        const data_type& member = type(in.words[i]);
        made.members.push_back(&member);
        made.offsets.push_back(decoration(in.result, spv::DecorationOffset, i).value_or(made.bytes));
        made.bytes = std::max(made.bytes, checked_size(std::uint64_t{made.offsets[i]} + member.bytes));
        made.words = checked_size(std::uint64_t{made.words} + member.words);
      }
      return made;
    case spv::OpTypePointer:
      made = {in.opcode, 2, 8, {}, &type(in.words[1])};
      made.storage = static_cast<spv::StorageClass>(in.words[0]);
      return made;
    case spv::OpTypeImage:
      if (in.words[5] != 2) unsupported("a sampled OpTypeImage");
      made = {in.opcode, 1, 4, type(in.words[0]).scalar};
      if (made.scalar.width != 32) unsupported("OpTypeImage of 64-bit integers");
      made.image = {0, made.scalar, 0, in.words[1], in.words[3] != 0, in.words[4] != 0, in.words[6]};
      return made;
    default: unsupported(in.name());
  }
}

void shader_module::set_group_size(const std::vector<instruction>& code) {
  for (const instruction& in : code) {
    const bool is_mode =
        (in.opcode == spv::OpExecutionMode || in.opcode == spv::OpExecutionModeId) && in.words[0] == entry;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (is_mode && in.words[1] == spv::ExecutionModeLocalSize) group_size[axis] = in.words[2 + axis];
      if (is_mode && in.words[1] == spv::ExecutionModeLocalSizeId)
        group_size[axis] = scalar_constant(in.words[2 + axis]);
      // This comes later, and overrides the mode.
      if (constant(in.result) != nullptr &&
          decoration(in.result, spv::DecorationBuiltIn) == spv::BuiltInWorkgroupSize)
        group_size[axis] = constant(in.result)->at(axis);
    }
  }
  const auto [x, y, z] = group_size;
  if (std::min({x, y, z}) == 0 || std::max({x, y, z}) > most_invocations ||
      std::uint64_t{x} * y * z > most_invocations)
    fail("a workgroup of ", x, "x", y, "x", z, " must have from 1 to ", most_invocations, " invocations");
}

const data_type& shader_module::type_of(id value) const {
  const auto found = value_types_.find(value);
  if (found == value_types_.end()) fail("invalid SPIR-V: %", value, " is not a value");
  return type(found->second);
}

const std::vector<word>* shader_module::constant(id value) const {
  const auto found = constants_.find(value);
  return found == constants_.end() ? nullptr : &found->second;
}

word shader_module::scalar_constant(id value) const {
  const std::vector<word>* words = constant(value);
  if (words == nullptr || words->empty()) fail("invalid SPIR-V: %", value, " must be a constant");
  return words->front();
}

std::optional<word> shader_module::decoration(id target, spv::Decoration which, word member) const {
  const auto found = decorations_.find({target, which, member});
  return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

std::string shader_module::name_of(id target, word member) const {
  const auto found = names_.find({target, member});
  return found == names_.end() ? "" : found->second;
}

}  // namespace shader_runner
