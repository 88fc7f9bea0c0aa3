#include "shader_runner/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

namespace shader_runner {

std::vector<word> parse_size(const std::string& text, const std::string& option) {
  std::vector<word> size;
  for (std::size_t first = 0; first <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("xX", first), text.size());
    size.push_back(parse_as<word>(text.substr(first, end - first)).value_or(0));
    if (size.back() == 0) fail(option, ": '", text, "' is not a size such as 256 or 64x48");
    first = end + 1;
  }
  return size;
}

std::optional<options> parse_options(int argc, char** argv) {
  constexpr word most_groups_a_side = 1 << 20;
  options chosen;
  assignments constants;
  std::string groups = "1";

  CLI::App app("Runs a compute shader on the CPU, with wave's atomic, subgroup and image instructions.",
               "shader_runner");
  app.footer(
      "NAME is a buffer's or image's name in the shader, its BINDING or SET.BINDING, or 'push'. Files hold "
      "numbers\n"
      "(.txt .csv .tsv), a picture (.png .jpg) or raw bytes. Without --print and --save, the start of "
      "everything\n"
      "that the shader may write is printed.");
  const auto add_assignments = [&](const std::string& flag, const char* form, assignments& list,
                                   const char* help) {
    const auto split = [&list, flag, form](const std::string& text) {
      const std::size_t equals = text.find('=');
      if (equals == 0 || equals >= text.size() - 1 || text.empty())
        fail(flag, ": '", text, "' is not ", form);
      list.emplace_back(text.substr(0, equals), text.substr(equals + 1));
    };
    app.add_option(flag)->description(help)->type_name(form)->each(split)->take_all();
  };
  app.add_option("shader", chosen.shader, "GLSL or SPIR-V file")->required();
  app.add_option("-w,--wave-size", chosen.wave_size, "Lanes in a subgroup")
      ->check(CLI::IsMember({4, 8, 16, 32, 64}))
      ->capture_default_str();
  app.add_option("-g,--groups", groups, "Workgroups to run")->type_name("X[xY[xZ]]")->capture_default_str();
  add_assignments("--size", "NAME=SIZE", chosen.sizes,
                  "Length of a runtime array, or an image's size, as in 64x48");
  add_assignments("--format", "NAME=FORMAT", chosen.formats,
                  "Format of an image that is declared without one");
  add_assignments("--set", "NAME=VALUES", chosen.values, "The first values, as in 1,2,3; the rest are 0");
  add_assignments("--fill", "NAME=VALUES", chosen.fills, "Values to repeat to the end");
  add_assignments("--load", "NAME=FILE", chosen.loads, "Contents from a file");
  add_assignments("--save", "NAME=FILE", chosen.saves, "File to write afterwards");
  app.add_option("--print", chosen.prints, "Values to print afterwards")
      ->type_name("NAME")
      ->allow_extra_args(false);
  add_assignments("--constant", "ID=VALUE", constants, "Specialization constant, by name or number");
  app.add_option("-D,--define", chosen.defines, "GLSL macro")
      ->type_name("MACRO[=TEXT]")
      ->allow_extra_args(false);
  app.add_option("-t,--threads", chosen.job.threads, "Threads; with one, every run gives the same result")
      ->check(CLI::Range(1, 1024))
      ->capture_default_str();
  app.add_option("--timeout", chosen.job.timeout, "Processor seconds that one workgroup may take")
      ->capture_default_str();
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return std::nullopt;
  }

  const std::vector<word> counts = parse_size(groups, "--groups");
  if (counts.size() > 3 || *std::max_element(counts.begin(), counts.end()) > most_groups_a_side)
    fail("--groups takes up to three numbers, each up to ", most_groups_a_side);
  std::copy(counts.begin(), counts.end(), chosen.job.groups.begin());
  if (!(chosen.job.timeout > 0)) fail("--timeout must be above 0");
  for (const auto& [name, value] : constants) chosen.constants[name] = value;
  return chosen;
}

}  // namespace shader_runner
