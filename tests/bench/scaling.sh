#!/bin/bash
# Usage: tests/bench/scaling.sh SILT
# How cost grows with the world and falls with threads. Each time is the least of three runs.
set -euo pipefail
silt=$1

# measure ARGUMENT...: seconds of stepping and peak kilobytes of `silt run`, then the last record.
measure() {
    for _ in 1 2 3; do
        env time -f %M "$silt" run "$@" --every 1000000 --stats - 2>&1 | tail -n 2 |
            jq -sc '.[0] + {kilobytes: .[1]}'
    done | jq -sc 'min_by(.elapsed)'
}

# Work is counted in cell steps, or for particles in particle iterations of the pressure solves.
growth() {
    measure "$1" --size "$2" --threads 1 "${@:3}" | jq -r --arg name "$1" --arg size "$2" '
        (if .total then .mass.water else $size | split("x") | map(tonumber) | reduce .[] as $side (1; . * $side) end) as $items
        | (if .total then .total.iterations + .total.divergence_iterations else .step end) as $passes
        | [$name, $size, (.elapsed * 1e11 / $items / $passes | round / 100), (.kilobytes * 10240 / $items | round / 10)]
        | @tsv'
}

threads() {
    for count in 1 2 16; do
        measure "$@" --threads "$count"
    done | jq -rs --arg name "$1" '[$name, (.[0].elapsed * 100 / .[1, 2].elapsed | round / 100)] | @tsv'
}

printf 'scene\tsize\tns per item and pass\tbytes per item, with the program\n'
growth sand-busy 612x384
growth sand-busy 1936x1214
growth water-dense 1024x1024 --no-sleep --steps 100
growth water-dense 3238x3238 --no-sleep --steps 100
growth water3d-dense 128x128x128 --steps 10
growth water3d-dense 276x276x276 --steps 10
growth sph-2d 320x240 --steps 10
growth sph-2d 3200x240 --steps 10 -e 'box water 0 0 800 125'

printf '\nscene\tspeed-up with 2 threads\twith 16\n'
threads sand-large
threads water-dense --no-sleep
threads water3d-dense
threads sph-3d --steps 20
threads welcome --size 200x94 --steps 10000
threads waterworks --steps 10000
threads boats --steps 100
