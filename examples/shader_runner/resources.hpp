// The buffers and images that a shader runs on.
#pragma once

#include <cstddef>
#include <list>
#include <span>
#include <string>
#include <vector>

#include <wave/image/image.hpp>

#include "shader_runner/descriptors.hpp"

namespace shader_runner {

inline constexpr std::size_t most_resource_bytes = std::size_t{1} << 30;

/// One buffer or image. Its values are what the shader sees, in order: a buffer's fields without their
/// padding, or the channels of each texel.
class resource {
 public:
  resource(const descriptor& described, word array_element);
  resource(const resource&) = delete;  // the image points into the storage
  resource& operator=(const resource&) = delete;

  bool is_image() const { return of.is == descriptor::kind::image; }
  bool has_size() const { return has_size_; }

  /// For an image whose declaration has none. Comes before the size.
  void set_format(const std::string& glsl_name);

  /// Makes it zeros of a size: the length of a buffer's runtime array, or what imageSize gives and then the
  /// samples.
  void resize(const std::vector<word>& size);

  /// The same, with the size that holds `count` values or bytes. Only a buffer or a row of texels can tell.
  void resize_for_values(std::size_t count);
  void resize_for_bytes(std::size_t count);

  std::span<std::byte> bytes() { return std::as_writable_bytes(std::span(storage_)).first(bytes_); }
  const wave::any_image& image() const { return image_; }
  const wave::format_info& format() const { return wave::describe(format_); }

  std::size_t value_count() const;
  number_kind kind_of_value(std::size_t index) const;
  std::vector<word> values();

  /// Sets the first values; any others become 0.
  void assign(std::vector<word> values);

  const descriptor& of;
  const word element;
  const std::string name;

 private:
  void allocate(double bytes);
  void resize_image(const std::vector<word>& size);
  void resize_to_hold(std::size_t count, std::size_t fixed, std::size_t each, const char* unit);
  field field_at(std::size_t index) const;
  void transfer_texels(spv::Op opcode, std::vector<word>& values);

  std::vector<word> storage_;
  std::size_t bytes_ = 0;
  bool has_size_ = false;

  std::vector<field> fixed_fields_;
  std::vector<field> element_fields_;  // of the runtime array
  word length_ = 0;

  wave::format format_ = wave::format::unknown;
  wave::any_image image_;
};

class resource_set {
 public:
  explicit resource_set(const shader_module& shader);
  resource_set(const resource_set&) = delete;
  resource_set& operator=(const resource_set&) = delete;

  /// By any of its descriptor's names. An element of an array of images, "maps[2]", exists once it is named;
  /// the others are null images.
  resource& operator[](const std::string& name);

  const std::vector<descriptor> descriptors;
  std::list<resource> all;
};

}  // namespace shader_runner
