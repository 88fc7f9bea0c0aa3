// wave-peers: times wave and the other CPU shader runtimes in turns, and compares them.
#include <algorithm>
#include <iostream>
#include <optional>

#include "contenders.hpp"
#include "harness/command_line.hpp"
#include "harness/table.hpp"
#include "harness/tool.hpp"
#include "results.hpp"

namespace peers {
namespace {

struct options {
  std::vector<std::string> workloads;
  std::vector<std::string> peers;
  unsigned passes = 3;
  unsigned threads = 1;
  std::string chart = WAVE_BENCH_DIRECTORY "/peers.svg";
  bool markdown = false;
  bool print_needs = false;
};

std::optional<options> parse_options(int argc, char** argv) {
  options chosen;
  CLI::App app{"Times wave beside other CPU shader runtimes on twelve checked workloads.",
               "scripts/bench --peers"};
  app.add_option("workloads", chosen.workloads, bench::joined(workload_names()) + " (default: all)");
  app.add_option("-p,--peer", chosen.peers, bench::joined(peer_names()) + " (default: all)")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--passes", chosen.passes, "Times to run everything; the median counts")
      ->check(CLI::Range(1U, 1000U))
      ->capture_default_str();
  app.add_option("--threads", chosen.threads, "Threads, and CPUs, for each contender")
      ->check(CLI::Range(1U, 256U))
      ->capture_default_str();
  app.footer("Example: scripts/bench --peers scan append --peer ispc,intel --passes 1");
  if (!bench::parse_with_common_options(app, chosen, argc, argv)) return std::nullopt;
  chosen.workloads = bench::choose("workload", chosen.workloads, workload_names());
  chosen.peers = bench::choose("peer", chosen.peers, peer_names());
  return chosen;
}

void keep_chosen_and_available(std::vector<contender>& contenders, const options& chosen) {
  std::erase_if(contenders, [&](const contender& who) {
    if (who.peer != "wave" && std::ranges::count(chosen.peers, who.peer) == 0) return true;
    if (who.is_available()) return false;
    std::cerr << "Skipping " << who.name << ": it is not installed, or this CPU cannot run it.\n";
    return true;
  });
}

// Within a pass all contenders run a workload one after another, so that they meet the same noise.
// Returns false if wave failed; a peer's failure is named and leaves a gap.
bool run_passes(const options& chosen, const std::vector<contender>& contenders, results& times) {
  bool wave_passed = true;
  const std::size_t total = chosen.passes * chosen.workloads.size();
  for (std::size_t step = 0; step < total; ++step) {
    for (const std::string& kernel : kernels_of(chosen.workloads[step % chosen.workloads.size()])) {
      for (const contender& who : contenders) {
        try {
          const bench::progress shown{step + 1, total, kernel + " on " + who.name};
          if (const auto ns = time_kernel(who, kernel, chosen.threads)) times.add(kernel, who, *ns);
        } catch (const std::exception& error) {
          std::cerr << who.name << " on " << kernel << ": " << error.what() << '\n';
          wave_passed = wave_passed && who.peer != "wave";
        }
      }
    }
  }
  return wave_passed;
}

int run(int argc, char** argv) {
  const std::optional<options> chosen = parse_options(argc, argv);
  if (!chosen) return 0;
  std::vector<contender> contenders = prepare_contenders(chosen->threads);
  if (chosen->print_needs) {
    std::cout << "needs " << bench::joined(chosen->peers, " ") << '\n';
    return 0;
  }
  keep_chosen_and_available(contenders, *chosen);
  results times{chosen->workloads, contenders, chosen->threads};
  const bool wave_passed = run_passes(*chosen, contenders, times);
  times.print(chosen->markdown);
  bench::write_chart(chosen->chart, times.to_chart());
  return wave_passed ? 0 : 1;
}

}  // namespace
}  // namespace peers

int main(int argc, char** argv) {
  return bench::run_tool("wave-peers", [&] { return peers::run(argc, argv); });
}
