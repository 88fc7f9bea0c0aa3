// Branches, loops, calls and barriers. Each only parks lanes at the position where they go on; program::steps
// explains why that is enough.
#include <algorithm>
#include <atomic>
#include <set>
#include <utility>

#include "shader_runner/translator.hpp"

namespace shader_runner {
namespace {

/// The nodes that `root` reaches, each after those that it leads to.
std::vector<id> post_order(id root, const std::function<std::vector<id>(id)>& successors) {
  std::vector<id> order;
  std::set<id> seen;
  std::vector<std::pair<id, bool>> stack{{root, false}};
  while (!stack.empty()) {
    const auto [node, finished] = stack.back();
    stack.pop_back();
    if (finished) order.push_back(node);
    if (!seen.insert(node).second) continue;
    stack.emplace_back(node, true);
    const std::vector<id> next = successors(node);
    for (auto it = next.rbegin(); it != next.rend(); ++it) {
      if (!seen.contains(*it)) stack.emplace_back(*it, false);
    }
  }
  return order;
}

std::vector<id> branch_targets(const instruction& branch) {
  if (branch.opcode == spv::OpBranch) return branch.ids;
  if (branch.opcode == spv::OpBranchConditional || branch.opcode == spv::OpSwitch)
    return {branch.ids.begin() + 1, branch.ids.end()};
  return {};
}

/// Orders plain accesses against other threads' barriers, and unlike a fence is visible to ThreadSanitizer.
void memory_barrier(wave_state&) {
  static std::atomic<word> turn;
  turn.fetch_add(1);
}

class control_flow {
 public:
  explicit control_flow(translator& shared) : t_(shared) {
    for (const auto& named : t_.shader.functions) {
      for (const block& part : named.second.blocks) blocks_[part.label] = &part;
    }
  }

  void add_function(id name) {
    function_ = name;
    const id first = t_.shader.functions.at(name).blocks.at(0).label;
    // A merge block is visited first, so that it ends up last.
    const std::vector<id> order = post_order(first, [&](id label) {
      std::vector<id> next;
      for (const instruction& in : blocks_.at(label)->code) {
        if (in.opcode == spv::OpLoopMerge || in.opcode == spv::OpSelectionMerge) next = in.ids;
      }
      for (const id target : branch_targets(blocks_.at(label)->code.back())) next.push_back(target);
      return next;
    });
    starts_[name] = position();
    if (name == t_.shader.entry) initialize_globals();
    std::for_each(order.rbegin(), order.rend(), [&](id label) { add_block(*blocks_.at(label)); });
    t_.out.start = starts_[name];
  }

  std::vector<id> callees(id name) const {
    std::vector<id> called;
    for (const block& part : t_.shader.functions.at(name).blocks) {
      for (const instruction& in : part.code) {
        if (in.opcode == spv::OpFunctionCall) called.push_back(in.ids[0]);
      }
    }
    return called;
  }

 private:
  word position() const { return static_cast<word>(t_.out.steps.size()); }

  /// The block's place in program::labels.
  word label_of(id label) {
    const auto [place, is_new] = labels_.try_emplace(label, t_.out.labels.size());
    if (is_new) t_.out.labels.push_back(0);
    return place->second;
  }

  /// Where the blocks before an OpPhi leave its value. They cannot write its own registers, which other phis
  /// or lanes that branch elsewhere may still need.
  reg incoming(const instruction& phi) {
    const auto [place, is_new] = incoming_.try_emplace(phi.result);
    if (is_new) place->second = t_.allocate(t_.shader.type(phi.type).words);
    return place->second;
  }

  // Workgroup memory starts as zeros, which is all that its initializers can ask for.
  void initialize_globals() {
    for (const instruction& variable : t_.shader.variables) {
      if (t_.shader.type(variable.type).storage == spv::StorageClassPrivate && !variable.ids.empty())
        store(t_, variable.result, variable.ids[0]);
    }
  }

  void add_block(const block& part) {
    const word label = label_of(part.label);
    t_.out.labels[label] = position();
    for (const instruction& in : part.code) {
      if (&in == &part.code.back()) feed_phis(part);
      try {
        if (!(translate_control(in) || translate_values(t_, in) || translate_memory(t_, in) ||
              translate_intrinsic(t_, in) || translate_arithmetic(t_, in))) {
          unsupported(t_.name_of(in));
        }
      } catch (const std::out_of_range&) {  // the validator does not check every operand
        fail("invalid SPIR-V: the operands of ", t_.name_of(in), " do not suit it");
      }
    }
  }

  void feed_phis(const block& from) {
    const std::vector<id> targets = branch_targets(from.code.back());
    for (const id target : std::set(targets.begin(), targets.end())) {
      for (const instruction& phi : blocks_.at(target)->code) {
        for (std::size_t i = 0; phi.opcode == spv::OpPhi && i < phi.ids.size(); i += 2) {
          if (phi.ids[i + 1] == from.label) t_.copy(incoming(phi), t_.registers_of(phi.ids[i]));
        }
      }
    }
  }

  /// Sends the lanes whose selector has a case's value to that case's block, and the rest to `otherwise`.
  void branch(reg selector, const std::vector<std::pair<word, id>>& cases, id otherwise) {
    std::vector<std::pair<word, word>> targets(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) targets[i] = {cases[i].first, label_of(cases[i].second)};
    t_.add([selector, targets, rest = label_of(otherwise)](wave_state& w) {
      for (const auto& target : targets) {
        lane_set taken = 0;
        w.for_each_lane([&](int lane) { taken |= lane_set{w[selector][lane] == target.first} << lane; });
        w.park(taken, w.labels[target.second]);
        w.active &= ~taken;
      }
      w.park(std::exchange(w.active, 0), w.labels[rest]);
    });
  }

  /// With no recursion, a function needs one set of registers; its own id names those of its result. Lanes
  /// wait after the call while they also run the callee, which is earlier and so goes first.
  void call(const instruction& in) {
    const id callee = in.ids[0];
    const std::vector<id>& parameters = t_.shader.functions.at(callee).parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i)
      t_.copy(t_[parameters[i]], t_.registers_of(in.ids[i + 1]));
    t_.add([start = starts_.at(callee)](wave_state& w) {
      w.park(w.active, w.position);
      w.position = start;
    });
    t_.copy(t_[in.result], t_.registers_of(callee));
  }

  bool translate_control(const instruction& in) {
    switch (in.opcode) {
      case spv::OpLoopMerge:
      case spv::OpNop:
      case spv::OpSelectionMerge: break;
      case spv::OpPhi: {
        std::vector<reg> from = t_.registers_of(in.result);
        for (word i = 0; i < from.size(); ++i) from[i] = incoming(in) + i;
        t_.copy(t_[in.result], from);
        break;
      }
      case spv::OpBranch: branch(0, {}, in.ids[0]); break;
      case spv::OpBranchConditional: branch(t_[in.ids[0]], {{0, in.ids[2]}}, in.ids[1]); break;
      case spv::OpSwitch: {
        t_.require_32_bits(in, {in.ids.data(), 1});
        std::vector<std::pair<word, id>> cases;
        for (std::size_t i = 2; i < in.words.size(); i += 2) cases.emplace_back(in.words[i], in.words[i + 1]);
        branch(t_[in.ids[0]], cases, in.ids[1]);
        break;
      }
      case spv::OpFunctionCall: call(in); break;
      case spv::OpReturnValue: t_.copy(t_[function_], t_.registers_of(in.ids[0])); [[fallthrough]];
      case spv::OpReturn:
      case spv::OpUnreachable: t_.add([](wave_state& w) { w.active = 0; }); break;
      case spv::OpMemoryBarrier: t_.add(memory_barrier); break;
      case spv::OpControlBarrier:
        t_.add(memory_barrier);
        // A wave's own lanes are together already.
        if (t_.shader.scalar_constant(in.scopes[0]) == spv::ScopeSubgroup) break;
        t_.add([](wave_state& w) {
          w.park(std::exchange(w.active, 0), w.position);
          w.at_barrier = true;
        });
        break;
      default: return false;
    }
    return true;
  }

  translator& t_;
  id function_ = 0;
  std::map<id, const block*> blocks_;
  std::map<id, word> labels_;
  std::map<id, word> starts_;
  std::map<id, reg> incoming_;
};

}  // namespace

void translate_functions(translator& t) {
  control_flow flow(t);
  for (const id name : post_order(t.shader.entry, [&](id caller) { return flow.callees(caller); }))
    flow.add_function(name);
}

}  // namespace shader_runner
