# Sourced by scripts/bench: installs the runtimes that wave is compared with. A peer counts as installed
# once its directory holds a file `version`. Delete the directory to get the newest release.
# shellcheck shell=bash

peers_dir=$(realpath -m "${WAVE_PEERS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/wave/peers}" 2>/dev/null || true)

# install_from_conda DIRECTORY TITLE PACKAGE...: one environment each, since they need different LLVMs.
install_from_conda() {
  local prefix=$peers_dir/$1 title=$2 record
  shift 2
  if ! command -v micromamba >/dev/null; then
    echo "$title comes from conda-forge and needs micromamba on PATH: see https://mamba.readthedocs.io"
    return 1
  fi
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" || return
  for record in "$prefix/conda-meta/$1"-[0-9]*.json; do # PACKAGE-VERSION-BUILD.json
    record=${record##*/"$1"-}
    echo "$title ${record%-*}" >"$prefix/version"
  done
}

# conda-forge has no SwiftShader, but Debian's Chromium carries it. The package is unpacked, not installed.
install_swiftshader() {
  if ! on_debian; then
    echo "SwiftShader is taken from Debian's package chromium-common, and this is not Debian."
    return 1
  fi
  mkdir -p "$peers_dir/swiftshader"
  (
    cd "$peers_dir/swiftshader" && rm -f ./*.deb && apt-get -qq download chromium-common || exit
    version=$(dpkg-deb --field ./*.deb Version)
    dpkg-deb --extract ./*.deb . && rm ./*.deb && echo "SwiftShader of Chromium ${version%%-*}" >version
  )
}

install_peer() {
  [[ $1 != cpp && $1 != ceiling && ! -f $peers_dir/$1/version ]] || return 0
  echo "Installing $1 in $peers_dir"
  case $1 in
    ispc) install_from_conda ispc ISPC ispc ;;
    drjit) install_from_conda drjit Dr.Jit drjit numpy libllvm20 ;;
    intel) install_from_conda intel "Intel OpenCL" intel-opencl-rt ;;
    pocl) install_from_conda pocl PoCL pocl ;;
    lavapipe) install_from_conda lavapipe lavapipe mesa-lavapipe ;;
    swiftshader) install_swiftshader ;;
    tools) install_from_conda tools glslang glslang libvulkan-loader libvulkan-headers ocl-icd opencl-headers ;;
  esac
}

# A failure is not fatal: wave-peers names each missing peer and goes on without it.
install_peers() {
  local peer
  for peer; do
    case $peer in intel | pocl | lavapipe | swiftshader) install_peer tools || continue ;; esac
    install_peer "$peer" || continue
  done
}
