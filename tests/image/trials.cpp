#include "trials.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "support/guarded.hpp"
#include "support/harness.hpp"

namespace test::images {
namespace {

constexpr std::size_t gib = std::size_t{1} << 30;

enum class pattern { row, quads, columns, scattered, one_texel, hostile };
constexpr pattern all_patterns[] = {pattern::row,       pattern::quads,     pattern::columns,
                                    pattern::scattered, pattern::one_texel, pattern::hostile};

bool same_type(model::type a, model::type b) {
  return a.bytes == b.bytes && a.is_float == b.is_float && a.is_signed == b.is_signed;
}

std::uint64_t any_value(random& draw, model::type t) {
  if (!t.is_float)
    return model::wrap(t, t.bytes == 8 ? draw.any<std::uint64_t>() : draw.any<std::uint32_t>());
  if (draw.below(2) == 0 || t.bytes == 2) return model::nearest(t, draw.finite<double>() / 4);
  return t.bytes == 8 ? model::bits_of(draw.any<double>()) : model::bits_of(draw.any<float>());
}

wave::image_layout layout_of(const picture& p) {
  const bool volume = p.dim == "d3";
  wave::image_layout layout{p.width, p.height, volume ? p.slices : 1, volume ? 1 : p.slices, p.samples};
  if (p.tight) return layout;
  layout.row_pitch = p.row_pitch;
  layout.slice_pitch = p.slice_pitch;
  layout.sample_pitch = p.sample_pitch;
  return layout;
}

/// Pictures in one piece of memory, which ends at an unreadable page. A picture with no format is null.
class scene {
 public:
  explicit scene(std::vector<picture> pictures)
      : pictures_(std::move(pictures)), mapping_(size_of(pictures_)), memory_(mapping_.as()) {
    for (const picture& p : pictures_) {
      const auto dim = static_cast<wave::dim>(std::ranges::find(all_dims, p.dim) - all_dims.begin());
      images_.push_back(p.format == nullptr ? wave::any_image{}
                                            : wave::any_image{static_cast<wave::format>(p.format->number),
                                                              dim, storage_of(p), layout_of(p)});
    }
  }

  std::span<std::byte> memory() const { return memory_; }

  request blank_request() const {
    return {storage_of(pictures_[0]), layout_of(pictures_[0]), images_, ~std::uint64_t{0}, {}, {}, {}, {}};
  }

  void check_patterns(const subject& s, random& draw, int rounds) {
    for (int round = 0; round < rounds; ++round) {
      for (const pattern shape : all_patterns) {
        request r = blank_request();
        if (round % 2 == 1) r.active = draw.bits() | (round % 4 == 1 ? draw.bits() : 0);
        place_lanes(s, shape, draw, r);
        for (int lane = 0; lane < s.lanes; ++lane) give_values(s, draw, r, lane);
        CAPTURE(shape);
        CAPTURE(r.active);
        check(s, r);
      }
    }
  }

  /// Runs the model, puts memory back, runs the call, and compares results and memory.
  void check(const subject& s, request& r) {
    std::vector<std::span<std::byte>> watched;
    if (memory_.size() < gib) watched.push_back(memory_);
    for (int lane = 0; lane < s.lanes && memory_.size() >= gib; ++lane) {
      if (std::byte* at = texel_of(s, r, lane))
        watched.emplace_back(at, picture_of(s, r, lane)->format->bytes());
    }
    const std::vector<std::byte> before = copy_of(watched);
    std::vector<std::uint64_t> expected;
    for (int lane = 0; lane < s.lanes; ++lane) {
      for (const std::uint64_t bits : run_model(s, r, lane)) expected.push_back(comparable(s, r, lane, bits));
    }
    forget_nan_payloads(s, r);
    const std::vector<std::byte> expected_memory = copy_of(watched);
    const std::byte* saved = before.data();
    for (const std::span<std::byte> part : watched) {
      std::memcpy(part.data(), saved, part.size());
      saved += part.size();
    }

    s.call(r);
    std::vector<std::uint64_t> results;
    for (int lane = 0; lane < s.lanes; ++lane) {
      for (const auto& channel : r.out)
        results.push_back(comparable(s, r, lane, model::element(s.lane, channel, lane)));
    }
    forget_nan_payloads(s, r);
    check_same_bits(results, expected);
    check_same_bits(copy_of(watched), expected_memory);
  }

 private:
  static std::size_t size_of(const std::vector<picture>& pictures) {
    std::size_t size = 0;
    for (const picture& p : pictures) size = std::max(size, p.format != nullptr ? p.end() : 0);
    // Several pictures may have several alignments.
    return pictures.size() == 1 ? size : (size + 15) / 16 * 16;
  }

  static std::vector<std::byte> copy_of(const std::vector<std::span<std::byte>>& parts) {
    std::vector<std::byte> bytes;
    for (const std::span<std::byte> part : parts) bytes.insert(bytes.end(), part.begin(), part.end());
    return bytes;
  }

  std::span<std::byte> storage_of(const picture& p) const {
    return memory_.subspan(p.start, p.end() - p.start);
  }

  const picture* picture_of(const subject& s, const request& r, int lane) const {
    const auto slot = static_cast<std::size_t>(r.slot[lane]);
    if (slot >= pictures_.size() || pictures_[slot].format == nullptr) return nullptr;
    const texel_format& format = *pictures_[slot].format;
    const bool suits =
        s.only_format.empty() ? same_type(format.lane(), s.lane) : format.name == s.only_format;
    return suits && (!s.bindless || is_on(r.active, lane)) ? &pictures_[slot] : nullptr;
  }

  std::byte* texel_of(const subject& s, const request& r, int lane) const {
    const picture* p = picture_of(s, r, lane);
    if (p == nullptr || !is_on(r.active, lane)) return nullptr;
    const auto offset =
        p->offset_of({r.at[0][lane], r.at[1][lane], r.at[2][lane], r.at[3][lane], r.at[4][lane]});
    return offset ? &memory_[*offset] : nullptr;
  }

  void place_lanes(const subject& s, pattern shape, random& draw, request& r) const {
    const bool one_image = !s.bindless || draw.below(2) == 0;
    const auto any_slot = [&] { return static_cast<std::int32_t>(draw.below(pictures_.size() + 2)) - 1; };
    const std::int32_t slot = s.bindless ? any_slot() : 0;
    const picture& guide = pictures_[static_cast<std::size_t>(slot) % pictures_.size()];
    const std::array<std::size_t, 5> limits = (guide.format != nullptr ? guide : pictures_[0]).limits();
    // The far end of an axis is where offsets are largest.
    const auto inside = [&](std::size_t limit) {
      return static_cast<std::int32_t>(draw.below(4) == 0 ? limit - 1 : draw.below(limit));
    };

    for (std::size_t axis = 0; axis < limits.size(); ++axis) {
      const std::size_t limit = limits[axis];
      const auto lanes = static_cast<std::size_t>(s.lanes);
      // Rows often end at the edge, or one before or after it.
      const std::int64_t first = limit == 0  ? draw.any<std::int32_t>()
                                 : axis != 0 ? inside(limit)
                                 : draw.below(2)
                                     ? static_cast<std::int64_t>(limit - lanes + draw.below(3)) - 1
                                     : std::int64_t{draw.below(limit / 4 + 2)} - 1;
      for (int lane = 0; lane < s.lanes; ++lane) {
        std::int64_t at = first;
        if (shape == pattern::row && axis == 0) at += lane;
        if (shape == pattern::columns && axis < 2) at += axis == 0 ? lane : lane % 2;
        if (shape == pattern::quads && axis < 2) at += axis == 0 ? lane / 4 * 2 + lane % 2 : lane / 2 % 2;
        if (shape == pattern::scattered || shape == pattern::hostile)
          at = inside(std::max<std::size_t>(limit, 1));
        if (shape == pattern::hostile && draw.below(8) == 0) {
          const std::int64_t outside[] = {-1, static_cast<std::int64_t>(limit), INT32_MIN, 1 << 30,
                                          INT32_MAX};
          at = outside[draw.below(5)];
        }
        if (limit == 0 && !s.bindless) at = draw.any<std::int32_t>();
        if (lane > 0 && axis == 0 && s.run) at = std::int64_t{r.at[0][0]} + lane;
        if (lane > 0 && axis != 0 && s.one_row) at = r.at[axis][0];
        r.at[axis][lane] = static_cast<std::int32_t>(at);
      }
    }
    for (int lane = 0; lane < s.lanes; ++lane) {
      r.slot[lane] = !s.bindless || (one_image && is_on(r.active, lane)) ? slot : any_slot();
    }
  }

  void give_values(const subject& s, random& draw, request& r, int lane) const {
    for (auto& channel : r.in) model::set_element(s.lane, channel, lane, any_value(draw, s.lane));
    std::byte* at = texel_of(s, r, lane);
    if (at == nullptr) return;
    const texel_format& format = *picture_of(s, r, lane)->format;
    for (std::size_t c = 0; c < format.bits.size(); ++c) {
      format.put(c, s.does == action::atomic ? any_value(draw, s.lane) : draw.bits(), at);
    }
    if (s.does == action::compare_exchange && draw.below(2) == 0) {
      model::set_element(s.lane, r.in[1], lane, model::element(s.lane, at, 0));
    }
  }

  texel run_model(const subject& s, const request& r, int lane) const {
    const picture* p = picture_of(s, r, lane);
    std::byte* at = texel_of(s, r, lane);
    constexpr std::byte zeros[16]{};
    if (s.does == action::load && p != nullptr) return p->format->load(at != nullptr ? at : zeros);
    if (at == nullptr) return {};

    texel given{};
    texel old{};
    for (std::size_t c = 0; c < 4; ++c) given[c] = model::element(s.lane, r.in[c], lane);
    if (s.does == action::store) p->format->store(given, at);
    for (std::size_t c = 0; c < p->format->bits.size() && s.does != action::store; ++c) {
      old[c] = model::element(s.lane, at, static_cast<int>(c));
      const std::uint64_t exchanged = old[c] == given[1] ? given[0] : old[c];
      p->format->put(c, s.does == action::atomic ? model::combine(s.op, s.lane, old[c], given[c]) : exchanged,
                     at);
    }
    return old;
  }

  /// Only arithmetic and conversions may change a NaN's payload.
  std::uint64_t comparable(const subject& s, const request& r, int lane, std::uint64_t bits) const {
    const picture* p = picture_of(s, r, lane);
    const bool copied = s.does != action::atomic && p != nullptr && p->format->bits[0] >= 32;
    return copied ? bits : model::canonical(s.lane, bits);
  }

  void forget_nan_payloads(const subject& s, const request& r) const {
    for (int lane = 0; lane < s.lanes && (s.does == action::store || s.does == action::atomic); ++lane) {
      std::byte* at = texel_of(s, r, lane);
      if (at == nullptr || !s.lane.is_float) continue;
      const texel_format& format = *picture_of(s, r, lane)->format;
      if (s.does == action::store && format.bits[0] >= 32) continue;
      const texel value = format.load(at);
      for (std::size_t c = 0; c < format.bits.size(); ++c) {
        if (model::is_nan(format.lane(), value[c])) format.put(c, ~std::uint64_t{0}, at);
      }
    }
  }

  std::vector<picture> pictures_;
  guarded_memory mapping_;
  std::span<std::byte> memory_;
  std::vector<wave::any_image> images_;
};

enum class pitches { tight, padded, samples_inside_rows };

picture small_picture(const std::string& format, const std::string& dim, std::size_t width, pitches kind) {
  picture p{&format_named(format), dim, width};
  const bool cube = dim.starts_with("cube");
  if (dim != "buffer" && !dim.starts_with("d1")) p.height = cube ? width : 4;
  if (dim.ends_with("array") || dim == "d3" || cube) p.slices = dim == "cube" ? 6 : cube ? 12 : 3;
  if (dim.starts_with("d2_ms")) p.samples = 2;

  p.tight = kind == pitches::tight;
  const std::size_t padding = p.tight ? 0 : 3 * p.format->alignment();
  p.row_pitch = width * p.format->bytes() + padding;
  if (kind == pitches::samples_inside_rows)
    p.sample_pitch = std::exchange(p.row_pitch, p.row_pitch * p.samples);
  p.slice_pitch = p.row_pitch * p.height + padding;
  if (kind != pitches::samples_inside_rows) p.sample_pitch = p.slice_pitch * p.slices + padding;
  return p;
}

/// Floats around the midpoint between each code and the next, or integers around the channel's limits.
std::vector<std::uint64_t> boundary_values(const texel_format& format, random& draw) {
  std::vector<std::uint64_t> values(2000);
  for (std::uint64_t& value : values) value = any_value(draw, format.lane());
  for (std::size_t c = 0; c < format.bits.size() && format.bits[c] < 32; ++c) {
    if (c > 0 && format.bits[c] == format.bits[c - 1]) continue;
    const std::uint64_t codes = std::uint64_t{1} << format.bits[c];
    // Formats of several channels convert each as their one-channel twin does.
    const bool sample = codes > 2048 && (format.bits.size() > 1 || !format.lane().is_float);
    for (std::uint64_t code = 0; code + 1 < codes; code += sample ? 61 : 1) {
      const long double middle = (format.value_of(c, code) + format.value_of(c, code + 1)) / 2;
      for (const std::uint64_t beside : {0U, 1U, 2U})
        values.push_back(model::nearest(format.lane(), middle) + beside - 1);
    }
    for (const long double edge : {1.0L * codes, 0.5L * codes, -0.5L * codes, 65520.0L, 65280.0L}) {
      for (const std::uint64_t beside : {0U, 1U, 2U})
        values.push_back(model::nearest(format.lane(), edge) + beside - 1);
    }
  }
  return values;
}

}  // namespace

void check_small_images(const subject& s, const std::vector<std::string>& formats,
                        const std::vector<std::string>& dims) {
  random draw;
  const int rounds = formats.size() * dims.size() > 20 ? 2 : 12;
  for (const std::string& format : formats) {
    for (const std::string& dim : dims) {
      for (const pitches kind : {pitches::tight, pitches::padded, pitches::samples_inside_rows}) {
        if (kind == pitches::samples_inside_rows && !dim.starts_with("d2_ms")) continue;
        INFO(format, " ", dim, " N=", s.lanes, " pitches ", kind, " ", s.op);
        const std::size_t width = dim.starts_with("cube") ? 9 : static_cast<std::size_t>(s.lanes) + 5;
        scene({small_picture(format, dim, width, kind)}).check_patterns(s, draw, rounds);
      }
    }
  }
}

void check_huge_images(const subject& s, const std::string& format) {
  random draw;
  for (const std::size_t size : {6 * gib, 70 * gib}) {
    INFO(format, " in ", size, " bytes, N=", s.lanes);
    picture p{&format_named(format), "d2", 1 << 16};
    p.row_pitch = p.width * p.format->bytes();
    p.height = size / p.row_pitch;
    scene({p}).check_patterns(s, draw, 4);
  }
}

void check_bindless(const subject& s, const std::vector<std::string>& formats) {
  random draw;
  for (const std::size_t apart : {std::size_t{0}, std::size_t{8192}, 20 * gib}) {
    INFO("images ", apart, " bytes apart, N=", s.lanes);
    std::vector<picture> pictures;
    for (const char* dim : {"d2", "d1_array", "d2_ms_array", "d2", "d3"}) {
      const std::size_t i = pictures.size();
      const std::size_t width = static_cast<std::size_t>(s.lanes) + i;
      pictures.push_back(small_picture(formats[i % formats.size()], dim, width, pitches::padded));
      pictures.back().start = i % 3 * apart;
    }
    pictures.push_back({nullptr, "", 0});
    scene(pictures).check_patterns(s, draw, 16);
  }
}

void check_conversions(const subject& s, const std::string& name) {
  INFO(name, " N=", s.lanes);
  random draw;
  const texel_format& format = format_named(name);
  scene row({small_picture(name, "buffer", static_cast<std::size_t>(s.lanes), pitches::tight)});
  request r = row.blank_request();
  for (int lane = 0; lane < s.lanes; ++lane) r.at[0][lane] = lane;

  const std::vector<std::uint64_t> values =
      s.does == action::store ? boundary_values(format, draw) : std::vector<std::uint64_t>{};
  const bool every_code = format.bits[0] == 16 && format.bits.size() == 1;
  const std::size_t count = s.does == action::store ? values.size() : every_code ? 65536 : 2048;
  for (std::size_t first = 0; first < count; first += static_cast<std::size_t>(s.lanes)) {
    for (int lane = 0; lane < s.lanes; ++lane) {
      std::byte* at = &row.memory()[static_cast<std::size_t>(lane) * format.bytes()];
      for (std::size_t c = 0; c < format.bits.size(); ++c) {
        const std::size_t i = first + static_cast<std::size_t>(lane) + 77 * c;
        format.put(c, format.bits[c] < 16 || every_code ? i : draw.bits(), at);
        if (!values.empty()) model::set_element(s.lane, r.in[c], lane, values[i % count]);
      }
    }
    row.check(s, r);
  }
}

std::vector<std::string> formats_holding(model::type lane) {
  std::vector<std::string> names;
  for (const texel_format& format : all_formats()) {
    if (same_type(format.lane(), lane)) names.push_back(format.name);
  }
  return names;
}

std::vector<std::string> every_dim() { return {all_dims.begin(), all_dims.end()}; }

}  // namespace test::images
