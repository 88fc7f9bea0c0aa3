// Loads and stores of every format along rows. The sweep adds any_image, quads and scattered texels.
#include "images/texel_kernels.hpp"

namespace bench::images {
namespace {

constexpr int lanes = 16;

template <wave::format F>
void add_format(suite& cases) {
  const accesses through_type = by_wave<typed<F>, F, lanes>;
  add_accesses(cases, {.name = "image", .goal = row_goal(F)}, {F, pattern::rows, lanes}, through_type,
               by_loop<F>);
  add_accesses(cases, {.name = "any_image", .goal = 1, .sweep_only = true}, {F, pattern::rows, lanes},
               by_wave<untyped<false>, F, lanes>, by_loop<F>);
  for (const pattern texels : {pattern::quads, pattern::scattered}) {
    add_accesses(cases, {.name = "image", .sweep_only = true}, {F, texels, lanes}, through_type, by_loop<F>);
  }
}

}  // namespace
}  // namespace bench::images

void add_cases(bench::suite& suite) {
  [&]<int... Row>(std::integer_sequence<int, Row...>) {
    (bench::images::add_format<wave::format{Row + 1}>(suite), ...);
  }
  (std::make_integer_sequence<int, std::size(wave::formats) - 1>{});
}
