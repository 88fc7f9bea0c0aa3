#include "accumulator_model.hpp"

#include <cstring>
#include <thread>
#include <vector>

#include "support/guarded.hpp"
#include "support/harness.hpp"

namespace test {
namespace {

struct scenario {
  const char* name;
  std::uint32_t cells;
  std::size_t budget;
  std::size_t lanes;
  int threads;
};

// The long ones outlast several of the cache's trials, so that it rests and resumes.
constexpr scenario scenarios[]{{"an empty table", 0, 1 << 21, 200, 1},
                               {"a short job", 5001, 1 << 21, 60, 1},
                               {"a tiny table", 37, 1 << 21, 3000, 1},
                               {"a whole copy", 5001, 1 << 21, 12000, 1},
                               {"no memory", 5001, 0, 2000, 1},
                               {"two lines of cache", 5001, 256, 3000, 1},
                               {"a cache", 40001, 4096, 120000, 1},
                               {"copies on threads", 301, 1 << 21, 12000, 4},
                               {"caches on threads", 5001, 1024, 12000, 4}};

/// Float sums must be exact in any order. The others get values that keep changing the cell for a while.
std::uint64_t draw(random& source, const accumulator_subject& subject) {
  if (subject.op == model::op::add && subject.type.is_float) {
    const std::uint32_t choice = source.below(subject.type.bytes == 2 ? 32 : 4);
    return model::nearest(subject.type, choice == 0   ? 1.0L
                                        : choice == 1 ? -1.0L
                                        : choice == 2 ? 0.0L
                                                      : -0.0L);
  }
  if (subject.op == model::op::bit_and)
    return model::wrap(subject.type, ~(std::uint64_t{1} << source.below(64)));
  if (subject.op == model::op::bit_or) return model::wrap(subject.type, std::uint64_t{1} << source.below(64));
  if (!subject.type.is_float) return model::wrap(subject.type, source.any<std::uint64_t>());
  return subject.type.bytes == 4 ? model::bits_of(source.any<float>()) : model::bits_of(source.any<double>());
}

/// The first third of a job is scattered, so that a cache gives up; the rest mixes all the patterns.
std::vector<accumulation> make_calls(random& source, const accumulator_subject& subject,
                                     const scenario& job) {
  const auto lanes = static_cast<std::uint32_t>(subject.lanes);
  const auto masks = source.masks(subject.lanes);
  const auto anywhere = [&] {
    return static_cast<std::int32_t>(source.below(job.cells + 2 * lanes) - lanes);
  };
  std::vector<accumulation> calls(job.lanes / lanes + 1);
  for (std::size_t i = 0; i < calls.size(); ++i) {
    enum { scattered, hot, span, run, one_cell };
    const std::uint32_t pattern = i < calls.size() / 3 ? std::uint32_t{scattered} : source.below(5);
    const std::int32_t edges[]{-3, static_cast<std::int32_t>(job.cells) - 3, 40};
    const std::int32_t start = source.below(2) == 0 ? edges[source.below(3)] : anywhere();
    accumulation& call = calls[i];
    call.form = pattern == run        ? accumulation::run
                : pattern == one_cell ? accumulation::scalar_index
                                      : accumulation::indexed;
    call.flush_after = i == calls.size() * 7 / 8;
    call.active = source.below(2) == 0 ? ~std::uint64_t{0} : masks[source.below(masks.size())];
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      const std::uint32_t offset = pattern == hot ? source.below(20) : pattern == one_cell ? 0 : lane;
      call.index[lane] = pattern == scattered ? anywhere() : start + static_cast<std::int32_t>(offset);
      call.value[lane] = draw(source, subject);
    }
  }
  return calls;
}

void check_scenario(const accumulator_subject& subject, const scenario& job) {
  random source(job.cells + job.budget);
  const auto bytes = static_cast<std::size_t>(subject.type.bytes);
  const guarded_memory memory(job.cells * bytes);
  std::vector<std::uint64_t> expected(job.cells);
  for (std::size_t i = 0; i < job.cells; ++i) {
    expected[i] = draw(source, subject);
    std::memcpy(&memory.as()[i * bytes], &expected[i], bytes);
  }

  std::vector<std::vector<accumulation>> shares(static_cast<std::size_t>(job.threads));
  for (auto& calls : shares) {
    calls = make_calls(source, subject, job);
    for (const accumulation& call : calls) {
      for (std::size_t lane = 0; lane < static_cast<std::size_t>(subject.lanes); ++lane) {
        const auto cell = static_cast<std::size_t>(call.index[lane]);
        if (cell >= job.cells || !is_on(call.active, static_cast<int>(lane))) continue;
        expected[cell] = model::combine(subject.op, subject.type, expected[cell], call.value[lane]);
      }
    }
  }
  {
    std::vector<std::jthread> threads;
    threads.reserve(shares.size());
    for (const auto& calls : shares)
      threads.emplace_back([&] { subject.run(memory.as(), job.budget, calls); });
  }

  std::vector<std::uint64_t> actual(job.cells);
  for (std::size_t i = 0; i < job.cells; ++i) {
    std::memcpy(&actual[i], &memory.as()[i * bytes], bytes);
    actual[i] = model::canonical(subject.type, actual[i]);
    expected[i] = model::canonical(subject.type, expected[i]);
  }
  check_same_bits(actual, expected);
}

}  // namespace

void check_against_model(const accumulator_subject& subject) {
  for (const scenario& job : scenarios) {
    INFO(subject.op, " on ", subject.type, ", N = ", subject.lanes, ", with ", doctest::String(job.name));
    check_scenario(subject, job);
  }
}

}  // namespace test
