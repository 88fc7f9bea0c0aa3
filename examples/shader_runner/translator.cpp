#include "shader_runner/translator.hpp"

#include <numeric>

#include "shader_runner/tables/tables.hpp"

namespace shader_runner {
namespace {

constexpr word most_registers = 1 << 20;
constexpr word most_variable_bytes = 1 << 28;

word reserve(word& used, word bytes) {
  if (bytes > most_variable_bytes - used) fail("the shader's variables exceed the limit of 256 MiB");
  used += bytes;
  return used - bytes;
}

}  // namespace

translator::translator(const shader_module& from, word wave_size) : shader(from) {
  if (wave_size < 4 || wave_size > 64 || !std::has_single_bit(wave_size))
    fail("the wave size must be 4, 8, 16, 32 or 64");
  out.wave_size = wave_size;
  // A size that the tables lack runs on the next, with the upper lanes inactive.
  out.width = wave_size;
  while ((out.width & table_sizes) == 0) out.width *= 2;
  out.group_size = shader.group_size;
  place_variables();
}

void translator::place_variables() {
  for (const instruction& variable : shader.variables) {
    const data_type& pointer = shader.type(variable.type);
    const auto builtin = shader.decoration(variable.result, spv::DecorationBuiltIn).value_or(spv::BuiltInMax);
    variable_slot slot{variable.result, variable_slot::home::descriptor, 0, pointer.element->bytes,
                       static_cast<spv::BuiltIn>(builtin)};
    if (pointer.storage == spv::StorageClassWorkgroup) {
      slot.in = variable_slot::home::workgroup;
      slot.offset = reserve(out.workgroup_bytes, slot.bytes);
    } else if (pointer.storage == spv::StorageClassFunction || pointer.storage == spv::StorageClassPrivate ||
               pointer.storage == spv::StorageClassInput) {
      slot.in = variable_slot::home::invocation;
      slot.offset = reserve(out.invocation_bytes, slot.bytes);
    }
    out.constants.emplace_back((*this)[variable.result], out.variables.size());
    out.variables.push_back(slot);
  }
}

reg translator::allocate(word count) {
  if (count > most_registers - out.register_count)
    fail("the shader's values exceed the limit of ", most_registers, " words");
  out.register_count += count;
  return out.register_count - count;
}

reg translator::operator[](id value) {
  if (const auto found = values_.find(value); found != values_.end()) return found->second;
  const reg first = values_[value] = allocate(shader.type_of(value).words);
  if (const std::vector<word>* words = shader.constant(value)) {
    for (word i = 0; i < words->size(); ++i) out.constants.emplace_back(first + i, (*words)[i]);
  }
  return first;
}

std::vector<reg> translator::registers_of(id value) {
  const reg first = (*this)[value];
  std::vector<reg> all(shader.type_of(value).words);
  std::iota(all.begin(), all.end(), first);
  return all;
}

reg translator::constant(word bits) {
  const auto [place, is_new] = constants_.try_emplace(bits, out.register_count);
  if (is_new) out.constants.emplace_back(allocate(1), bits);
  return place->second;
}

void translator::copy(reg to, std::vector<reg> from) {
  add([to, from = std::move(from)](wave_state& w) {
    for (word i = 0; i < from.size(); ++i) w.write(to + i, w[from[i]]);
  });
}

void translator::require_32_bits(const instruction& in, std::span<const id> operands) const {
  bool wide = in.type != 0 && shader.type(in.type).scalar.width == 64;
  for (const id operand : operands) wide |= shader.type_of(operand).scalar.width == 64;
  if (wide) unsupported(join(name_of(in), " on 64-bit integers"));
}

std::string translator::name_of(const instruction& in) const {
  if (in.opcode != spv::OpExtInst) return in.name();
  const instruction& import = shader.imports.at(in.words[0]);
  return join(import.text(0), " ", extended_name(import, in.words[1]));
}

program translate(const shader_module& shader, word wave_size) {
  translator t(shader, wave_size);
  translate_functions(t);
  // The validator does not check every extension's operand types, so a scalar may be read as a vector.
  t.allocate(4);
  return std::move(t.out);
}

}  // namespace shader_runner
