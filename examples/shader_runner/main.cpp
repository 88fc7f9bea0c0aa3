// shader_runner: a small SPIR-V interpreter that leaves every atomic, subgroup and image instruction to
// wave/spirv.hpp. intrinsics.cpp is the part to copy into a runtime of your own.
#include <cstdio>
#include <set>

#include "common/program.hpp"
#include "shader_runner/data_files.hpp"
#include "shader_runner/options.hpp"
#include "shader_runner/source.hpp"
#include "shader_runner/translator.hpp"

namespace shader_runner {
namespace {

void prepare(resource_set& resources, const options& chosen) {
  for (const auto& [name, format] : chosen.formats) resources[name].set_format(format);
  for (const auto& [name, size] : chosen.sizes)
    resources[name].resize(parse_size(size, join("--size ", name)));

  std::set<const resource*> given;
  const auto once = [&](const std::string& name) -> resource& {
    if (!given.insert(&resources[name]).second) fail(name, " takes only one --set, --fill or --load");
    return resources[name];
  };
  for (const auto& [name, numbers] : chosen.values) set_values(once(name), numbers, join("--set ", name));
  for (const auto& [name, numbers] : chosen.fills) fill_values(once(name), numbers, join("--fill ", name));
  for (const auto& [name, path] : chosen.loads) load_file(once(name), path);

  // A mistake in these should not wait for the end of a long run.
  const auto sized = [&](const std::string& name) -> resource& {
    if (!resources[name].has_size()) fail(name, " needs a size: add --size, --set or --load");
    return resources[name];
  };
  for (const std::string& name : chosen.prints) sized(name);
  for (const auto& [name, path] : chosen.saves) require_savable(sized(name), path);
}

void report(resource_set& resources, const options& chosen) {
  for (const auto& [name, path] : chosen.saves) save_file(resources[name], path);
  std::string text;
  for (const std::string& name : chosen.prints) {
    if (chosen.prints.size() > 1) text += join(resources[name].name, ":\n");
    text += values_as_text(resources[name], " ");
  }
  constexpr std::size_t preview = 256;
  for (resource& each : resources.all) {
    if (!chosen.saves.empty() || !chosen.prints.empty() || !each.of.writable || !each.of.used) continue;
    text += join(each.name, ":\n", values_as_text(each, " ", preview));
    if (each.value_count() > preview)
      text += join("and ", each.value_count() - preview, " more; see --print and --save\n");
  }
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) fail("cannot write the results");
}

int run(int argc, char** argv) {
  const std::optional<options> chosen = parse_options(argc, argv);
  if (!chosen) return 0;
  const shader_module shader(read_shader(chosen->shader, chosen->defines), chosen->constants);
  const program code = translate(shader, chosen->wave_size);
  resource_set resources(shader);
  prepare(resources, *chosen);
  execute(code, resources, chosen->job);
  report(resources, *chosen);
  return 0;
}

}  // namespace
}  // namespace shader_runner

int main(int argc, char** argv) {
  return example::run_program("shader_runner", [&] { return shader_runner::run(argc, argv); });
}
