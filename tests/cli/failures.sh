#!/bin/bash
# Full disks, wrong paths, signals and readers that leave: nothing is lost, and the cause is named.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"
# shellcheck source=tests/support/worlds.sh
. "$SOURCE/tests/support/worlds.sh"

endless=(--steps 1000000000000 -e 'source sand 50% 90% 1 1' -e 'drain 0 0 100% 1')

test_unwritable_path_is_reported_before_the_run() {
    mkdir folder.csv
    for option in -o --stats --record; do
        refused 2 'missing/a.csv: No such file' silt run empty "${endless[@]}" "$option" missing/a.csv
        refused 2 'folder.csv: Is a directory' silt run empty "${endless[@]}" "$option" folder.csv
    done
    refused 2 'missing/0000.csv' silt run empty "${endless[@]}" -o missing/%04d.csv
    refused 2 '.csv, .world' silt run empty "${endless[@]}" -o a.jpeg
    refused 2 '3D' silt run empty "${endless[@]}" -o a.ply
}

test_refused_run_leaves_older_files_alone() {
    for file in old.csv old.jsonl old.silt; do echo old >"$file"; done
    local outputs=(-o old.csv --stats old.jsonl --record old.silt)
    refused 2 watter silt run empty -e 'box watter 0 0 1 1' "${outputs[@]}"
    refused 2 missing silt run empty "${outputs[@]}" -o missing/a.csv
    refused 2 missing silt run empty "${outputs[@]}" --control missing
    refused 2 missing silt run empty --stats old.jsonl --record missing/a.silt
    refused 2 missing silt run empty --record old.silt --stats missing/a.csv
    equal "$(cat old.* | xargs)" 'old old old'
}

test_stream_overwrites_no_file_of_the_same_run() {
    echo 'size 8 8 # mine' >scene.silt
    echo 'step 1' >orders
    refused 2 overwrite silt run scene.silt --stats ./scene.silt
    refused 2 overwrite silt run scene.silt --record scene.silt
    refused 2 overwrite silt run scene.silt --control orders --record orders
    refused 2 overwrite silt run scene.silt --stats a.csv -o a.csv
    refused 2 overwrite silt run scene.silt --stats b.csv -o csv:./b.csv
    refused 2 overwrite silt run scene.silt --stats c --record "$PWD/c"
    for option in --record --stats; do
        refused 2 overwrite sh -c "silt run - $option scene.silt <scene.silt"
        refused 2 overwrite sh -c "silt run empty --control - $option orders <orders"
    done
    refused 0 overwrite silt run scene.silt --record take.silt --control <(echo save take.silt)
    grep -q '^end 0' take.silt
    equal "$(cat scene.silt orders)" $'size 8 8 # mine\nstep 1'
    silt run scene.silt --stats /dev/null --record /dev/null -o scene.silt
}

# A limit on the size of files stands in for a disk that fills up, which only root could make.
with_little_room() (
    ulimit -f 1
    "$@"
)

test_disk_that_fills_up_leaves_the_old_file_whole() {
    local formats=(csv world vtk)
    grep -q 'define HAVE_PNG' "$BUILD/config.h" && formats+=(png)
    grep -q 'define HAVE_GIF' "$BUILD/config.h" && formats+=(gif)
    mkdir out
    for format in "${formats[@]}"; do
        echo old >"out/a.$format"
        refused 1 "cannot write out/a.$format: File too large" with_little_room \
            silt run empty -e 'box sand 0 0 100% 100% cover=0.5' --steps 1 -o "out/a.$format"
        equal "$(cat "out/a.$format")" old
    done
    equal "$(find out -type f | wc -l)" "${#formats[@]}"
}

many_edits() {
    for x in $(seq 100); do printf 'box sand %d 0 1 1\nstep\nstats\n' "$x"; done
}

test_recording_on_a_full_disk_ends_with_a_whole_line() {
    needs jq
    many_edits | grep -v stats >edits
    refused 1 'cannot write take.silt' with_little_room silt run empty --control edits --record take.silt
    equal "$(last_record take.silt | jq .mass.sand)" "$(grep -c '^at .* 0 1 1$' take.silt)"
    grep -q '^at 20 box' take.silt
}

test_statistics_on_a_full_disk_end_with_a_whole_record() {
    needs jq
    many_edits >edits
    local scene=(empty --solver water)
    refused 1 'cannot write a.jsonl' with_little_room silt run "${scene[@]}" --stats a.jsonl
    refused 1 'cannot write b.jsonl' with_little_room \
        silt run "${scene[@]}" --every 1000 --control <(grep -v box edits) --stats b.jsonl
    with_little_room silt run "${scene[@]}" --stats - >>c.jsonl || true
    for file in ?.jsonl; do
        jq -es 'length > 1' "$file"
    done
}

test_full_device_is_an_error() {
    [ -c /dev/full ] || skip 'no /dev/full'
    refused 1 'No space left' silt run empty --steps 1 --stats /dev/full
    refused 1 'No space left' silt run empty --steps 1 --record /dev/full
    refused 1 'No space left' silt run empty --steps 1 -o csv:/dev/full
    refused 1 'standard output: No space left' sh -c 'silt run empty --steps 1 -o - >/dev/full'
}

test_one_failed_output_does_not_cost_the_others() {
    [ -c /dev/full ] || skip 'no /dev/full'
    refused 1 'No space left' silt run empty --steps 3 -o csv:/dev/full -o kept.world
    silt run kept.world --steps 0 --stats - | grep -q '"step":3,'
}

# The shell starts it with INT ignored, which it must heed all the same.
start_in_background() {
    silt run empty "${endless[@]}" "$@" &
}

expect_end_by() {
    local status=0
    kill -s "$1" $!
    wait $! || status=$?
    equal "$status" $((128 + $(kill -l "$1")))
}

test_signal_still_writes_the_outputs() {
    needs jq
    for signal in INT TERM HUP XCPU; do
        start_in_background --every 100 --stats $signal.jsonl -o $signal.world --record $signal.silt
        eventually grep -qs '"step":100,' $signal.jsonl
        expect_end_by $signal
        local last
        last=$(tail -n 1 $signal.jsonl | outcome)
        equal "$(last_record $signal.world --steps 0)" "$last"
        equal "$(last_record $signal.silt)" "$last"
    done
}

stands_still() {
    local before
    before=$(echo frame-*)
    sleep 0.3
    [ -e frame-0.csv ] && [ "$(echo frame-*)" = "$before" ]
}

# The second step would take minutes.
test_signal_gives_up_a_long_step_and_leaves_the_world_before_it() {
    needs jq
    printf '%s\n' 'solver sph' 'size 300 300' 'box water 0 0 200 250' 'source water 250 250 9 9' \
        'body raft box 220 9 9 9' 'at 1 set cell 0.0001' 'at 1 set tick 0.1' >long.silt
    silt run long.silt --every 1 --stats out.jsonl --record tape.silt -o out.world &
    local process=$! status=0
    eventually grep -qs '"step":1,' out.jsonl
    kill -TERM $process
    wait $process || status=$?
    equal "$status" 143
    last_record long.silt --steps 1 >whole
    tail -n 1 out.jsonl | outcome | diff whole -
    last_record out.world --steps 0 | diff whole -
    last_record tape.silt --strict | diff whole -
}

test_killed_run_leaves_no_temporary_file_for_long() {
    needs_library GIF
    mkdir out
    silt run volcano --steps 1000000 -o out/a.gif --stats stats.jsonl &
    local process=$!
    eventually grep -qs '"step":20,' stats.jsonl
    kill -KILL $process
    wait $process || true
    echo left >out/.silt-file-0
    silt run empty --steps 0 -o out/b.world
    equal "$(ls -A out)" b.world
}

test_signal_ends_a_run_whose_reader_has_stalled() {
    mkfifo pipe
    exec 3<>pipe
    start_in_background --size 4x4 --every 1 --stats pipe -o frame-%d.csv -o end.world
    eventually stands_still
    expect_end_by TERM
    silt run end.world --steps 0
}

# The signal is repeated, since nothing shows when the wait for the reader has begun.
is_gone_after_signal() {
    ! kill -s TERM $! 2>/dev/null
}

test_signal_ends_an_output_whose_reader_has_stalled() {
    mkfifo pipe.csv
    exec 3<>pipe.csv
    silt run empty --size 400x400 -e 'box wall 0 0 100% 100%' --steps 0 -o pipe.csv -o end.world 2>errors &
    read -r -t 60 _ <&3
    eventually is_gone_after_signal
    grep -q 'pipe.csv: Interrupted' errors
    silt run end.world --steps 0
}

test_signal_ends_a_run_that_waits_for_commands() {
    mkfifo orders
    start_in_background --control orders --stats records -o end.world
    echo 'step 10' >orders
    eventually grep -qs '"step":10,' records
    expect_end_by TERM
    silt run end.world --steps 0 --stats - | grep -q '"step":10,'
}

test_run_ends_quietly_when_its_reader_leaves() {
    set -o pipefail
    silt run empty "${endless[@]}" --stats - -o end.world 2>errors | head -n 1
    silt run empty --size 900x900 -e 'box wall 0 0 100% 100%' --steps 0 -o csv:- 2>>errors | head -n 1
    equal "$(cat errors)" ''
    silt run end.world --steps 0
}

test_slow_reader_of_a_run_loses_nothing() {
    equal "$(silt run empty --steps 2000 --every 1 --stats - | { sleep 0.3 && wc -l; })" 2001
}

test_closed_standard_output_spoils_no_file() {
    silt run empty --steps 1 --record replay.silt -o - >&- || true
    silt run replay.silt
}

test_link_fifo_and_device_are_written_through() {
    silt run welcome --steps 2 -o plain.csv
    ln -s target.csv link.csv
    ln -s /dev/null null.csv
    mkfifo pipe.csv
    cat pipe.csv >piped &
    silt run welcome --steps 2 -o link.csv -o null.csv -o pipe.csv -o csv:- >printed
    wait $!
    equal "$(stat -c %F link.csv pipe.csv /dev/null | xargs)" 'symbolic link fifo character special file'
    for copy in target.csv piped printed; do cmp plain.csv "$copy"; done
}

test_standard_output_by_name_is_appended_to() {
    echo first >log
    silt run empty --steps 0 --stats /dev/stdout -o csv:/dev/stdout >>log
    equal "$(cut -c 1-5 log)" $'first\n{"ste\nx,y,m'
}

run_tests
