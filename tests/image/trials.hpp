// Runs a compiled call beside the model. All of it is built once; each instruction set builds only the calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <wave/image/image.hpp>

#include "model.hpp"

namespace test::images {

/// One wave's arguments and results. Each array holds lanes of the call's own types.
struct request {
  std::span<std::byte> storage;  // these two describe the first image
  wave::image_layout layout;
  std::span<const wave::any_image> images;
  std::uint64_t active;
  std::int32_t slot[64];
  std::int32_t at[5][64];
  std::uint64_t in[4][64];
  std::uint64_t out[4][64];
};

enum class action { load, store, atomic, compare_exchange };

struct subject {
  void (*call)(request&);
  action does;
  model::type lane;
  int lanes;
  model::op op = model::op::add;
  std::string only_format = {};  // lanes whose image has another are off
  bool bindless = false;
  bool one_row = false;  // the call takes every coordinate but x from lane 0
  bool run = false;      // and x too, counting up from there
};

/// Small images of each of the formats and dimensions, tight and padded, under every pattern of coordinates.
void check_small_images(const subject& s, const std::vector<std::string>& formats,
                        const std::vector<std::string>& dims);

/// Images of 6 to 70 GiB, in memory that is mapped only where it is used.
void check_huge_images(const subject& s, const std::string& format);

/// Tables with null images, mixed formats, images that share memory, and images far apart.
void check_bindless(const subject& s, const std::vector<std::string>& formats);

/// For a load, every code of a narrow channel. For a store, the values on and beside every rounding boundary.
void check_conversions(const subject& s, const std::string& name);

std::vector<std::string> formats_holding(model::type lane);
std::vector<std::string> every_dim();

}  // namespace test::images
