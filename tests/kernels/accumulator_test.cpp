#include <wave/wave.hpp>

#include <sys/resource.h>

#include <array>
#include <utility>
#include <vector>

#include "accumulator_model.hpp"
#include "support/guarded.hpp"
#include "support/harness.hpp"

namespace {

using std::uint32_t;
using test::model::op;
using ids = wave::varying<uint32_t, 8>;
using counts = wave::accumulator<wave::op::add_t, uint32_t>;

template <class Op, class T, int N, class Index>
void run(std::span<std::byte> memory, std::size_t budget, std::span<const test::accumulation> calls) {
  const wave::buffer table{reinterpret_cast<T*>(memory.data()), memory.size() / sizeof(T)};
  wave::accumulator held{Op{}, table, budget};
  for (const test::accumulation& call : calls) {
    T values[static_cast<std::size_t>(N)];
    for (std::size_t lane = 0; lane < N; ++lane) values[lane] = test::model::from_bits<T>(call.value[lane]);
    const auto v = wave::varying<T, N>::load(values);
    const auto active = wave::mask<N>::from_bits(call.active);
    if (call.form == test::accumulation::run) {
      held.apply(table.template run<N>(call.index[0]), v, active);
    } else if (call.form == test::accumulation::scalar_index) {
      held.apply(table[call.index[0]], v, active);
    } else {
      held.apply(table[wave::convert<Index>(wave::varying<std::int32_t, N>::load(call.index.data()))], v,
                 active);
    }
    if (call.flush_after) held.flush();
  }
}

template <class T, int N, class Index = std::int32_t, class Op>
void check(Op, op model) {
  test::check_against_model({model, test::model::type_of<T>, N, run<Op, T, N, Index>});
}

long page_faults() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_minflt;
}

}  // namespace

TEST_CASE("an accumulator leaves what the lanes would one at a time") {
  check<uint32_t, 32, uint32_t>(wave::op::add, op::add);
  check<float, 8>(wave::op::add, op::add);
  check<float, 4>(wave::op::min, op::min);
  check<std::int64_t, 4, std::int64_t>(wave::op::max, op::max);
  check<std::uint8_t, 8>(wave::op::bit_xor, op::bit_xor);
  check<std::uint64_t, 2>(wave::op::bit_and, op::bit_and);
#if HWY_TARGET == HWY_AVX2 || !HWY_ARCH_X86  // once is enough for these
  check<wave::half, 8>(wave::op::add, op::add);
  check<double, 8>(wave::op::max, op::max);
  check<std::int16_t, 64>(wave::op::bit_or, op::bit_or);
#endif
}

TEST_CASE("a held-back update never lands after a later store") {
  for (const int waves : {1, 1000}) {
    std::array<uint32_t, 1> cell{};
    {
      const wave::buffer table{cell};
      counts held{wave::op::add, table};
      for (int i = 0; i < waves; ++i) held.apply(table[ids(0)], 1);
      held.flush();
      CHECK(cell[0] == 8 * waves);
      cell[0] = 5;
    }
    CHECK(cell[0] == 5);
  }
}

TEST_CASE("moving an accumulator loses nothing and repeats nothing") {
  std::array<uint32_t, 8> cells{};
  const wave::buffer table{cells};
  {
    std::vector<counts> all;
    for (int i = 0; i < 5; ++i) {
      all.emplace_back(wave::op::add, table);
      for (counts& each : all) {
        for (int k = 0; k < 10; ++k) each.apply(table[wave::lane_id<8>()], 1);
      }
    }
    all[0] = std::move(all[4]);
    all[0].apply(table[wave::lane_id<8>()], 1);
  }
  for (const uint32_t cell : cells) CHECK(cell == 151);
}

TEST_CASE("an accumulator takes every kind of ref, in its table and outside") {
  struct particle {
    float mass;
    uint32_t hits;
    uint32_t spare;
  };
  constexpr uint32_t rounds = 50;
  std::vector<particle> particles(200, {1.5F, 0, 7});
  const wave::buffer all{particles};
  const auto lane = wave::lane_id<8>();
  {
    auto held =
        wave::accumulator_of<uint32_t>(wave::op::add, wave::buffer{std::span(particles).subspan(50, 100)});
    for (uint32_t round = 0; round < rounds; ++round) {
      for (uint32_t first = 0; first < 200; first += 8) {
        const auto back = wave::convert<std::int32_t>(lane + first) - 100;
        held.apply(all[lane + first].field(&particle::hits), 1);
        held.apply(all.at_byte<uint32_t>((lane + first) * 12 + 4), 10);
        held.apply(all.at_byte<uint32_t>((lane + first) * 12 + 5), 1000);  // misaligned, so off
        held.apply(wave::unchecked(&particles[100], back).field(&particle::hits), 100);
      }
    }
  }
  for (const particle& each : particles)
    CHECK((each.mass == 1.5F && each.hits == 111 * rounds && each.spare == 7));
}

TEST_CASE("an accumulator on a huge table uses bounded memory, and touches only the cells it updates") {
  const test::guarded_memory memory(std::size_t{5} << 30);
  const wave::buffer table{memory.as<uint32_t>()};
  const ids far = wave::lane_id<8>() * 3 + (1U << 30);
  const auto faults_for = [&](int waves) {
    const long before = page_faults();
    counts held{wave::op::add, table};
    for (int i = 0; i < waves; ++i) held.apply(table[far], 1);
    held.flush();
    return page_faults() - before;
  };
  const long short_job = faults_for(10);
  const long long_job = faults_for(10000);
  CHECK(table.data()[(1U << 30) + 21] == 10010);
  CHECK(table.data()[21] == 0);
  if (!wave::common_detail::sanitizer) CHECK((short_job < 25 && long_job < 512));
}
