#include "shader_runner/binary.hpp"

#include <unordered_map>

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

namespace shader_runner {
namespace {

constexpr spv_target_env environment = SPV_ENV_VULKAN_1_3;

/// Keeps the first line of the first error.
spvtools::MessageConsumer keep_error(std::string& error) {
  return [&error](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    if (level > SPV_MSG_ERROR || !error.empty()) return;
    error = message;
    error = error.substr(0, error.find('\n'));
  };
}

spv_result_t add_instruction(void* list, const spv_parsed_instruction_t* parsed) {
  instruction next{static_cast<spv::Op>(parsed->opcode), parsed->type_id, parsed->result_id, {}, {}, {}, {}};
  const int skipped = 1 + (next.type != 0) + (next.result != 0);
  next.words.assign(parsed->words + skipped, parsed->words + parsed->num_words);
  for (const spv_parsed_operand_t& operand : std::span(parsed->operands, parsed->num_operands)) {
    const word value = parsed->words[operand.offset];
    if (operand.type == SPV_OPERAND_TYPE_ID) next.ids.push_back(value);
    if (operand.type == SPV_OPERAND_TYPE_SCOPE_ID) next.scopes.push_back(value);
    if (operand.type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID) next.semantics.push_back(value);
    if (operand.type == SPV_OPERAND_TYPE_GROUP_OPERATION) next.group_operation = value;
  }
  static_cast<std::vector<instruction>*>(list)->push_back(std::move(next));
  return SPV_SUCCESS;
}

}  // namespace

std::string instruction::name() const { return join("Op", spvOpcodeString(opcode)); }

// The parser has checked that strings end within their instruction.
std::string instruction::text(std::size_t first) const {
  return reinterpret_cast<const char*>(&words.at(first));
}

std::vector<instruction> parse(std::span<const word> binary) {
  std::string error;
  spvtools::SpirvTools tools(environment);
  tools.SetMessageConsumer(keep_error(error));
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  if (!tools.Validate(binary.data(), binary.size(), options)) fail("invalid SPIR-V: ", error);

  std::vector<instruction> list;
  const spvtools::Context context(environment);
  if (spvBinaryParse(context.CContext(), &list, binary.data(), binary.size(), nullptr, add_instruction,
                     nullptr) != SPV_SUCCESS) {
    fail("the SPIR-V cannot be parsed");
  }
  return list;
}

std::vector<word> specialize(std::span<const word> binary, const std::map<word, word>& values) {
  std::unordered_map<word, std::vector<word>> patterns;
  for (const auto& [spec_id, bits] : values) patterns[spec_id] = {bits};
  std::string error;
  spvtools::Optimizer optimizer(environment);
  optimizer.SetMessageConsumer(keep_error(error));
  optimizer.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(patterns))
      .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
      .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass());
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<word> result;
  if (!optimizer.Run(binary.data(), binary.size(), &result, options))
    fail("cannot apply the constants: ", error);
  return result;
}

// Only the disassembler knows these names, so it gets a module with nothing but the one instruction.
std::string extended_name(const instruction& import, word number) {
  const auto start = [](spv::Op opcode, std::size_t length) {
    return static_cast<word>(length << 16 | opcode);
  };
  const spvtools::SpirvTools tools(environment);
  constexpr std::size_t most_operands = 4;
  for (std::size_t operands = 0; operands <= most_operands; ++operands) {
    std::vector<word> binary{
        spv::MagicNumber, 0x10000, 0, 4, 0, start(import.opcode, 2 + import.words.size()), 1};
    binary.insert(binary.end(), import.words.begin(), import.words.end());
    binary.insert(binary.end(), {start(spv::OpExtInst, 5 + operands), 2, 3, 1, number});
    binary.insert(binary.end(), operands, 2);
    std::string text;
    if (!tools.Disassemble(binary, &text, SPV_BINARY_TO_TEXT_OPTION_NO_HEADER)) continue;
    const std::size_t first = text.rfind("%1 ") + 3;
    return text.substr(first, text.find_first_of(" \n", first) - first);
  }
  return join("instruction ", number);
}

}  // namespace shader_runner
