#include "shader_runner/descriptors.hpp"

#include <algorithm>
#include <set>

namespace shader_runner {
namespace {

void add_fields(const data_type& type, word offset, std::vector<field>& fields) {
  if (type.kind == spv::OpTypeStruct) {
    for (std::size_t i = 0; i < type.members.size(); ++i)
      add_fields(*type.members[i], offset + type.offsets[i], fields);
  } else if (type.element != nullptr && type.kind != spv::OpTypePointer) {
    for (word i = 0; i < type.length; ++i) add_fields(*type.element, offset + i * type.stride, fields);
  } else {
    for (word i = 0; i < type.words; ++i) fields.push_back({offset + 4 * i, kind_of(type.scalar)});
  }
}

std::set<id> ids_in_code(const shader_module& shader) {
  std::set<id> used;
  for (const auto& named : shader.functions) {
    for (const block& part : named.second.blocks) {
      for (const instruction& in : part.code) used.insert(in.ids.begin(), in.ids.end());
    }
  }
  return used;
}

/// In GLSL a block may be known by its instance, its only member, or its own name.
std::vector<std::string> names_of(const shader_module& shader, const descriptor& made) {
  std::vector<std::string> names{shader.name_of(made.variables[0])};
  if (made.type->members.size() == 1) names.push_back(shader.name_of(made.type->name, 0));
  names.push_back(shader.name_of(made.type->name));
  if (made.is == descriptor::kind::push_constants) {
    names.emplace_back("push");
  } else {
    if (made.set == 0) names.push_back(join(made.binding));
    names.push_back(join(made.set, ".", made.binding));
  }
  std::erase(names, "");
  return names;
}

descriptor describe(const shader_module& shader, id variable) {
  using enum descriptor::kind;
  const data_type& pointer = shader.type_of(variable);
  const bool is_array =
      pointer.element->kind == spv::OpTypeArray || pointer.element->kind == spv::OpTypeRuntimeArray;
  const data_type& type = is_array ? *pointer.element->element : *pointer.element;
  descriptor::kind is = type.kind == spv::OpTypeImage ? image : storage_buffer;
  if (pointer.storage == spv::StorageClassPushConstant) is = push_constants;
  if (pointer.storage == spv::StorageClassUniform && shader.decoration(type.name, spv::DecorationBlock))
    is = uniform_buffer;
  if (is != image && (is_array || type.kind != spv::OpTypeStruct)) unsupported("an array of buffers");
  if (pointer.element->length > descriptor::unbounded) unsupported("an array of more than 65536 images");

  bool writable = is == image;
  for (word i = 0; is == storage_buffer && i < type.members.size(); ++i)
    writable |= !shader.decoration(type.name, spv::DecorationNonWritable, i);
  descriptor made{
      is,
      shader.decoration(variable, spv::DecorationDescriptorSet).value_or(0),
      shader.decoration(variable, spv::DecorationBinding).value_or(~word{0}),
      {variable},
      {},
      &type,
      pointer.element->kind == spv::OpTypeRuntimeArray ? descriptor::unbounded : pointer.element->length,
      false,
      writable && !shader.decoration(variable, spv::DecorationNonWritable)};
  made.names = names_of(shader, made);
  return made;
}

}  // namespace

std::vector<field> fields_of(const data_type& type) {
  std::vector<field> fields;
  add_fields(type, 0, fields);
  return fields;
}

const data_type* descriptor::runtime_array() const {
  const bool has_one = !type->members.empty() && type->members.back()->kind == spv::OpTypeRuntimeArray;
  return has_one ? type->members.back() : nullptr;
}

std::vector<descriptor> descriptors_of(const shader_module& shader) {
  const std::set<id> used = ids_in_code(shader);
  std::vector<descriptor> all;
  for (const instruction& variable : shader.variables) {
    const spv::StorageClass storage = shader.type(variable.type).storage;
    if (storage != spv::StorageClassStorageBuffer && storage != spv::StorageClassUniform &&
        storage != spv::StorageClassUniformConstant && storage != spv::StorageClassPushConstant) {
      continue;
    }
    descriptor made = describe(shader, variable.result);
    made.used = used.contains(variable.result);
    const auto alias = std::find_if(all.begin(), all.end(), [&](const descriptor& other) {
      return other.set == made.set && other.binding == made.binding;
    });
    if (alias == all.end()) {
      all.push_back(made);
      continue;
    }
    if ((alias->is == descriptor::kind::image) != (made.is == descriptor::kind::image))
      fail(alias->names[0], " and ", made.names[0], " are a buffer and an image with the same binding");
    alias->variables.push_back(variable.result);
    alias->names.insert(alias->names.end(), made.names.begin(), made.names.end());
    alias->used |= made.used;
    alias->writable |= made.writable;
  }
  std::sort(all.begin(), all.end(), [](const descriptor& a, const descriptor& b) {
    return std::pair(a.set, a.binding) < std::pair(b.set, b.binding);
  });
  return all;
}

}  // namespace shader_runner
