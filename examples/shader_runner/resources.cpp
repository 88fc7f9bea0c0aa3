#include "shader_runner/resources.hpp"

#include <algorithm>

#include <wave/spirv/decode.hpp>

#include "shader_runner/tables/tables.hpp"

namespace shader_runner {
namespace {

wave::dim dim_of(const descriptor& image) {
  const spirv::image_instruction& shape = image.type->image;
  return spirv::dim_of(shape.dim, shape.arrayed, shape.multisampled);
}

/// The numbers that give an image's size.
std::vector<std::string> size_names(const spirv::image_instruction& shape) {
  std::vector<std::string> names{"WIDTH"};
  if (shape.dim != spv::Dim1D && shape.dim != spv::DimBuffer) names.emplace_back("HEIGHT");
  if (shape.dim == spv::Dim3D) names.emplace_back("DEPTH");
  if (shape.arrayed) names.emplace_back("LAYERS");
  if (shape.multisampled) names.emplace_back("SAMPLES");
  return names;
}

}  // namespace

resource::resource(const descriptor& described, word array_element)
    : of(described),
      element(array_element),
      name(of.array_length == 0 ? of.names[0] : join(of.names[0], "[", element, "]")) {
  if (is_image()) {
    format_ = static_cast<wave::format>(of.type->image.format);
    return;
  }
  fixed_fields_ = fields_of(*of.type);
  allocate(of.type->bytes);
  if (const data_type* array = of.runtime_array()) {
    element_fields_ = fields_of(*array->element);
    has_size_ = false;
  }
}

void resource::allocate(double bytes) {
  if (bytes > most_resource_bytes) fail(name, " would be larger than the limit of 1 GiB");
  bytes_ = static_cast<std::size_t>(bytes);
  storage_.assign((bytes_ + sizeof(word) - 1) / sizeof(word), 0);
  has_size_ = true;
}

void resource::set_format(const std::string& glsl_name) {
  const wave::format named = wave::format_named(glsl_name);
  if (!is_image()) fail(name, " is not an image, so it has no format");
  if (named == wave::format::unknown)
    fail("'", glsl_name, "' is not a format; they have GLSL's names, such as rgba8");
  if (format_ != wave::format::unknown && format_ != named)
    fail("the shader declares ", name, " as ", format().name);
  spirv::image_instruction asked = of.type->image;
  asked.opcode = spv::OpImageRead;
  asked.wave_size = 64;
  asked.format = static_cast<word>(named);
  find(asked);  // throws unless the format holds the sampled type
  format_ = named;
}

void resource::resize(const std::vector<word>& size) {
  if (is_image()) return resize_image(size);
  const data_type* array = of.runtime_array();
  if (array == nullptr) fail(name, " has no runtime array, so the shader fixes its size");
  if (size.size() != 1) fail("the size of ", name, " is one number: the length of its runtime array");
  allocate(std::max<double>(of.type->bytes,
                            of.type->offsets.back() + static_cast<double>(array->stride) * size[0]));
  length_ = size[0];
}

void resource::resize_image(const std::vector<word>& size) {
  if (format_ == wave::format::unknown)
    fail("the shader gives ", name, " no format; add --format ", name, "=FORMAT");
  const std::vector<std::string> names = size_names(of.type->image);
  if (size.size() != names.size()) {
    std::string form = names[0];
    for (std::size_t i = 1; i < names.size(); ++i) form += join("x", names[i]);
    fail(name, " needs a size: add --size ", name, "=", form);
  }
  const auto given = [&](const char* which) {
    const auto place = std::find(names.begin(), names.end(), which);
    return place == names.end() ? 1 : std::int64_t{size[static_cast<std::size_t>(place - names.begin())]};
  };
  const int faces = of.type->image.dim == spv::DimCube ? 6 : 1;
  double total = format().bytes * faces;
  for (const word along : size) total *= along;
  allocate(total);
  try {
    image_ = wave::any_image(
        format_, dim_of(of), bytes(),
        {given("WIDTH"), given("HEIGHT"), given("DEPTH"), given("LAYERS") * faces, given("SAMPLES")});
  } catch (const std::invalid_argument& error) {
    fail(name, ": ", error.what());
  }
}

void resource::resize_to_hold(std::size_t count, std::size_t fixed, std::size_t each, const char* unit) {
  if (is_image() && (each == 0 || size_names(of.type->image).size() != 1))
    resize_image({});  // says what is missing
  if (each == 0 || count < fixed || (count - fixed) % each != 0) {
    fail(name, " takes ", fixed != 0 ? join(fixed, " and then ") : "", "a multiple of ", each, " ", unit,
         ", not ", count);
  }
  resize({static_cast<word>((count - fixed) / each)});
}

void resource::resize_for_values(std::size_t count) {
  resize_to_hold(count, fixed_fields_.size(), is_image() ? format().channels : element_fields_.size(),
                 "values");
}

void resource::resize_for_bytes(std::size_t count) {
  if (is_image()) return resize_to_hold(count, 0, format().bytes, "bytes");
  resize_to_hold(count, of.type->offsets.back(), of.runtime_array()->stride, "bytes");
}

std::size_t resource::value_count() const {
  if (is_image()) return bytes_ == 0 ? 0 : bytes_ / format().bytes * format().channels;
  return fixed_fields_.size() + length_ * element_fields_.size();
}

field resource::field_at(std::size_t index) const {
  if (index < fixed_fields_.size()) return fixed_fields_[index];
  index -= fixed_fields_.size();
  field found = element_fields_[index % element_fields_.size()];
  found.offset += of.type->offsets.back() +
                  static_cast<word>(index / element_fields_.size()) * of.runtime_array()->stride;
  return found;
}

number_kind resource::kind_of_value(std::size_t index) const {
  return is_image() ? kind_of(of.type->scalar) : field_at(index).kind;
}

// The host converts texels with the same functions as the shader.
void resource::transfer_texels(spv::Op opcode, std::vector<word>& values) {
  constexpr word lanes = 64;
  const spirv::image_function function = find(spirv::image_instruction{opcode, of.type->scalar, lanes});
  const std::size_t channels = format().channels;
  const std::size_t texel_count = values.size() / channels;
  // Packed texels lie in the same order whatever the image's shape.
  const wave::any_image row(format_, wave::dim::buffer, bytes(), {.width = texel_count});
  std::int32_t x[lanes];
  word texels[4][lanes] = {};
  for (std::size_t first = 0; first < texel_count; first += lanes) {
    const std::size_t count = std::min<std::size_t>(lanes, texel_count - first) * channels;
    for (word lane = 0; lane < lanes; ++lane) x[lane] = static_cast<std::int32_t>(first + lane);
    for (std::size_t i = 0; i < count; ++i) texels[i % channels][i / channels] = values[first * channels + i];
    const spirv::texels where{&row, 1, nullptr, {x}};
    function(opcode == spv::OpImageRead ? texels : nullptr, &where, texels, ~lane_set{0});
    for (std::size_t i = 0; i < count; ++i) values[first * channels + i] = texels[i % channels][i / channels];
  }
}

std::vector<word> resource::values() {
  std::vector<word> values(value_count());
  if (is_image() && !values.empty()) transfer_texels(spv::OpImageRead, values);
  for (std::size_t i = 0; !is_image() && i < values.size(); ++i)
    values[i] = storage_.at(field_at(i).offset / sizeof(word));
  return values;
}

void resource::assign(std::vector<word> values) {
  if (values.size() > value_count()) fail(name, " holds ", value_count(), " values, not ", values.size());
  values.resize(value_count());
  if (is_image() && !values.empty()) transfer_texels(spv::OpImageWrite, values);
  for (std::size_t i = 0; !is_image() && i < values.size(); ++i)
    storage_.at(field_at(i).offset / sizeof(word)) = values[i];
}

resource_set::resource_set(const shader_module& shader) : descriptors(descriptors_of(shader)) {
  for (const descriptor& each : descriptors) {
    if (each.array_length == 0) all.emplace_back(each, 0);
  }
}

resource& resource_set::operator[](const std::string& name) {
  const std::size_t bracket = name.ends_with(']') ? name.find('[') : std::string::npos;
  const std::string base = name.substr(0, bracket);
  const descriptor* found = nullptr;
  std::string known;
  for (const descriptor& each : descriptors) {
    known += join(known.empty() ? "" : ", ", each.names[0]);
    if (std::find(each.names.begin(), each.names.end(), base) == each.names.end()) continue;
    if (found != nullptr) fail(base, " could be ", found->names[0], " or ", each.names[0]);
    found = &each;
  }
  if (found == nullptr)
    fail("the shader has no buffer or image '", base, "'; it has ", known.empty() ? "none" : known);

  std::optional<word> element = 0;
  if (bracket != std::string::npos)
    element = parse_as<word>(name.substr(bracket + 1, name.size() - bracket - 2));
  if (found->array_length == 0 && bracket != std::string::npos) fail(base, " is not an array of images");
  if (found->array_length != 0 &&
      (bracket == std::string::npos || !element || *element >= found->array_length))
    fail(base, " is an array of images: name one from ", base, "[0] to ", base, "[", found->array_length - 1,
         "]");
  for (resource& each : all) {
    if (&each.of == found && each.element == element) return each;
  }
  return all.emplace_back(*found, *element);
}

}  // namespace shader_runner
