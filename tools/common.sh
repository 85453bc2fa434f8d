# shellcheck shell=bash
# Shared by the scripts in this folder: installs what is missing and builds. Prints on stderr only.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(gcc libc6-dev meson ninja-build pkg-config libglib2.0-dev libjansson-dev
    libcurl4-openssl-dev libssl-dev libpcre2-dev libcsv-dev libcmocka-dev ca-certificates
    stockfish)

# Elsewhere than on Debian and its kin, the packages are the user's to install.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *" installed" ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# build FOLDER TARGET [MESON_OPTION...]; the options count when the folder is first made.
build() {
    local folder=$root/$1 target=$2
    shift 2
    need_packages "${build_packages[@]}"
    if [[ ! -f $folder/build.ninja ]]; then
        echo "Building in $folder" >&2
        quietly meson setup "$folder" "$root" "$@"
    fi
    quietly ninja -C "$folder" "$target"
}

# need_python_tools [FOLDER]: puts the tools of tests/[FOLDER/]requirements.txt first on PATH.
# shellcheck disable=SC2120
need_python_tools() {
    local environment=$root/build-venv${1:+-$1} list=$root/tests/${1:+$1/}requirements.txt
    if ! cmp -s "$list" "$environment/requirements.txt"; then
        need_packages python3-venv
        python3 -m venv "$environment"
        quietly "$environment/bin/pip" install ${1:+--no-compile} -r "$list"
        cp "$list" "$environment/"
    fi
    PATH=$environment/bin:$PATH
}
