// The version of wave. CMake reads it from here.
#ifndef WAVE_VERSION_HPP
#define WAVE_VERSION_HPP

#define WAVE_VERSION_MAJOR 0
#define WAVE_VERSION_MINOR 1
#define WAVE_VERSION_PATCH 0

/// One number for `#if`: version 1.2.3 is 10203.
#define WAVE_VERSION (WAVE_VERSION_MAJOR * 10000 + WAVE_VERSION_MINOR * 100 + WAVE_VERSION_PATCH)

#endif  // WAVE_VERSION_HPP
