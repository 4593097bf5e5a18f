#!/usr/bin/env bash
# Build the Windows installer into dist/ under Wine, then install, use and uninstall it.
# As root on Debian 12, after `build.py bundle`:  build_scripts/trials/wine.sh [try]
# With `try`, the installer in dist/ is used as it is.
# PREVIOUS may name an earlier release's installer, which is used first and then upgraded.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=build_scripts/trials/claims.sh
source build_scripts/trials/claims.sh
# shellcheck source=build_scripts/trials/wine_rig.sh
source build_scripts/trials/wine_rig.sh

set_up_rig
python=$PWD/build/venv/bin/python
if [ "${1:-}" != try ]; then
    WINEPATH="Z:$rig/python/Library/bin" wine "$rig/python/python.exe" \
        -m build_scripts.installers.bundle build/wine/bundle </dev/null 2>&1 | cat
    # This Wine runs no 32-bit programs, so the installer itself must be a 64-bit one.
    mkdir -p dist
    "$python" -c "from pathlib import Path; from build_scripts.installers import release, windows
windows.installer(Path('$rig/bundle/gauss-desktop'), '-XTarget amd64-unicode')
release.write_checksums()"
fi

user=$WINEPREFIX/drive_c/users/$(id -un)
app="$user/AppData/Local/Programs/Gauss Desktop"
link="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Gauss Desktop.lnk"
entry='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\gauss-desktop'
settings='HKCU\Software\gauss-desktop\gauss-desktop'
setup=(dist/*-setup.exe)

registered() { wine reg query "$1" &>/dev/null; }
not() { ! "$@"; }
showing() { xdotool search --onlyvisible --name "$1" >/dev/null; }
header() { x86_64-w64-mingw32-objdump -p "$app/$1" | grep "$2" >/dev/null; }
close() { xdotool key ctrl+q && timeout 60 wineserver -w; }

trap 'set +e; wineserver -k; jobs -p | xargs -r kill' EXIT

if [ "${PREVIOUS:-}" ]; then
    work=$(mktemp -d)
    install_and_use() { # INSTALLER STAGE
        wine "$1" /S
        cp "$rig"/stand-ins/* "$app"
        wineserver -w # Wine keeps to one display for as long as it runs.
        "$python" -m build_scripts.trials.upgrade "$2" "$work" wine "$app/Gauss Desktop.exe" 2>&1 |
            cat # Python does not start under Wine if its output is a file.
        wineserver -w
    }
    rm -rf "$app" "$user/AppData/Local/gauss-desktop"
    install_and_use "$PREVIOUS" before
    install_and_use "${setup[0]}" after
    rm -r "$work"
fi

Xvfb -displayfd 1 -screen 0 1440x900x24 -noreset >"$rig/display" &
sleep 2
wineserver -w
DISPLAY=:$(<"$rig/display")
export DISPLAY
openbox &>/dev/null &

rm -rf "$app"
expect "installs" wine "${setup[0]}" /S
expect "is listed for uninstalling" registered "$entry"
expect "ships no stand-in" test -z \
    "$(find "$app" -iregex '.*/\(ucrtbase\|mscms\|bcrypt.*\|icu.*\)\.dll')"
expect "the window has no console" header "Gauss Desktop.exe" 'Windows GUI'
expect "the command has one" header gauss-desktop.exe 'Windows CUI'
cp "$rig"/stand-ins/* "$app"

"$python" -c "from pathlib import Path; from tempfile import TemporaryDirectory
from build_scripts.trials.commands import try_commands
with TemporaryDirectory() as folder:
    try_commands(['wine', '$app/gauss-desktop.exe'], Path(folder))"
# Windows has this folder on the PATH.
expect "is a command in a terminal" grep -q setosa <(
    WINEPATH="Z:$user/AppData/Local/Microsoft/WindowsApps" wine cmd /c gauss-desktop \
        fit resources/samples/iris.csv --model lda --target species </dev/null 2>&1)

wine start /unix "$link"
expect "starts from the Start menu" eventually showing 'Three classes'
expect "is not replaced while it is open" not wine "${setup[0]}" /S
sleep 3
mkdir -p build/screenshots
import -window root build/screenshots/wine.png
expect "quits" close

"$python" -c "from pathlib import Path; from build_scripts.trials.projects import write_projects
write_projects(Path('$app'))" # The worst place for a user to keep work.
for key in .gauss GaussDesktop.Project; do # Windows merges these two branches; Wine does not.
    wine reg copy "HKCU\\Software\\Classes\\$key" "HKCR\\$key" /s /f >/dev/null
done
for project in contours intervals messages; do
    (cd "$app" && wine start $project.gauss)
    expect "opens $project.gauss by its type" eventually showing $project.gauss
    sleep 3
    import -window root build/screenshots/wine-$project.png
    expect "quits" close
done
expect "logs no error" test -z "$(find "$user" -name errors.log)"

touch "$app/_internal/stale"
expect "upgrades" wine "${setup[0]}" /S
expect "drops the old version's files" test ! -e "$app/_internal/stale"
rm "$app"/{ucrtbase,mscms}.dll
wine "$app/uninstall.exe" /S
expect "uninstalls" eventually not registered "$entry"
expect "leaves only the projects" test "$(cd "$app" && echo *)" = \
    "contours.gauss intervals.gauss messages.gauss"
expect "removes its shortcut and command" test -z \
    "$(find "$user" -name 'gauss*.cmd' -o -path "$link")"
expect "gives up the file type" not registered 'HKCU\Software\Classes\.gauss'
expect "keeps the settings" registered "$settings"
