#!/bin/bash
# Files of each format version open whole. Never write the samples again: they stand for users' work.
#
# Each NAME.world is format-1/NAME.silt after 5 steps, and `moments` has where its matter then was.
# Only `hashes` depends on the physics; the rest follows from those scenes.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"
# shellcheck source=tests/support/worlds.sh
. "$SOURCE/tests/support/worlds.sh"

first=$SOURCE/tests/cli/format-1

for_each_format() {
    for samples in "$SOURCE"/tests/cli/format-*; do
        echo "$samples"
        "$@"
    done
}

# for_each_sample FUNCTION: calls it with the name, the depth of the shapes, and their corner's z.
for_each_sample() {
    "$1" sand 1 ''
    "$1" water 1 ''
    "$1" sph 1 ''
    "$1" water3d 4 ' 0'
    "$1" sph-3d 4 ' 0'
}

has_line() {
    grep -q -- "^$2" "$1" || fail "no \"$2\" in $1"
}

holds_its_matter() {
    echo "sample $1"
    last_record "$samples/$1.world" --steps 0 -o cells.csv >record
    jq -e --argjson depth "$2" '.step == 5 and (.mass.water - 30 * $depth | fabs) < 0.001 and
        (.mass["crème"] // 6 * $depth) == 6 * $depth and .probes.gauge.mass.water > 0' record
    local x y
    read -r _ x y < <(grep "^$1 " "$first/moments")
    near "$(total cells.csv x)" "$x" 0.001
    near "$(total cells.csv y)" "$y" 0.001
}

test_snapshots_hold_their_step_and_their_matter() {
    needs jq
    for_each_format for_each_sample holds_its_matter
}

holds_its_setting() {
    silt run "$samples/$1.world" --steps 0 -o "$1.silt"
    for line in 'seed 5' 'title Sample of format 1' 'speed 45' 'view .*zoom=2' \
        "probe gauge 0 0$3 10 20" "source water 16 17$3 2 1" "drain 22 0$3 2 1" \
        "box wall 10 0$3 2 5" "box wall 2 18$3 3 1"; do
        has_line "$1.silt" "$line"
    done
}

hold_their_rules() {
    for_each_sample holds_its_setting
    has_line sand.silt 'react crème lava -> stone steam chance=0.25'
    has_line water3d.silt 'set gravity 0.002'
    for sample in sand sph sph-3d; do
        has_line $sample.silt 'material crème .*color=#ffeedd'
    done
    for sample in sph sph-3d; do # in radians; 10 degrees a second for 12 steps, of which 3 are undone
        has_line $sample.silt 'set gravity 3.7'
        last_record "$samples/$sample.world" --steps 7 |
            jq -e '.bodies.raft.angle - 0.0262 | fabs < 0.0002'
    done
}

test_snapshots_hold_their_rules_fixtures_and_bodies() {
    needs jq
    for_each_format hold_their_rules
}

keeps_its_schedule() {
    silt run "$samples/$1.world" --steps 5 -o "$1.silt"
    has_line "$1.silt" "box wall 20 12$3 2 1"
    if grep 'box wall 2 18' "$1.silt"; then fail "$1: nothing was undone"; fi
}

test_snapshots_go_on_with_their_schedule_history_and_clipboard() {
    for_each_format for_each_sample keeps_its_schedule
}

level_is_won() {
    silt run "$samples/level.world" --steps 0 -e 'move switch roof on' -o roofed.world
    equal "$(last_record roofed.world --steps 1 -o roofed.silt | jq -r .goal.state)" playing
    has_line roofed.silt 'box wall 10 18 3 1'
    equal "$(last_record roofed.world --steps 4 | jq -r .goal.state)" won
}

test_level_goes_on_to_its_win() {
    needs jq
    for_each_format level_is_won
}

test_recordings_replay_to_their_end() {
    needs jq
    local painted='[.step, .mass.oil, .mass.honey, .mass.sand]'
    equal "$(last_record "$first/recording.silt" | jq -c "$painted + [.mass.water]")" '[10,5,4,0,30]'
    equal "$(last_record "$first/from-snapshot.silt" | jq -c "$painted"' + [.mass["crème"]]')" '[19,5,4,0,6]'
}

have_their_hashes() {
    local file steps hash limit
    while read -r file steps hash; do
        limit=(--steps "$steps")
        [ "$steps" != - ] || limit=()
        equal "$file $(last_record "$samples/$file" "${limit[@]}" | jq -r .hash)" "$file $hash"
    done < <(grep -v '^#' "$samples/hashes")
}

test_files_open_and_go_on_with_the_same_bits() {
    needs jq
    for_each_format have_their_hashes
}

# triggered.world was saved at the step at which a trigger had cleared it, before `clear` was undone.
test_snapshot_holds_the_world_before_its_triggers() {
    needs jq
    samples=$SOURCE/tests/cli/format-2
    equal "$(last_record "$samples/triggered.world" --steps 0 | jq .mass.water)" 0
    echo 'box water 20 0 2 2' >commands
    last_record "$samples/triggered.world" --control commands | jq -e '.mass.water == 0'
    last_record "$samples/triggered.world" --steps 4 | jq -e '.mass.water - 30 | fabs < 0.001'
}

is_listed() {
    mkdir -p .local/state/silt/saves
    cp "$samples/sand.world" ".local/state/silt/saves/${samples##*/}.world"
    silt list saves | grep "${samples##*/}" | grep 'step 5: Sample of format 1'
}

test_autosaves_are_listed() {
    for_each_format is_listed
}

run_tests
