// How a view or job with impossible arguments is turned down.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace wave::common_detail {

/// Throws std::invalid_argument, or prints the same text and aborts where exceptions are off.
/// Static, so that files built for different ISAs never share a copy.
[[noreturn, maybe_unused, gnu::cold, gnu::format(printf, 1, 2)]] static void refuse(const char* format, ...) {
  char text[512];
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
#ifdef __cpp_exceptions
  throw std::invalid_argument(text);
#else
  std::fprintf(stderr, "%s\n", text);
  std::abort();
#endif
}

}  // namespace wave::common_detail
