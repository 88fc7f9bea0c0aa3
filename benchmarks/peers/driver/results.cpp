#include "results.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>

#include "harness/table.hpp"
#include "harness/tool.hpp"

namespace peers {
namespace {

/// The least lead over the fastest peer's built-in, on one thread.
struct goal {
  const char* workload;
  double ratio;
};

constexpr std::array<goal, 12> goals{{{"splat_fadd", 4},
                                      {"hist_global", 4},
                                      {"ballot_rank", 3},
                                      {"scan", 3},
                                      {"append", 2.5},
                                      {"depth_min", 2},
                                      {"hist_runs", 1.5},
                                      {"shuffle", 1.5},
                                      {"hist_shared", 0.95},
                                      {"scatter_l2", 0.95},
                                      {"scatter_big", 0.95},
                                      {"quad", 0.9}}};

double ratio_of(double slower, double faster) { return faster > 0 ? slower / faster : 0; }
std::string time_cell(double ns) { return ns > 0 ? bench::figure(ns) : "-"; }
std::string lead_cell(double ratio, double least = 0) {
  return ratio > 0 ? bench::ratio_cell(ratio, ratio < least) : "";
}

}  // namespace

std::vector<std::string> workload_names() {
  std::vector<std::string> names(goals.size());
  std::ranges::transform(goals, names.begin(), &goal::workload);
  return names;
}

double results::time_of(const std::string& kernel, const std::string& name) const {
  const auto found = samples_.find({kernel, name});
  return found == samples_.end() ? 0 : bench::median(found->second);
}

results::entry results::fastest_rival(const std::string& kernel) const {
  entry best;
  for (const contender& who : contenders_) {
    const double ns = time_of(kernel, who.name);
    if (who.is_rival() && ns > 0 && (best.ns == 0 || ns < best.ns)) best = {who.name, ns};
  }
  return best;
}

double results::lead_of(const std::string& name, const std::string& workload) const {
  return ratio_of(fastest_rival(workload).ns, time_of(workload, name));
}

// 0 if any workload lacks a time: a mean of the others would mislead.
double results::mean_lead_of(const std::string& name) const {
  double product = 1;
  for (const std::string& workload : workloads_) product *= lead_of(name, workload);
  return std::pow(product, 1 / static_cast<double>(workloads_.size()));
}

double results::goal_of(const std::string& workload) const {
  return threads_ == 1 ? std::ranges::find(goals, workload, &goal::workload)->ratio : 0;
}

double results::mean_goal() const {
  if (workloads_.size() != goals.size() || threads_ > 2) return 0;
  return threads_ == 1 ? 2.2 : 1.8;
}

std::string results::setting() const {
  return bench::machine_description() + ", " + std::to_string(threads_) +
         (threads_ == 1 ? " thread" : " threads");
}

std::string results::versions() const {
  std::vector<std::string> all;
  for (const contender& who : contenders_) {
    const std::string version = version_of(who.peer);
    if (!version.empty() && std::ranges::count(all, version) == 0) all.push_back(version);
  }
  return bench::joined(all);
}

void results::print_comparison(bool markdown) const {
  const bench::table table{std::cout,
                           {{"workload", 14, true},
                            {"wave", 5},
                            {"fastest peer", 12, true},
                            {"ns", 5},
                            {"ratio", 6},
                            {"goal", 5},
                            {"best _hand", 11, true},
                            {"ns", 5},
                            {"ratio", 6},
                            {"ceiling", 5},
                            {"ratio", 6}},
                           markdown};
  for (const std::string& workload : workloads_) {
    const double wave = time_of(workload, "wave");
    const entry built_in = fastest_rival(workload);
    const entry workaround = fastest_rival(kernels_of(workload).back());
    table.print({workload, time_cell(wave), built_in.name, time_cell(built_in.ns),
                 lead_cell(lead_of("wave", workload), goal_of(workload)), bench::goal_cell(goal_of(workload)),
                 workaround.name, time_cell(workaround.ns), lead_cell(ratio_of(workaround.ns, wave), 1),
                 time_cell(time_of(workload, "ceiling")), lead_cell(lead_of("ceiling", workload))});
  }
  table.print({"geometric mean", "", "", "", lead_cell(mean_lead_of("wave"), mean_goal()),
               bench::goal_cell(mean_goal()), "", "", "", "", lead_cell(mean_lead_of("ceiling"))});
}

void results::print_times(bool markdown) const {
  std::vector<bench::column> columns{{"kernel", 16, true}};
  for (const contender& who : contenders_) columns.push_back({who.name, 5});
  const bench::table table{std::cout, columns, markdown};
  for (const std::string& workload : workloads_) {
    for (const std::string& kernel : kernels_of(workload)) {
      if (kernel != workload && fastest_rival(kernel).ns == 0) continue;
      std::vector cells{kernel};
      for (const contender& who : contenders_) cells.push_back(time_cell(time_of(kernel, who.name)));
      table.print(cells);
    }
  }
}

void results::print(bool markdown) const {
  std::cout << setting() << '\n'
            << versions() << '\n'
            << "ns per item, or per item and round. '!': short of its goal. The ceiling's ratio is to the "
               "fastest peer.\n";
  print_comparison(markdown);
  print_times(markdown);
}

bench::chart results::to_chart() const {
  bench::chart chart{.title = "Speed-up over the fastest CPU shader runtime on each workload",
                     .subtitle = setting(),
                     .series = {"wave", "hand-written AVX-512 ceiling"}};
  for (const std::string& workload : workloads_) {
    chart.rows.push_back({workload + " (" + fastest_rival(workload).name + ")",
                          {lead_of("wave", workload), lead_of("ceiling", workload)},
                          goal_of(workload)});
  }
  chart.rows.push_back({"geometric mean", {mean_lead_of("wave"), mean_lead_of("ceiling")}, mean_goal()});
  return chart;
}

}  // namespace peers
