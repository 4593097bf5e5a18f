# shellcheck shell=bash
# A Windows Python under Wine 8, for wine.sh to source. It needs Debian 12, root and micromamba.
rig=$PWD/build/wine
export WINEPREFIX=$rig/prefix WINEDEBUG=-all
export WINEDLLOVERRIDES='ucrtbase,mscms=n,b;mscoree,mshtml,winemenubuilder.exe='

link_library() { # The module definition is on standard input.
    cat >"$rig/exports.def"
    x86_64-w64-mingw32-ld --shared -e 0 -o "$1" "$rig/exports.def" "${@:2}"
}

# Wine 8 lacks four things that Windows has. These stand in for them, and are never shipped.
make_stand_ins() {
    local system=$WINEPREFIX/drive_c/windows/system32 icu=$rig/icu/Library/bin
    mkdir -p "$rig/stand-ins"

    # numpy calls crealf.
    cp "$rig/python/ucrtbase.dll" "$rig/stand-ins"

    # Qt calls ICU by names without a version.
    cp "$icu/icuuc78.dll" "$icu/icudt78.dll" "$system"
    x86_64-w64-mingw32-objdump -p "$rig/python/Lib/site-packages/PySide6/Qt6Core.dll" |
        awk 'BEGIN { print "EXPORTS" } /DLL Name/ { icu = /icuuc/ } !NF { icu = 0 }
             icu && NF == 3 && !/:/ { print $3 " = icuuc78." $3 "_78" }' |
        link_library "$system/icuuc.dll"

    # Rust, in Polars and calamine, takes its random numbers from here.
    echo 'EXPORTS ProcessPrng = advapi32.SystemFunction036' |
        link_library "$system/bcryptprimitives.dll"

    # Qt finds no screens unless it can ask for their colour profiles.
    printf '.globl none\nnone: xor %%eax, %%eax\nret\n' | x86_64-w64-mingw32-as -o "$rig/none.o"
    {
        echo EXPORTS
        printf '%s = none\n' OpenColorProfileW CloseColorProfile GetColorProfileFromHandle \
            WcsCreateIccProfile
    } | link_library "$rig/stand-ins/mscms.dll" "$rig/none.o"
}

set_up_rig() {
    local pins=build_scripts/installers/requirements.txt
    if cmp -s $pins "$rig/requirements.txt"; then return; fi
    apt-get -qq update
    apt-get -qq install -y --no-install-recommends wine wine64 nsis binutils-mingw-w64-x86-64 \
        xvfb xdotool openbox imagemagick fonts-dejavu-core
    rm -rf "$rig"
    # Python 3.12 aborts under this Wine.
    micromamba create -qy -p "$rig/python" --platform win-64 -c conda-forge python=3.11
    micromamba create -qy -p "$rig/icu" --platform win-64 -c conda-forge icu=78
    python3 -m venv "$rig/uv"
    "$rig/uv/bin/pip" install -q uv==0.14.0
    "$rig/uv/bin/uv" pip install -q --target "$rig/python/Lib/site-packages" --no-deps -r $pins \
        --python-platform x86_64-pc-windows-msvc --python-version 3.11 --only-binary :all:
    wine wineboot -i
    wine winecfg -v win10
    make_stand_ins
    cp $pins "$rig/requirements.txt"
}
