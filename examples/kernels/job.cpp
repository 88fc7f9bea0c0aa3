#include "kernels/job.hpp"

#include <omp.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>

#include "common/program.hpp"

namespace example {
namespace {

using milliseconds = std::chrono::duration<double, std::milli>;

milliseconds time_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::steady_clock::now() - start;
}

}  // namespace

int run_job(const job& program, int argc, char** argv) {
  return run_program(program.name, [&] {
    options chosen;
    chosen.items = program.usual_items;
    chosen.threads = omp_get_max_threads();
    CLI::App app(program.description, program.name);
    app.option_defaults()->always_capture_default();
    if (program.usual_items == 0) {
      app.add_option("file", chosen.input, "File to read")->required();
    } else {
      app.add_option("items", chosen.items, "How many to generate")->check(CLI::Range(0U, most_items));
    }
    if (program.usual_output != nullptr) {
      chosen.output = program.usual_output;
      app.add_option("-o,--output", chosen.output, "File to write");
    }
    app.add_option("-t,--threads", chosen.threads, "Threads for wave")->check(CLI::Range(1, 1024));
    app.add_option("-r,--repeats", chosen.repeats, "Runs to time; the quickest counts")
        ->check(CLI::Range(1, 100000));
    try {
      app.parse(argc, argv);
    } catch (const CLI::Success& help) {
      return app.exit(help);
    }
    program.run(chosen);
    return EXIT_SUCCESS;
  });
}

void race(const options& chosen, std::size_t items, const std::function<void()>& with_wave,
          const char* serial_name, const std::function<void()>& serial, const std::function<bool()>& agree) {
  milliseconds wave_time = milliseconds::max();
  milliseconds serial_time = milliseconds::max();
  for (int round = 0; round < chosen.repeats; ++round) {
    wave_time = std::min(wave_time, time_of(with_wave));
    serial_time = std::min(serial_time, time_of(serial));
  }
  if (!agree()) throw std::logic_error(std::string("wave and ") + serial_name + " gave different results");
  std::printf("%zu items, same result: wave on %d thread%s %.3f ms, %s %.3f ms, speed-up %.2fx\n", items,
              chosen.threads, chosen.threads == 1 ? "" : "s", wave_time.count(), serial_name,
              serial_time.count(), serial_time / wave_time);
}

}  // namespace example
