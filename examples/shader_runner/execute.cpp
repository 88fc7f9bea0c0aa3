// Threads take workgroups. Within one, each wave runs until it ends or meets a barrier, and then the next.
#include "shader_runner/execute.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <ctime>
#include <exception>
#include <thread>

namespace shader_runner {
namespace {

constexpr double most_group_bytes = 1 << 30;

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/// The memory behind descriptors, which all workgroups share. An image variable's holds places in `images`.
class bindings {
 public:
  explicit bindings(resource_set& resources) {
    for (resource& each : resources.all) {
      if (each.of.used && !each.has_size() && each.is_image()) each.resize({});  // says what is missing
      if (each.of.used && !each.has_size()) fail(each.name, " needs a length: add --size, --set or --load");
      std::span<std::byte> memory = each.bytes();
      if (each.is_image()) {
        std::vector<word>& places = places_[&each.of];
        places.resize(std::max<std::size_t>(places.size(), each.element + 1));
        places[each.element] = static_cast<word>(images.size());
        images.push_back(each.image());
        memory = std::as_writable_bytes(std::span(places));
      }
      for (const id variable : each.of.variables)
        regions[variable] = {memory.data(), static_cast<word>(memory.size()), 0};
    }
  }

  std::map<id, region> regions;
  std::vector<wave::any_image> images{1};  // loads out of bounds give 0, so that is the null image

 private:
  std::map<const descriptor*, std::vector<word>> places_;
};

std::array<word, 4> unflatten(std::uint64_t index, const std::array<word, 3>& size) {
  return {static_cast<word>(index % size[0]), static_cast<word>(index / size[0] % size[1]),
          static_cast<word>(index / size[0] / size[1])};
}

/// One thread's workgroup, used again for each that the thread takes.
class workgroup {
 public:
  workgroup(const program& code, const bindings& bound, const launch& job)
      : code_(code),
        job_(job),
        invocations_(code.group_size[0] * code.group_size[1] * code.group_size[2]),
        shared_(code.workgroup_bytes / sizeof(word)),
        waves_((invocations_ + code.wave_size - 1) / code.wave_size) {
    const double lane_bytes = 4.0 * code.register_count + code.invocation_bytes;
    if (lane_bytes * code.width * static_cast<double>(waves_.size()) > most_group_bytes)
      fail("a workgroup's values and variables exceed the limit of 1 GiB");
    for (wave_state& w : waves_) prepare(w, bound);
  }

  void run(std::uint64_t index) {
    group_id_ = unflatten(index, job_.groups);
    deadline_ = 0;
    std::fill(shared_.begin(), shared_.end(), 0);
    for (word i = 0; i < waves_.size(); ++i) start(i);
    for (bool unfinished = true; unfinished;) {
      unfinished = false;
      for (wave_state& w : waves_) {
        resume(w);
        unfinished |= !w.waiting.empty();
      }
    }
  }

 private:
  void prepare(wave_state& w, const bindings& bound) {
    w.width = code_.width;
    w.registers.resize(std::size_t{code_.register_count} * w.width);
    for (const auto& [where, bits] : code_.constants) std::fill_n(w[where], w.width, bits);
    w.private_memory.resize(code_.invocation_bytes / sizeof(word) * code_.wave_size);
    w.images = bound.images;
    w.labels = code_.labels;
    for (const variable_slot& slot : code_.variables) {
      const bool is_private = slot.in == variable_slot::home::invocation;
      if (slot.in == variable_slot::home::descriptor) {
        w.regions.push_back(bound.regions.contains(slot.name) ? bound.regions.at(slot.name) : region{});
      } else {
        auto* memory = reinterpret_cast<std::byte*>(is_private ? w.private_memory.data() : shared_.data());
        w.regions.push_back({memory + slot.offset, slot.bytes, is_private ? code_.invocation_bytes : 0});
      }
    }
  }

  void start(word wave_index) {
    wave_state& w = waves_[wave_index];
    const word lanes = std::min(code_.wave_size, invocations_ - wave_index * code_.wave_size);
    std::fill(w.private_memory.begin(), w.private_memory.end(), 0);
    for (std::size_t i = 0; i < code_.variables.size(); ++i) {
      const region& memory = w.regions[i];
      for (word lane = 0; code_.variables[i].builtin != spv::BuiltInMax && lane < lanes; ++lane) {
        const std::array<word, 4> value = builtin(code_.variables[i].builtin, wave_index, lane);
        std::memcpy(memory.data + std::size_t{lane} * memory.lane_stride, value.data(),
                    std::min<std::size_t>(memory.bytes, sizeof value));
      }
    }
    w.park(~lane_set{0} >> (64 - lanes), code_.start);
  }

  std::array<word, 4> builtin(spv::BuiltIn which, word wave_index, word lane) const {
    const word index = wave_index * code_.wave_size + lane;
    const auto ballot = [&](lane_set bits) {
      bits &= ~lane_set{0} >> (64 - code_.wave_size);
      return std::array<word, 4>{static_cast<word>(bits), static_cast<word>(bits >> 32)};
    };
    const lane_set own = lane_set{1} << lane;
    switch (which) {
      case spv::BuiltInNumWorkgroups: return {job_.groups[0], job_.groups[1], job_.groups[2]};
      case spv::BuiltInWorkgroupId: return group_id_;
      case spv::BuiltInLocalInvocationId: return unflatten(index, code_.group_size);
      case spv::BuiltInLocalInvocationIndex: return {index};
      case spv::BuiltInGlobalInvocationId: {
        std::array<word, 4> global = unflatten(index, code_.group_size);
        for (std::size_t axis = 0; axis < 3; ++axis) global[axis] += group_id_[axis] * code_.group_size[axis];
        return global;
      }
      case spv::BuiltInSubgroupSize: return {code_.wave_size};
      case spv::BuiltInNumSubgroups: return {static_cast<word>(waves_.size())};
      case spv::BuiltInSubgroupId: return {wave_index};
      case spv::BuiltInSubgroupLocalInvocationId: return {lane};
      case spv::BuiltInSubgroupEqMask: return ballot(own);
      case spv::BuiltInSubgroupLtMask: return ballot(own - 1);
      case spv::BuiltInSubgroupLeMask: return ballot(own | (own - 1));
      case spv::BuiltInSubgroupGtMask: return ballot(~(own | (own - 1)));
      case spv::BuiltInSubgroupGeMask: return ballot(~(own - 1));
      case spv::BuiltInDeviceIndex: return {0};
      default: unsupported(join("BuiltIn ", static_cast<word>(which)));
    }
  }

  void resume(wave_state& w) {
    for (w.at_barrier = false; !w.at_barrier && !w.waiting.empty();) {
      w.position = w.waiting.back().position;
      w.active = w.waiting.back().lanes;
      w.waiting.pop_back();
      while (w.active != 0) {
        code_.steps[w.position++](w);
        if (++steps_ % 4096 == 0) watch_clock();
      }
    }
  }

  void watch_clock() {
    if (deadline_ == 0) deadline_ = thread_seconds() + job_.timeout;
    if (thread_seconds() <= deadline_) return;
    fail("workgroup (", group_id_[0], ", ", group_id_[1], ", ", group_id_[2], ") did not end within ",
         to_text(std::bit_cast<word>(static_cast<float>(job_.timeout)), number_kind::floating),
         " seconds: an endless loop, or raise --timeout");
  }

  const program& code_;
  const launch& job_;
  word invocations_;
  std::vector<word> shared_;
  std::vector<wave_state> waves_;
  std::array<word, 4> group_id_{};
  word steps_ = 0;
  double deadline_ = 0;  // set at the first look at the clock
};

}  // namespace

void wave_state::park(lane_set lanes, word at) {
  if (lanes == 0) return;
  auto place = waiting.end();
  while (place != waiting.begin() && place[-1].position <= at) --place;
  if (place == waiting.end() || place->position != at) place = waiting.insert(place, {at, 0});
  place->lanes |= lanes;
}

void execute(const program& code, resource_set& resources, const launch& job) {
  const bindings bound(resources);
  const std::uint64_t group_count = std::uint64_t{job.groups[0]} * job.groups[1] * job.groups[2];
  std::atomic<std::uint64_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      workgroup group(code, bound, job);
      for (std::uint64_t index = next++; index < group_count && !failed.test(); index = next++)
        group.run(index);
    } catch (...) {
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<std::uint64_t>(job.threads, group_count)) helpers.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace shader_runner
