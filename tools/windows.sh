# shellcheck shell=bash
# The cross build for Windows, for tools/package and tools/test. Needs common.sh.
# Everything links to the Universal C Runtime, as conda-forge's libraries do, so that a descriptor, a
# FILE or errno means the same on both sides of a call.
windows=${root:?}/build-windows-libraries
mingw=x86_64-w64-mingw32

conda_libraries=(libglib=2.88.3=he810d59_1 libcurl=8.18.0=h8206538_1 pcre2=10.47=hd2b5f0e_0
    libffi=3.7.0=h3d046cb_1 libiconv=1.18=hc1393d2_3 libintl=0.22.5=h5728263_3
    libzlib=1.3.2=hfd05255_3 libssh2=1.11.1=h734d217_1 krb5=1.22.2=h719d79b_2
    openssl=3.6.4=hf411b9b_0 vc14_runtime=14.51.36247=habf1de7_41)
debian_sources=(jansson=2.14-2 libcsv=3.0.3+dfsg-6 cmocka=1.1.5-2.1)
windows_flags=("-specs=$windows/ucrt.specs" -D__MSVCRT_VERSION__=0xE00 -D__USE_MINGW_ANSI_STDIO=1
    "-I$windows/include" "-B$windows/Library/bin/")

# Apt gets lists of its own for this, so that the system's sources stay as they are.
fetch_debian_sources() {
    mkdir -p sources/lists/partial
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
        grep -v -- '-\(updates\|security\) ' | sort -u >sources/debian.list
    local apt=(apt-get -o "Dir::State::Lists=$windows/sources/lists" -o Dir::Etc::SourceParts=-
        -o "Dir::Etc::SourceList=$windows/sources/debian.list" -o Dir::Cache::pkgcache=
        -o Dir::Cache::srcpkgcache=)
    quietly "${apt[@]}" update
    (cd sources && quietly "${apt[@]}" source "${debian_sources[@]}")
}

compile_library() {
    quietly $mingw-gcc "${windows_flags[@]}" -O2 -w -s -shared -o "Library/bin/lib$1.dll" "${@:2}"
}

compile_small_libraries() {
    cp sources/jansson-*/src/jansson.h /usr/include/jansson_config.h sources/libcsv-*/csv.h \
        sources/cmocka-*/include/cmocka.h include
    printf '#define %s 1\n' HAVE_{STDINT_H,ATOMIC_BUILTINS} USE_WINDOWS_CRYPTOAPI \
        >include/jansson_private_config.h
    compile_library jansson sources/jansson-*/src/*.c -DHAVE_CONFIG_H
    compile_library csv sources/libcsv-*/libcsv.c
    compile_library cmocka sources/cmocka-*/src/cmocka.c -I"$(echo sources/cmocka-*/include)" \
        -DHAVE_{MALLOC_H,INTTYPES_H,SIGNAL_H,STRINGS_H,VSNPRINTF,SNPRINTF}
}

# conda-forge's GLib lacks glibconfig.h, so this system's headers serve, with the types of Windows.
adapt_glib_headers() {
    cp -r "$(pkg-config --variable=includedir glib-2.0)"/glib-2.0/* include
    sed -E -e '/typedef .* g(u?int64|s?size|u?intptr);/s/long/long long/' \
        -e 's/"l([iu]?)"/"ll\1"/; s/(val##U?L)\)/\1L)/; s/(GLIB_SIZEOF_LONG +)8/\14/' \
        -e '/SIZE\sG_M/s/LONG$/INT64/; /POINTER/s/\((gu?)long\)/(\1int64)/' \
        -e 's/#define G_OS_UNIX/#define G_OS_WIN32\n#define G_PLATFORM_WIN32/' \
        -e 's/typedef int GPid/typedef void *GPid/; s/IMPL_POSIX/IMPL_WIN32/' \
        -e '/ALLOCA_H|SYSTEM_PRINTF|VA_COPY_AS_ARRAY|define G_HAVE_GNUC_VISIBILITY/d' \
        -e '/G_DIR_SEPARATOR/s|/|\\\\|; /G_SEARCHPATH_SEPARATOR/s/:/;/' \
        "$(pkg-config --variable=libdir glib-2.0)/glib-2.0/include/glibconfig.h" >include/glibconfig.h
}

describe_library() {
    printf 'Name: %s\nDescription:\nVersion: %s\nLibs: %s\n' "$1" "$2" "${*:3}" >"pkgconfig/$1.pc"
}

describe_to_meson() {
    describe_library gio-2.0 "$(pkg-config --modversion glib-2.0)" -l{gio,gobject,glib}-2.0-0
    describe_library libcurl 8.18 -lcurl
    describe_library libcrypto 3.6 -lcrypto-3-x64
    describe_library libpcre2-8 10.47 -lpcre2-8
    describe_library jansson 2.14 -ljansson
    describe_library cmocka 1.1 -lcmocka
    local flags
    flags=$(printf "'%s', " "${windows_flags[@]}")
    cat >cross.ini <<CROSS
[binaries]
c = '$mingw-gcc'
ar = '$mingw-ar'
strip = '$mingw-strip'
pkgconfig = 'pkg-config'
exe_wrapper = 'wine'
[built-in options]
c_args = [$flags]
c_link_args = [$flags '-Wl,--stack,8388608']
[properties]
pkg_config_libdir = '$windows/pkgconfig'
skip_sanity_check = true
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
CROSS
}

need_windows_libraries() (
    need_packages "${build_packages[@]:?}" gcc-mingw-w64-x86-64-win32 dpkg-dev
    ! cmp -s "$root/tools/windows.sh" "$windows/recipe" || return 0
    command -v micromamba >/dev/null || {
        echo "The Windows build takes its libraries from conda-forge: install micromamba" >&2
        return 1
    }
    echo "Fetching the libraries for Windows" >&2
    rm -rf "$windows"
    quietly micromamba create -y -p "$windows" --platform win-64 -c conda-forge --no-deps \
        "${conda_libraries[@]}"
    cd "$windows" || return
    mkdir include pkgconfig
    cp -r Library/include/{curl,openssl,pcre2.h} include
    $mingw-gcc -dumpspecs | sed 's/-lmsvcrt/-lucrt/' >ucrt.specs
    fetch_debian_sources
    compile_small_libraries
    adapt_glib_headers
    describe_to_meson
    cp "$root/tools/windows.sh" recipe
)

# build_for_windows FOLDER [MESON_OPTION...]
build_for_windows() {
    need_windows_libraries
    build "$1" all --cross-file "$windows/cross.ini" "${@:2}"
}

# Copies into FOLDER the libraries that FILE needs, and those that they need.
copy_libraries() {
    local folder=$1 name library
    for name in $($mingw-objdump -p "$2" | sed -n 's/.*DLL Name: //p'); do
        library=$(find "$windows/Library/bin" -iname "$name")
        [[ $library && ! -f $folder/${library##*/} ]] || continue
        cp "$library" "$folder"
        copy_libraries "$folder" "$library"
    done
}

copy_licences() {
    local library name unpacked
    for library in "${conda_libraries[@]}"; do
        unpacked=$(sed -n 's/.*"extracted_package_dir": "\(.*\)",/\1/p' \
            "$windows/conda-meta/${library//=/-}.json")
        cp -rL "$unpacked/info/licenses" "$1/${library%%=*}"
    done
    for name in jansson libcsv; do
        cp "$windows/sources/$name"-*/debian/copyright "$1/$name.txt"
    done
    cp /usr/share/common-licenses/LGPL-2.1 "$1/LGPL-2.1.txt"
    cp /usr/share/doc/mingw-w64-common/copyright "$1/mingw-w64.txt"
}
