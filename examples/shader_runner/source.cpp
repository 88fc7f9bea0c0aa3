#include "shader_runner/source.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "common/files.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace shader_runner {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_shader_bytes = std::size_t{64} << 20;
constexpr std::string_view spirv_magic = "\x03\x02\x23\x07";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

class scratch_directory {
 public:
  scratch_directory() : path_(fs::temp_directory_path() / "shader_runner.XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr)
      fail("cannot create ", path_, ": ", std::generic_category().message(errno));
  }
  scratch_directory(const scratch_directory&) = delete;
  scratch_directory& operator=(const scratch_directory&) = delete;
  ~scratch_directory() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  std::string file(const char* name) const { return join(path_, "/", name); }

 private:
  std::string path_;
};

/// Runs a program, with no shell, and sends all that it prints to `log`.
bool succeeds(std::vector<std::string> command, const std::string& log) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    fail("GLSL needs ", command[0], " (glslang-tools): ", std::generic_category().message(error));
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

// The compiler gets a copy, because it takes neither a pipe nor a byte order mark.
std::string compile(const std::string& path, std::string glsl, const std::vector<std::string>& defines) {
  if (glsl.starts_with(byte_order_mark)) glsl.erase(0, byte_order_mark.size());
  const scratch_directory scratch;
  const std::string copy = scratch.file("shader.comp");
  example::replace_file(copy, glsl);
  std::vector<std::string> command{"glslangValidator",
                                   "--target-env",
                                   "vulkan1.2",
                                   "-o",
                                   scratch.file("shader.spv"),
                                   join("-I", fs::absolute(path).parent_path().string()),
                                   copy};
  for (const std::string& define : defines) command.push_back(join("-D", define));
  if (succeeds(command, scratch.file("log")))
    return example::read_file(scratch.file("shader.spv"), most_shader_bytes);

  std::string error = example::read_file(scratch.file("log"), most_shader_bytes);
  constexpr std::string_view marker = "ERROR: ";
  if (const std::size_t first = error.find(marker); first != std::string::npos)
    error.erase(0, first + marker.size());
  error = error.substr(0, error.find('\n'));
  if (error.starts_with(copy)) fail(path, error.substr(copy.size()));
  fail(path, " does not compile: ", error);
}

}  // namespace

std::vector<word> read_shader(const std::string& path, const std::vector<std::string>& defines) {
  std::string bytes = example::read_file(path, most_shader_bytes);
  if (bytes.empty()) fail(path, " is empty");
  if (!bytes.starts_with(spirv_magic)) {
    if (bytes.find('\0') != std::string::npos) fail(path, " is neither SPIR-V nor GLSL in UTF-8");
    bytes = compile(path, bytes, defines);
  } else if (!defines.empty()) {
    fail(path, " is already compiled, so --define cannot change it");
  }
  if (bytes.size() % sizeof(word) != 0) fail(path, " ends in the middle of a SPIR-V word");
  std::vector<word> binary(bytes.size() / sizeof(word));
  std::memcpy(binary.data(), bytes.data(), bytes.size());
  return binary;
}

}  // namespace shader_runner
