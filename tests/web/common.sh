# shellcheck shell=sh
# What the browser's tests and its benchmark share. Each sets `root` to the checkout first.
# shellcheck source=src/packaging/common.sh
. "${root:?}/src/packaging/common.sh"

# install_npm NAME@VERSION...: into the cache folder, with the Node.js that comes with Emscripten.
install_npm() {
    for package; do
        grep -qs "\"version\": \"${package##*@}\"" "$NODE_PATH/${package%@*}/package.json" ||
            npm install --silent --ignore-scripts --save-exact --prefix "$web_cache/npm" "$package"
    done
}

# prepare_browser_build PRESET [GROUP...]: with those groups of libraries, beside the ones that the tests always need.
prepare_browser_build() {
    preset=$1
    shift
    install_packages browser
    "$root/src/packaging/web/install-toolchain" core formats example tests "$@"
    mkdir -p "$web_cache/npm/bin"
    ln -sf "$web_cache/emscripten/bin/node" "$web_cache/emscripten/bin/npm" "$web_cache/npm/bin"
    export PATH="$web_cache/npm/bin:$PATH" NODE_PATH="$web_cache/npm/node_modules"
    install_npm playwright-core@1.66.1
    configure "$preset" -DSCENE2D_BUILD_EXAMPLES=ON -DSCENE2D_BUILD_TESTS=ON -DSCENE2D_STRICT=ON
}
