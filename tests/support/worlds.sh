# shellcheck shell=bash
# Sourced, after tap.sh, by the shell tests that try every solver.

# for_each_solver FUNCTION: calls it with each solver's name, in a new folder that holds scene.silt.
for_each_solver() {
    local solver
    for solver in $(silt list solvers | awk '{ print $1 }'); do
        echo "solver $solver"
        mkdir "$solver"
        cd "$solver" || return
        small_scene "$solver" >scene.silt
        "$1" "$solver"
        cd .. || return
    done
}

# place SOLVER X Y W H: a box in a small scene, with a depth if the scene has one.
place() {
    if [ "$1" = water3d ]; then echo "$2 $3 1 $4 $5 4"; else echo "$2 $3 $4 $5"; fi
}

# A scene in motion, with one of each fixture and something still to come at step 12.
small_scene() {
    cat <<END
solver $1
size 24 20$([ "$1" != water3d ] || echo " 6")
seed 7
title Café at the weir
box water $(place "$1" 0 0 8 12) cover=0.9
box wall $(place "$1" 12 0 2 5)
source water $(place "$1" 16 17 2 1) rate=0.5
drain $(place "$1" 22 0 2 1)
probe gauge $(place "$1" 0 0 6 20)
at 12 box air $(place "$1" 12 0 2 5)
END
}

# last_record ARGUMENT...: the outcome of `silt run`.
last_record() {
    silt run "$@" --stats last.jsonl --every 1000000
    tail -n 1 last.jsonl | outcome
}

# A record without what the machine decides, and without the mass balance, which each run opens anew.
outcome() {
    jq -c 'del(.elapsed, .threads, .backend, .chunks, .dropped, .added, .removed, .reacted)'
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "never true: $*"
        sleep 0.02
    done
}

# Skips the test if silt was built without PNG or GIF.
needs_library() {
    grep -q "define HAVE_$1" "$BUILD/config.h" || skip "built without $1"
}

# total FILE.csv [COLUMN]: the sum of the amounts that are not wall, each times its COLUMN.
total() {
    awk -F , -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
        $column["material"] != "wall" { sum += $column["amount"] * (name ? $column[name] : 1) }
        END { printf "%.9f", sum }' "$1"
}

# near A B TOLERANCE
near() {
    awk -v a="$1" -v b="$2" -v most="$3" 'BEGIN { exit !(a != "" && (a - b) ^ 2 <= most ^ 2) }' ||
        fail "$1 is not within $3 of $2"
}
