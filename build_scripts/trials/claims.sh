# shellcheck shell=bash
# Checks, for the trials to source.

expect() { # CLAIM COMMAND...
    if "${@:2}"; then echo "ok: $1"; else echo "FAILED: $1" && exit 1; fi
}

eventually() { # COMMAND...
    for _ in {1..90}; do
        if "$@"; then return; fi
        sleep 1
    done
    return 1
}
