#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>

namespace example {

/// Returns `body()`. An exception becomes one line on stderr, "program: error: what", and exit status 1.
template <class Body>
int run_program(const char* program, const Body& body) {
  std::string message;
  try {
    return body();
  } catch (const std::bad_alloc&) {
    message = "out of memory";
  } catch (const std::exception& error) {
    message = error.what();
  }
  message.erase(message.find_last_not_of(" \r\n") + 1);
  std::replace(message.begin(), message.end(), '\n', ' ');
  std::fprintf(stderr, "%s: error: %s\n", program, message.c_str());
  return EXIT_FAILURE;
}

}  // namespace example
