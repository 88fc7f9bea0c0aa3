// The manual's code. CMakeLists.txt extracts it.
#include <array>
#include <atomic>
#include <cassert>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include <wave/dispatch.hpp>
#include <wave/wave.hpp>

#include "includes.hpp"
#include "support/doctest.hpp"

namespace {

/// The file's text, without indentation.
std::string lines_of(const std::string& path) {
  std::ifstream file(path);
  REQUIRE_MESSAGE(file, path);
  std::string text;
  for (std::string line; std::getline(file >> std::ws, line);) text += line + '\n';
  return text;
}

}  // namespace

TEST_CASE("excerpts are what their files say") {
  std::ifstream list(SNIPPETS "/excerpts.txt");
  int count = 0;
  for (std::string place, source, excerpt; list >> place >> source >> excerpt; ++count) {
    CHECK_MESSAGE(lines_of(PROJECT "/" + source).find(lines_of(SNIPPETS "/" + excerpt)) != std::string::npos,
                  place, " differs from ", source);
  }
  CHECK(count > 0);
}

#include "bodies.inc"
