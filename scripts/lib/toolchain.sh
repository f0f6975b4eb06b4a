# shellcheck shell=bash
# Sourced by every script: installs what is missing into the cache and puts it on PATH.

STEMMA_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
export STEMMA_CACHE=${STEMMA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/stemma}
export STEMMA_JOBS=${STEMMA_JOBS:-$(getconf _NPROCESSORS_ONLN)}
MICROMAMBA_RELEASE=2.3.3-0

say() { printf 'stemma: %s\n' "$*" >&2; }
fail() {
    say "$@"
    exit 1
}

case $(uname) in
    MINGW* | MSYS* | CYGWIN*) fail 'On Windows, Stemma runs in WSL. Run "wsl --install", then clone and build it there.' ;;
esac

# A short fingerprint of standard input, to notice that a list of packages has changed.
fingerprint() { cksum | cut -d' ' -f1; }

# Linux has the first of these programs, macOS the second.
sha256_of() { { sha256sum 2>/dev/null || shasum -a 256; } <"$1" | cut -d' ' -f1; }

fetch_micromamba() {
    local platform sha256 target=$STEMMA_CACHE/bin/micromamba
    case "$(uname -sm)" in
        'Linux x86_64') platform=linux-64 sha256=9496f94a8b78c536573c93d946ec9bba74bd9ff79ee55aaa4b546e30db8f511b ;;
        'Linux aarch64') platform=linux-aarch64 sha256=0289350c2c89f7410554041e25b444cce30df326b227e70ead3e4a1e0b316286 ;;
        'Darwin x86_64') platform=osx-64 sha256=d61b4b752be3464e7162688f568327888cd826c5ec14462e44f42816660e77fd ;;
        'Darwin arm64') platform=osx-arm64 sha256=aa23d0e01d6f492f43aa86720c0f4c8db91978b81f8af46a852f6c4fcf6737d5 ;;
        *) fail "micromamba has no release for $(uname -sm). Put mamba or conda on PATH." ;;
    esac
    say "fetching micromamba $MICROMAMBA_RELEASE"
    curl --fail --silent --show-error --location --create-dirs --output "$target.part" \
        "https://github.com/mamba-org/micromamba-releases/releases/download/$MICROMAMBA_RELEASE/micromamba-$platform" ||
        fail 'micromamba could not be fetched. Put micromamba, mamba or conda on PATH and try again.'
    [[ $(sha256_of "$target.part") == "$sha256" ]] || fail "$target.part is not the published micromamba."
    chmod +x "$target.part"
    mv "$target.part" "$target"
}

package_manager() {
    local name
    for name in micromamba mamba conda "$STEMMA_CACHE/bin/micromamba"; do
        command -v "$name" && return
    done
    fetch_micromamba
    echo "$STEMMA_CACHE/bin/micromamba"
}

# ensure_environment NAME FILE [PACKAGE...]: makes $STEMMA_CACHE/NAME hold what FILE lists, and those packages.
ensure_environment() {
    local prefix=$STEMMA_CACHE/$1 packages wanted manager
    packages="$(sed -n '/^dependencies:/,$s/^ *- \([^ ]*\).*/\1/p' "$2") ${*:3}"
    wanted=$(fingerprint <<<"$packages")
    [[ -f $prefix/.complete && $(<"$prefix/.complete") == "$wanted" ]] && return
    manager=$(package_manager) || exit 1
    say "installing $1 from conda-forge into $prefix"
    rm -rf "$prefix"
    # The managers differ on `env create --file` (conda 26 takes `nodefaults` for a channel), but agree on this form.
    echo "$packages" |
        MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$STEMMA_CACHE/mamba} \
            xargs "$manager" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge >&2 ||
        fail "$manager could not install $1."
    echo "$wanted" >"$prefix/.complete"
}

# ensure_npm_packages omit|include [PROJECT]: installs the checkout's package-lock.json, or the one in the folder
# PROJECT, without or with the test tools, and prints the node_modules folder.
ensure_npm_packages() {
    local folder own project=${2:-$STEMMA_ROOT}
    folder=$STEMMA_CACHE/npm/$1-dev-$(fingerprint <"$project/package-lock.json")
    if [[ ! -f $folder/.complete ]]; then
        say "installing npm packages into $folder"
        # Another checkout may be installing the same. Each works in a folder of its own, and the first to end wins.
        mkdir -p "$folder"
        own=$(mktemp -d "$folder/partial.XXXXXX")
        cp "$project"/package{,-lock}.json "$own"
        npm ci --prefix "$own" "--$1=dev" --ignore-scripts --no-audit --no-fund --loglevel=error >&2 || exit 1
        if [[ ! -f $folder/.complete ]]; then
            rm -rf "$folder/node_modules"
            mv "$own/node_modules" "$folder"
            touch "$folder/.complete"
        fi
        rm -rf "$own"
    fi
    echo "$folder/node_modules"
}

# Gives the checkout a node_modules that holds the test tools.
link_test_packages() {
    local folder
    folder=$(ensure_npm_packages include) || exit 1
    ln -sfn "$folder" "$STEMMA_ROOT/node_modules"
}

if [[ $(uname) == Linux ]]; then
    ensure_environment toolchain "$STEMMA_ROOT/environment.yml" gxx=14
    ensure_environment patchelf "$STEMMA_ROOT/scripts/lib/patchelf.yml"
else
    ensure_environment toolchain "$STEMMA_ROOT/environment.yml"
fi
ensure_environment binaryen "$STEMMA_ROOT/scripts/lib/binaryen.yml"
ensure_environment micromamba "$STEMMA_ROOT/scripts/lib/micromamba.yml"

export STEMMA_TOOLCHAIN=$STEMMA_CACHE/toolchain
export PATH=$STEMMA_TOOLCHAIN/bin:$PATH
export EM_BINARYEN_ROOT=$STEMMA_CACHE/binaryen EM_CACHE=$STEMMA_CACHE/emscripten
# Relative paths in ccache's keys let every checkout on the machine share one cache.
export CCACHE_DIR=$STEMMA_CACHE/ccache CCACHE_BASEDIR=$STEMMA_ROOT CCACHE_NOHASHDIR=1
export CCACHE_SLOPPINESS=pch_defines,time_macros # Without this, nothing that uses a precompiled header is cached.
STEMMA_WEB_PACKAGES=$(ensure_npm_packages omit) || exit 1
STEMMA_GRAMMAR_PACKAGES=$(ensure_npm_packages omit "$STEMMA_ROOT/cmake/grammars") || exit 1
export STEMMA_WEB_PACKAGES STEMMA_GRAMMAR_PACKAGES
export STEMMA_DEBUG_CLIENT=${STEMMA_DEBUG_CLIENT:-web-debug} # The preset whose site the debug relay embeds.

# configure_preset NAME: brings build/NAME's Ninja files up to date. See CMakePresets.json.
configure_preset() {
    local folder=$STEMMA_ROOT/build/$1 inputs
    inputs="$STEMMA_WEB_PACKAGES $STEMMA_GRAMMAR_PACKAGES $STEMMA_TOOLCHAIN $STEMMA_DEBUG_CLIENT"
    inputs+=" $(fingerprint <"$STEMMA_ROOT/CMakePresets.json")"
    if [[ -f $folder/.configured && $(<"$folder/.configured") == "$inputs" ]]; then
        ninja -C "$folder" --quiet build.ninja >/dev/null
    else
        cmake -S "$STEMMA_ROOT" --preset "$1" --log-level=WARNING -Wno-unused-cli >/dev/null
        echo "$inputs" >"$folder/.configured"
    fi
}

# build_preset NAME [TARGET...]
build_preset() {
    configure_preset "$1"
    ninja -C "$STEMMA_ROOT/build/$1" -j "$STEMMA_JOBS" "${@:2}" >&2
}
