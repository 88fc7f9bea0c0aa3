#include "shader_runner/data_files.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include "common/files.hpp"
#include "shader_runner/pictures.hpp"

namespace shader_runner {
namespace {

enum class file_kind { raw, text, csv, tsv, png, jpeg };

file_kind kind_of_file(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (extension == ".txt") return file_kind::text;
  if (extension == ".csv") return file_kind::csv;
  if (extension == ".tsv") return file_kind::tsv;
  if (extension == ".png") return file_kind::png;
  return extension == ".jpg" || extension == ".jpeg" ? file_kind::jpeg : file_kind::raw;
}

/// Reads numbers one by one. Whatever could shift the later ones is refused: an empty cell, or a line with
/// two kinds of separator, which is how decimal commas look.
class number_reader {
 public:
  number_reader(std::string_view text, const std::string& origin)
      : text_(text), origin_(origin), delimiters_(kind_of_file(origin) == file_kind::tsv ? ",;\t" : ",;") {
    if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
    if (text_.find('\0') != std::string_view::npos) fail(origin, " is not text in UTF-8");
  }

  /// Empty at the end.
  std::string_view next() {
    constexpr std::string_view separators = ",; \t\r\n";
    const std::size_t first = std::min(text_.find_first_not_of(separators, end_), text_.size());
    skip_gap(first);
    end_ = std::min(text_.find_first_of(separators, first), text_.size());
    const std::string_view cell = text_.substr(first, end_ - first);
    const bool quoted = cell.size() > 2 && cell.front() == '"' && cell.back() == '"';
    return quoted ? cell.substr(1, cell.size() - 2) : cell;
  }

  word next_as(number_kind kind) {
    const std::string_view text = next();
    const std::optional<word> bits = parse_number(text, kind);
    if (!bits) refuse(join("'", text.substr(0, 40), "' is not ", name_of(kind)));
    return *bits;
  }

  std::size_t count() const {
    number_reader rest = *this;
    std::size_t found = 0;
    while (!rest.next().empty()) ++found;
    if (found == 0) fail(origin_, " has no numbers");
    return found;
  }

  void rewind() { end_ = 0; }

 private:
  /// Lines of nothing but separators are blank.
  void skip_gap(std::size_t to) {
    constexpr std::size_t none = std::string_view::npos;
    const std::string_view gap = text_.substr(end_, to - end_);
    const std::size_t delimiter = gap.find_first_of(delimiters_);
    if (end_ != 0 && to != text_.size() && gap.find_first_of("\r\n") == none) {
      if (delimiter != gap.find_last_of(delimiters_)) refuse("a value is missing between two separators");
      const char separator = delimiter == none ? ' ' : gap[delimiter];
      if (line_separator_ != 0 && separator != line_separator_)
        refuse("values have two kinds of separator; use one, and write decimals with a point");
      line_separator_ = separator;
      return;
    }
    if (end_ != 0 && delimiter < gap.find_first_of("\r\n"))
      refuse("a value is missing after the last separator");
    end_ = to;
    line_separator_ = 0;
    if (to != text_.size() && gap.find_first_of(delimiters_, gap.find_last_of("\r\n") + 1) != none)
      refuse("a value is missing before the first separator");
  }

  [[noreturn]] void refuse(const std::string& problem) const {
    if (text_.find('\n') == std::string_view::npos) fail(origin_, ": ", problem);
    fail(origin_, ", line ", 1 + std::count(text_.begin(), text_.begin() + end_, '\n'), ": ", problem);
  }

  std::string_view text_;
  const std::string& origin_;
  std::string_view delimiters_;
  std::size_t end_ = 0;
  char line_separator_ = 0;
};

/// Reads `count` values, and starts the numbers again after every `period`.
void read_values(resource& target, number_reader reader, std::size_t count, std::size_t period) {
  std::vector<word> values(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (i % period == 0) reader.rewind();
    values[i] = reader.next_as(target.kind_of_value(i));
  }
  target.assign(std::move(values));
}

/// The values on the first line, and on each later one.
std::pair<std::size_t, std::size_t> line_lengths(const resource& source) {
  constexpr std::size_t usual = 16;
  if (source.is_image()) {
    const std::size_t row = std::size_t{source.image().size().width} * source.format().channels;
    return {row, row};
  }
  const data_type* array = source.of.runtime_array();
  const std::size_t each = array != nullptr && array->element->words > 1 ? array->element->words : usual;
  return {array != nullptr && source.of.type->words != 0 ? source.of.type->words : each, each};
}

}  // namespace

void set_values(resource& target, std::string_view numbers, const std::string& origin) {
  const number_reader reader(numbers, origin);
  const std::size_t count = reader.count();
  if (!target.has_size()) target.resize_for_values(count);
  if (count > target.value_count())
    fail(origin, " has ", count, " values, but ", target.name, " holds ", target.value_count());
  read_values(target, reader, count, count);
}

void fill_values(resource& target, std::string_view numbers, const std::string& origin) {
  if (!target.has_size()) fail(origin, " needs --size too");
  const number_reader reader(numbers, origin);
  read_values(target, reader, target.value_count(), reader.count());
}

std::string values_as_text(resource& source, const char* separator, std::size_t most) {
  const std::vector<word> values = source.values();
  const std::size_t count = std::min(most, values.size());
  auto [line_end, line_length] = line_lengths(source);
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    text += to_text(values[i], source.kind_of_value(i));
    text += i + 1 == line_end || i + 1 == count ? "\n" : separator;
    if (i + 1 == line_end) line_end += line_length;
  }
  return text;
}

void load_file(resource& target, const std::string& path) {
  const file_kind kind = kind_of_file(path);
  if (kind == file_kind::png || kind == file_kind::jpeg) return load_picture(target, path);
  const std::string contents = example::read_file(path, most_resource_bytes);
  if (kind != file_kind::raw) return set_values(target, contents, path);
  if (!target.has_size()) target.resize_for_bytes(contents.size());
  const std::span<std::byte> bytes = target.bytes();
  if (contents.size() > bytes.size())
    fail(path, " has ", contents.size(), " bytes, but ", target.name, " holds ", bytes.size());
  std::copy_n(reinterpret_cast<const std::byte*>(contents.data()), contents.size(), bytes.begin());
}

void require_savable(const resource& source, const std::string& path) {
  if (kind_of_file(path) == file_kind::jpeg) fail("cannot write ", path, ": pictures are saved as .png");
  if (kind_of_file(path) == file_kind::png) require_picture(source, path);
}

void save_file(resource& source, const std::string& path) {
  require_savable(source, path);
  switch (kind_of_file(path)) {
    case file_kind::png: return save_picture(source, path);
    case file_kind::text: return example::replace_file(path, values_as_text(source, " "));
    case file_kind::csv: return example::replace_file(path, values_as_text(source, ","));
    case file_kind::tsv: return example::replace_file(path, values_as_text(source, "\t"));
    default:
      return example::replace_file(
          path, {reinterpret_cast<const char*>(source.bytes().data()), source.bytes().size()});
  }
}

}  // namespace shader_runner
