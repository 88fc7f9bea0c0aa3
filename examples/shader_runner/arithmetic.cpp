// Arithmetic on scalars and vectors, as one step for each word that is computed.
#include <algorithm>

#include <spirv/unified1/GLSL.std.450.h>

#include "shader_runner/operations.hpp"
#include "shader_runner/translator.hpp"

namespace shader_runner {
namespace {

using value = std::vector<reg>;

void compute(translator& t, reg to, operation run, value from) {
  from.resize(4);
  t.add([to, run, from](wave_state& w) {
    run(w[to], {w[from[0]], w[from[1]], w[from[2]], w[from[3]]}, w.active);
  });
}

/// Applies an operation to each component, into the registers from `to`. A scalar operand serves them all.
value per_component(translator& t, operation run, const std::vector<value>& operands,
                    std::optional<reg> to = {}) {
  std::size_t count = 0;
  for (const value& operand : operands) count = std::max(count, operand.size());
  const reg first = to ? *to : t.allocate(static_cast<word>(count));
  value result;
  for (word c = 0; c < count; ++c) {
    value from;
    for (const value& operand : operands) from.push_back(operand.at(operand.size() == 1 ? 0 : c));
    compute(t, result.emplace_back(first + c), run, from);
  }
  return result;
}

value apply(translator& t, spv::Op opcode, const std::vector<value>& operands) {
  return per_component(t, core_operation(opcode), operands);
}

value fold(translator& t, spv::Op opcode, const value& vector) {
  value total{vector.at(0)};
  for (std::size_t c = 1; c < vector.size(); ++c) total = apply(t, opcode, {total, {vector[c]}});
  return total;
}

value dot(translator& t, const value& a, const value& b) {
  return fold(t, spv::OpFAdd, apply(t, spv::OpFMul, {a, b}));
}

value length(translator& t, const value& a) {
  return per_component(t, glsl_operation(GLSLstd450Sqrt), {dot(t, a, a)});
}

value cross(translator& t, const value& a, const value& b) {
  const auto turned = [](const value& v) { return value{v.at(1), v.at(2), v.at(0)}; };
  return turned(
      apply(t, spv::OpFSub, {apply(t, spv::OpFMul, {a, turned(b)}), apply(t, spv::OpFMul, {turned(a), b})}));
}

/// 0, 1, 2 and so on.
value component_numbers(translator& t, word count) {
  value numbers;
  for (word c = 0; c < count; ++c) numbers.push_back(t.constant(c));
  return numbers;
}

/// The result of an instruction that mixes components, or nothing for any other.
value compose_core(translator& t, word opcode, const std::vector<value>& in) {
  const auto chosen = [&](const value& index) {
    return apply(t, spv::OpIEqual, {index, component_numbers(t, static_cast<word>(in[0].size()))});
  };
  switch (opcode) {
    case spv::OpAny: return fold(t, spv::OpLogicalOr, in[0]);
    case spv::OpAll: return fold(t, spv::OpLogicalAnd, in[0]);
    case spv::OpDot: return dot(t, in[0], in[1]);
    case spv::OpVectorInsertDynamic: return apply(t, spv::OpSelect, {chosen(in[2]), in[1], in[0]});
    case spv::OpVectorExtractDynamic:
      return fold(t, spv::OpBitwiseOr, apply(t, spv::OpSelect, {chosen(in[1]), in[0], {t.constant(0)}}));
    default: break;
  }
  if (paired_operation(opcode, 0) == nullptr) return {};
  value both = per_component(t, paired_operation(opcode, 0), in);
  for (const reg second : per_component(t, paired_operation(opcode, 1), in)) both.push_back(second);
  return both;
}

/// The same for GLSL.std.450.
value compose_glsl(translator& t, word number, const std::vector<value>& in, word components) {
  switch (number) {
    case GLSLstd450Length: return length(t, in[0]);
    case GLSLstd450Distance: return length(t, apply(t, spv::OpFSub, in));
    case GLSLstd450Normalize: return apply(t, spv::OpFDiv, {in[0], length(t, in[0])});
    case GLSLstd450Cross: return cross(t, in[0], in[1]);
    case GLSLstd450Reflect: {
      const value along = dot(t, in[0], in[1]);
      return apply(t, spv::OpFSub,
                   {in[0], apply(t, spv::OpFMul, {apply(t, spv::OpFAdd, {along, along}), in[1]})});
    }
    default: break;
  }
  if (const operation unpack = unpack_operation(number))
    return per_component(t, unpack, {in[0], component_numbers(t, components)});
  if (pack_operation(number) == nullptr) return {};
  const reg packed = t.allocate(1);
  compute(t, packed, pack_operation(number), in[0]);
  return {packed};
}

}  // namespace

bool translate_arithmetic(translator& t, const instruction& in) {
  const bool extended = in.opcode == spv::OpExtInst;
  if (in.type == 0 || (extended && t.shader.imports.at(in.words[0]).text(0) != "GLSL.std.450")) return false;
  const std::span<const id> ids = std::span(in.ids).subspan(extended ? 1 : 0);
  if (in.opcode != spv::OpSelect) t.require_32_bits(in, ids);
  std::vector<value> operands;
  for (const id operand : ids) operands.push_back(t.registers_of(operand));

  if (const operation run = extended ? glsl_operation(in.words[1]) : core_operation(in.opcode)) {
    per_component(t, run, operands, t[in.result]);
    return true;
  }
  const value result = extended ? compose_glsl(t, in.words[1], operands, t.shader.type(in.type).words)
                                : compose_core(t, in.opcode, operands);
  t.copy(t[in.result], result);
  return !result.empty();
}

}  // namespace shader_runner
