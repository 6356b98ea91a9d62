#!/bin/bash
# Runs one test program or script from the build folder, and prints TAP.
set -o pipefail
SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
export SOURCE BUILD=$PWD PATH=$PWD:$PATH
export CMOCKA_MESSAGE_OUTPUT=TAP POCL_CACHE_DIR=${POCL_CACHE_DIR:-$PWD/tests/pocl-cache}
unset SILT_THREADS NO_COLOR

# Tests send signals, so none may come to them ignored. With $TEST_SECONDS, one that hangs fails.
start=(env --default-signal)
[ -z "${TEST_SECONDS-}" ] || start+=(timeout --kill-after=5 "$TEST_SECONDS")

case $1 in
*.sh) exec "${start[@]}" bash "$@" ;;
# cmocka 1.1 reports a skipped test as "not ok".
*) "${start[@]}" "$@" | sed 's/^not \(ok [0-9]* # SKIP\)/\1/' ;;
esac
