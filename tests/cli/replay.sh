#!/bin/bash
# A recording replays to the result of its live run, or says that it does not.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"
# shellcheck source=tests/support/worlds.sh
. "$SOURCE/tests/support/worlds.sh"

# scene LINE...
scene() {
    printf '%s\n' "$@" >scene.silt
}

# replays SCENE COMMAND...: leaves the outcome in `live`, and the recording in tape.silt.
replays() {
    needs jq
    printf '%s\n' "${@:2}" >commands
    last_record "$1" --control commands --record tape.silt >live
    last_record tape.silt 2>replay.err | diff live -
    if grep hash replay.err; then fail "the replay has warned"; fi
}

test_move_meets_the_triggers_as_in_the_replay() {
    replays lock 'step 20' 'move switch upper on' 'step 30'
}

test_stroke_fires_a_trigger_in_its_own_step() {
    scene 'size 20 20' 'when sand in world > 0 then ball water 15 15 2'
    replays scene.silt 'step 3' 'ball sand 5 15 2'
    jq -e '.step == 3 and .mass.water == 13' live
    replays scene.silt 'step 3' 'ball sand 5 15 2' 'step 5'
}

live_trigger_replays() {
    replays scene.silt 'step 5' "when step >= 4 then box water $(place "$1" 6 12 2 8)" 'step 5'
}

test_live_trigger_that_holds_at_once() {
    for_each_solver live_trigger_replays
}

test_live_command_uses_what_a_trigger_made() {
    scene 'size 20 20' 'when step >= 2 then material goo like=water'
    replays scene.silt 'step 2' 'box goo 2 2 3 3' 'step 1' 'box goo 9 2 3 3' 'step 4'
    jq -e '.mass.goo == 18' live
    scene 'solver sph' 'size 20 20' 'when step >= 2 then body raft box 4 9 4 2 density=400'
    replays scene.silt 'step 3' 'drive raft x=12' 'step 4'
    jq -e '.bodies.raft.x > 0.123' live
}

test_scheduled_command_loses_its_object_to_a_live_one() {
    scene 'size 20 20' 'probe p 0 0 5 5' 'at 5 remove p'
    for removal in 'remove p' 'remove 0 0 20 20'; do
        replays scene.silt 'step 2' "$removal" 'step 6'
        jq -e '.step == 8' live
    done
}

test_snapshot_keeps_the_mark_that_a_trigger_will_undo() {
    needs jq
    scene 'size 20 20' 'box sand 2 9 3 3' 'at 2 mark' 'at 3 box water 9 9 3 3' \
        'when step >= 10 then undo'
    silt run scene.silt --steps 5 -o half.world
    last_record scene.silt --steps 15 >whole
    last_record half.world --steps 10 | diff whole -
    jq -e '.mass.water == 0' whole
}

test_undoing_a_conversion_keeps_the_speed() {
    printf '%s\n' 'speed 45' 'convert water' undo | silt run empty --control - -o after.silt
    grep -x 'solver sand' after.silt
    grep -x 'speed 45' after.silt
}

test_first_wrong_hash_warns_once_and_strict_fails_after_the_outputs() {
    scene 'size 20 20' 'box sand 2 9 3 3' 'expect 3 0000000000000001' 'expect 4 0000000000000002'
    silt run scene.silt --steps 5 2>said
    equal "$(grep -c 'not the expected' said)" 1
    grep 'step 3 has the hash' said
    local status=0
    silt run scene.silt --steps 5 --strict -o out.world || status=$?
    equal "$status" 1
    test -s out.world
}

test_recording_expects_its_hash_now_and_then() {
    replays hourglass 'step 250'
    silt run tape.silt --strict
    grep "^expect 250 $(jq -r .hash live)$" tape.silt
    [ "$(grep -c '^expect' tape.silt)" -gt 1 ]
}

test_wrong_hash_is_given_its_reason() {
    scene 'solver water' 'size 20 20' 'box water 2 9 3 3'
    replays scene.silt 'step 5'
    sed -i.old 's/^box water 2/box water 3/' tape.silt
    sed 's/^recorded water 1/recorded water 7/' tape.silt | silt run - 2>&1 |
        grep 'recorded under revision 7 of the rules of water, and this silt has revision 1'
    sed 's/^recorded water 1/& rounding=inexact/' tape.silt | silt run - 2>&1 | grep 'recorded on an OpenCL'
}

# As if the silt that made the recording had had other defaults than this one.
test_recording_brings_its_own_builtin_rules() {
    scene 'size 20 20' 'box water 2 2 9 9' 'box oil 2 0 9 2'
    replays scene.silt 'step 30'
    sed '/^expect/d; s/^\(builtin sand material oil .*\) weight=[^ ]*/\1 weight=2000/' tape.silt >old.silt
    last_record scene.silt -e 'material oil weight=2000' --steps 30 >heavy
    last_record old.silt | diff heavy -
    if cmp -s heavy live; then fail "the weight of oil makes no difference"; fi
}

test_piped_text_that_starts_with_a_later_verb_is_still_a_picture() {
    needs jq
    for text in 'expect rain' 'after all' 'recorded live' 'builtin shelf'; do
        echo "$text" | silt run - --steps 0 --stats - | jq -e '[.mass[]] | add > 0'
    done
}

run_tests
