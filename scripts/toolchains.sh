# Sourced after common.sh: gets the compilers and libraries that a preset of CMakePresets.json needs.
# shellcheck shell=bash disable=SC2154

# Unpacks the arm64 builds of the libraries into build/arm64-root, leaving the system's packages alone.
unpack_arm_libraries() {
  local target=$root/build/arm64-root
  local packages=("${library_packages[@]}" libhwy1 libtinyobjloader2rc10 libtbb12 libtbbmalloc2 libtbbbind-2-5)
  [[ $(cat "$target/packages" 2>/dev/null) != "${packages[*]}" ]] || return 0
  on_debian || die "the arm preset needs Debian"
  mkdir -p "$target/apt/lists/partial"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
    -o Dir::State="$target/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$target/apt")
  "${apt[@]}" update || true
  (cd "$target/apt" && "${apt[@]}" download "${packages[@]}") || die "could not download the arm64 libraries"
  local archive
  for archive in "$target"/apt/*.deb; do dpkg-deb --extract "$archive" "$target"; done
  rm -r "$target/apt"
  echo "${packages[*]}" >"$target/packages"
}

install_newest_toolchain() {
  export WAVE_NEWEST_PREFIX=${WAVE_NEWEST_PREFIX:-$root/build/newest-toolchain}
  [[ ! -x $WAVE_NEWEST_PREFIX/bin/clang++ ]] || return 0
  command -v micromamba >/dev/null ||
    die "install micromamba, or set WAVE_NEWEST_PREFIX to a prefix with g++, clang++, Highway and xsimd"
  micromamba create --yes --quiet --prefix "$WAVE_NEWEST_PREFIX" --channel conda-forge \
    gxx clangxx llvm-openmp libhwy xsimd doctest cli11 tinyobjloader tbb-devel spirv-tools spirv-headers
}

install_toolchain() {
  case $1 in
    clang*) install_packages clang libomp-dev libclang-rt-dev ;;
    newest-*) install_newest_toolchain ;;
    arm)
      install_packages g++-aarch64-linux-gnu qemu-user
      unpack_arm_libraries
      ;;
  esac
}
