// A multi-threaded triangle rasterizer. merge.hpp has its atomics, and shade.hpp its quad derivatives.
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <stdexcept>

#include "common/png.hpp"
#include "common/program.hpp"
#include "rasterizer/options.hpp"
#include "rasterizer/render.hpp"

namespace rasterizer {
namespace {

struct contender {
  const char* name;
  atomics method;
  timing best{milliseconds::max(), milliseconds::max()};
};

void print_times(const std::array<contender, 3>& contenders) {
  const timing wave = contenders.front().best;
  std::printf("\n%-32s %11s %11s\n", "", "frame", "atomics");
  for (const auto& [name, method, best] : contenders) {
    std::printf("%-32s %8.1f ms %8.1f ms", name, best.whole_frame.count(), best.atomics_alone.count());
    if (method != atomics::wave) {
      std::printf("   wave's speed-up: frame %.2fx, atomics %.2fx", best.whole_frame / wave.whole_frame,
                  best.atomics_alone / wave.atomics_alone);
    }
    std::printf("\n");
  }
}

void run(const options& chosen) {
  const mesh triangles = chosen.model ? load_obj(*chosen.model) : generate_scene();
  if (std::error_code error;
      chosen.model && std::filesystem::equivalent(*chosen.model, chosen.output, error)) {
    throw std::invalid_argument("the picture would overwrite the model " + chosen.output);
  }
  if (!chosen.target.empty()) use_target(chosen.target);

  frame by_wave(chosen.width, chosen.height);
  frame by_loop(chosen.width, chosen.height);
  const draw_call call = set_stage(triangles, by_wave, chosen.eye, chosen.shown, chosen.threads);

  // Taking turns gives all of them the same machine.
  std::array<contender, 3> contenders{{{"wave", atomics::wave},
                                       {"std::atomic_ref loop", atomics::loop},
                                       {"loop that skips losing writes", atomics::skipping_loop}}};
  for (int round = 0; round < chosen.frames; ++round) {
    for (auto& [name, method, best] : contenders) {
      const timing time = render(call, method, method == atomics::wave ? by_wave : by_loop);
      best = {std::min(best.whole_frame, time.whole_frame), std::min(best.atomics_alone, time.atomics_alone)};
      if (method != atomics::wave && by_loop != by_wave) {
        throw std::logic_error(std::string("wave and the ") + name + " drew different frames");
      }
    }
  }
  example::write_png(chosen.output, by_wave.width, by_wave.height, 3, by_wave.rgb);

  std::printf("%zu triangles, %dx%d pixels of 4 samples, %d thread%s, target %s\n", triangles.size(),
              chosen.width, chosen.height, chosen.threads, chosen.threads == 1 ? "" : "s", chosen_target());
  print_times(contenders);
  std::printf("\nAll three drew identical frames. Wrote %s\n", chosen.output.c_str());
}

}  // namespace
}  // namespace rasterizer

int main(int argc, char** argv) {
  return example::run_program("rasterizer", [&] {
    if (const auto chosen = rasterizer::parse_options(argc, argv)) rasterizer::run(*chosen);
    return EXIT_SUCCESS;
  });
}
