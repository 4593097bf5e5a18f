#!/usr/bin/env bash
# Install the .deb from dist/ in a new Debian with no Python, use it from an ordinary account,
# and purge it. As root on Debian, after build.py:  build_scripts/trials/chroot.sh [SUITE]
# PREVIOUS may name an earlier release's .deb, which is used first and then upgraded.
set -euo pipefail
[ "${IN_NAMESPACE:-}" ] || IN_NAMESPACE=1 exec unshare --mount bash "$0" "$@" # Mounts end with us.
cd "$(dirname "$0")/../.."
# shellcheck source=build_scripts/trials/claims.sh
source build_scripts/trials/claims.sh

apt-get -qq install -y --no-install-recommends mmdebstrap weston
root=$(mktemp -d) shared=$(mktemp -d)
trap 'set +e; jobs -p | xargs -r kill; umount -q "$root/proc" "$root$shared"
      rm -rf --one-file-system "$root" "$shared"' EXIT
chmod 755 "$root" "$shared"
mmdebstrap --quiet --variant=apt --aptopt='Acquire::Check-Valid-Until "false"' \
    --aptopt='Acquire::Check-Date "false"' --aptopt='APT::Install-Recommends "false"' \
    "${1:-bookworm}" "$root"
mkdir -p "$root$shared"
mount --bind "$shared" "$root$shared"
mount -t proc proc "$root/proc"

apt_inside() {
    DEBIAN_FRONTEND=noninteractive chroot "$root" apt-get -qqy -o Dpkg::Use-Pty=0 "$@" >/dev/null
}
absent() { ! chroot "$root" find / -xdev -path /home -prune -o -iname "$1" -print | grep .; }
resolved() { ! chroot "$root" find /usr/lib/gauss-desktop -type f -name '*.so*' -exec \
    env LD_LIBRARY_PATH=/usr/lib/gauss-desktop/_internal ldd {} + | grep 'not found'; }
student=(chroot --userspec=student:student "$root" env HOME=/home/student LANG=C.UTF-8
    XDG_RUNTIME_DIR="$shared/run")

cp dist/*.deb "$shared/app.deb"
chroot "$root" useradd --create-home student
chroot "$root" install -d -o student -m 700 "$shared/run"
apt_inside update
if [ "${PREVIOUS:-}" ]; then
    upgrade() { build/venv/bin/python -m build_scripts.trials.upgrade "$1" "$shared/run" "${@:2}"; }
    cp "$PREVIOUS" "$shared/previous.deb"
    apt_inside install "$shared/previous.deb"
    upgrade before "${student[@]}" gauss-desktop
fi
apt_inside install "$shared/app.deb"
[ -z "${PREVIOUS:-}" ] || upgrade after "${student[@]}" gauss-desktop
expect "installs without Python" test -z "$(find "$root/usr/bin" -name 'python*')"
expect "finds every library" resolved
TMPDIR=$shared python3 build_scripts/build.py smoke "${student[@]}" gauss-desktop

XDG_RUNTIME_DIR=$shared weston --backend=headless-backend.so --use-pixman --socket=wayland \
    --width=1440 --height=900 --log=/dev/null &
eventually test -S "$shared/wayland"
chmod 777 "$shared/wayland"
timeout 10 "${student[@]}" WAYLAND_DISPLAY="$shared/wayland" WAYLAND_DEBUG=1 gauss-desktop \
    2>"$shared/wayland.txt" || [ $? = 124 ]
expect "names its Wayland window" grep -q 'set_app_id("gauss-desktop")' "$shared/wayland.txt"
expect "draws on Wayland" grep -q 'attach(wl_buffer' "$shared/wayland.txt"

# Only now, since a desktop's packages could hide a missing dependency.
apt_inside install shared-mime-info desktop-file-utils libglib2.0-bin
type=application/x-gauss-desktop-project
home=$root/home/student
install -D tests/files/fixtures/version-1.gauss "$home/mine.gauss"
install -D /dev/null "$home/.config/gauss-desktop/gauss-desktop.conf"
expect "knows a project" grep -q $type <("${student[@]}" gio info /home/student/mine.gauss)
expect "opens projects" grep -q gauss-desktop.desktop <("${student[@]}" gio mime $type)

before=$(ls -lAR --full-time "$home")
apt_inside install --reinstall "$shared/app.deb"
apt_inside purge gauss-desktop
expect "purges cleanly" absent '*gauss-desktop*'
expect "leaves the user's files alone" test "$(ls -lAR --full-time "$home")" = "$before"
