# shellcheck shell=sh
# What examples/run, tests/run and .ci/run share. Each sets `root` to the checkout first.
: "${root:?}"

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}
# Emscripten and the libraries that are compiled with it. web/toolchain.cmake looks there too.
# shellcheck disable=SC2034 # for the scripts that include this
web_cache=${XDG_CACHE_HOME:-$HOME/.cache}/scene2d/web

# Only a new build folder heeds this, so one that was made by hand keeps its generator.
prefer_ninja() {
    if command -v ninja >/dev/null; then
        export CMAKE_GENERATOR="${CMAKE_GENERATOR:-Ninja}"
    fi
}

# install_packages GROUP...: what the library needs, and those groups of packages.txt.
install_packages() {
    "$root/src/packaging/install-packages" build core formats unicode "$@"
}

# build_folder PRESET
build_folder() {
    if [ "$1" = default ]; then echo "$root/build"; else echo "$root/build-$1"; fi
}

# configure PRESET [CMAKE OPTION...]
configure() (
    cache=$(build_folder "$1")/CMakeCache.txt
    # CMake refuses a build folder that was made before the checkout was moved or copied.
    if [ -f "$cache" ]; then
        made_for=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache")
        [ "$(cd "$made_for" 2>/dev/null && pwd -P)" = "$root" ] || set -- "$@" --fresh
    fi
    prefer_ninja
    cd "$root" && cmake --preset "$@"
)

# build PRESET [CMAKE OPTION...]
build() (
    folder=$(build_folder "$1")
    shift
    cmake --build "$folder" --parallel "$jobs" "$@"
)
