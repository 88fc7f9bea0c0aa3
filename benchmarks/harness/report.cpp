#include "report.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "tool.hpp"

namespace bench {
namespace {

// Goals are set for registers of 256 bits and more.
bool has_goal(const std::string& target, const label& about) {
  return target != "sse4" && (about.goal > 0 || about.max_extra_ns > 0);
}

bool misses_goal(const std::string& target, const label& about, const measurement& result) {
  const bool adds_too_much =
      about.max_extra_ns > 0 && result.wave_ns - result.baseline_ns > about.max_extra_ns;
  return has_goal(target, about) && (result.ratio < about.goal || adds_too_much);
}

std::string goal_text(const label& about) {
  return about.max_extra_ns > 0 ? "+" + figure(about.max_extra_ns) + " ns" : goal_cell(about.goal);
}

std::optional<measurement> result_on(const std::string& target, const case_row& row) {
  const auto found = row.by_target.find(target);
  return found == row.by_target.end() ? std::nullopt : found->second.result;
}

}  // namespace

report::report(const std::vector<case_row>& rows, std::vector<std::string> targets, bool markdown)
    : rows_{rows}, targets_{std::move(targets)}, markdown_{markdown} {
  std::cout
      << machine_description() << '\n'
      << "For each target: wave's ns per lane, the baseline's, and the speed-up ('!': short of its goal).\n";
}

void report::start_table(const std::string& family) {
  family_ = family;
  family_targets_.clear();
  column names{.heading = family, .is_text = true};
  column goals{.heading = "goal"};
  column baselines{.heading = "baseline", .is_text = true};
  for (const case_row& row : rows_) {
    if (row.family != family) continue;
    names.width = std::max(names.width, row.label.name.size());
    goals.width = std::max(goals.width, goal_text(row.label).size());
    baselines.width = std::max(baselines.width, row.label.baseline.size());
  }
  std::vector columns{names};
  for (const std::string& target : targets_) {
    const auto has_target = [&](const case_row& row) {
      return row.family == family && row.by_target.contains(target);
    };
    if (std::ranges::none_of(rows_, has_target)) continue;
    family_targets_.push_back(target);
    columns.insert(columns.end(), {{target, 7}, {"base", 5}, {"ratio", 6}});
  }
  columns.insert(columns.end(), {goals, baselines});
  table_.emplace(std::cout, std::move(columns), markdown_);
}

void report::print(const case_row& row) {
  if (row.family != family_) start_table(row.family);
  std::vector cells{row.label.name};
  for (const std::string& target : family_targets_) {
    const std::optional<measurement> result = result_on(target, row);
    if (!result || !result->correct) {
      cells.insert(cells.end(), {result ? "WRONG" : "-", "", ""});
      continue;
    }
    const bool missed = misses_goal(target, row.by_target.at(target).source.label, *result);
    cells.insert(cells.end(),
                 {figure(result->wave_ns), figure(result->baseline_ns), ratio_cell(result->ratio, missed)});
  }
  cells.insert(cells.end(), {goal_text(row.label), row.label.baseline});
  table_->print(cells);
}

bool report::summarize() const {
  int goals = 0;
  int met = 0;
  bool all_correct = true;
  std::cout << '\n';
  for (const case_row& row : rows_) {
    for (const auto& [target, cell] : row.by_target) {
      if (!cell.result) continue;
      if (!cell.result->correct) {
        std::cerr << "wrong result: " << row.full_name() << " on " << target << '\n';
        all_correct = false;
      } else if (has_goal(target, cell.source.label)) {
        ++goals;
        if (!misses_goal(target, cell.source.label, *cell.result)) ++met;
      }
    }
  }
  if (goals > 0) std::cout << met << " of " << goals << " goals met.\n";
  return all_correct;
}

chart report::to_chart() const {
  chart result{
      .title = "wave's speed-up over the baseline", .subtitle = machine_description(), .series = targets_};
  for (const case_row& row : rows_) {
    std::vector<double> ratios;
    for (const std::string& target : targets_) {
      ratios.push_back(result_on(target, row).value_or(measurement{}).ratio);
    }
    result.rows.push_back({row.full_name(), std::move(ratios), row.label.goal});
  }
  return result;
}

}  // namespace bench
