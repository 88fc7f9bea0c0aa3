# Sourced by the other scripts: where the project is, and how to get what it needs.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The libraries that the tests and examples build on, and with them the tools, by their Debian names.
library_packages=(libhwy-dev libxsimd-dev doctest-dev libcli11-dev libtinyobjloader-dev libstb-dev libtbb-dev
  spirv-headers)
build_packages=(g++ cmake ninja-build pkgconf glslang-tools spirv-tools libvulkan-dev "${library_packages[@]}")

die() {
  echo "${0##*/}: error: $*" >&2
  exit 1
}

on_debian() { grep -qsx 'ID=debian' /etc/os-release; }

# Installs those of the packages that are missing. On other systems, says what they are.
install_packages() {
  if ! on_debian; then
    echo "Not Debian, so nothing is installed for you. You need the equivalents of: $*" >&2
    echo "CMake downloads the C++ libraries that it does not find." >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "ask root to run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get -qq update || true # one unreachable source need not stop the install
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" \
    >/dev/null || die "could not install ${missing[*]}"
}

job_count() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"; }

# configure PRESET [CMAKE_ARGUMENT...] sets up build/PRESET.
configure() {
  local tool
  for tool in cmake ninja; do
    command -v $tool >/dev/null || die "$tool is not installed"
  done
  cmake -S "$root" --preset "$@" --log-level=WARNING >/dev/null
}

# build PRESET [TARGET...]
build() { cmake --build "$root/build/$1" --parallel "$(job_count)" ${2:+--target} "${@:2}"; }
