#!/bin/bash
# Options, subcommands and exit statuses.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"

last() {
    silt run "${@:2}" --stats - | jq -rs ".[-1] | $1"
}

test_wrong_usage_gets_one_line_and_status_2() {
    refused 2 'no option --stpes; did you mean "--steps"?' silt run --stpes 3
    refused 2 'start of several options' silt run --st 3
    refused 2 'did you mean "scenes"' silt list scene
    refused 2 'no option -z' silt run -z
    refused 2 '--steps needs a value' silt run --steps
    refused 2 '--steps: "-1"' silt run --steps -1
    refused 2 '--every: "0"' silt run --every 0
    refused 2 '--size: "12"' silt run --size 12
    refused 2 '--size: a size cannot have the side "0"' silt run --size 0x4
    refused 2 'a size cannot have the side "99999999999"' silt run --size 99999999999x4
    refused 2 '--backend' silt run --backend gpu
    refused 2 'solver sand has no opencl back end' silt run --backend opencl
    refused 2 '--paused is not an option of silt run' silt run --paused
    refused 2 '--set takes NAME=VALUE' silt run --set gravity
    refused 2 '--set: no parameter "gravty"' silt run --solver sph --set gravty=1
    refused 2 '-e:2: no material "gold"' silt run -e mark -e 'box gold 0 0 1 1'
    refused 2 'did you mean "hourglass"' silt run hourglas
    refused 2 'did you mean "run"' silt rnu hourglass
    refused 2 'missing.silt' silt run missing.silt
    refused 2 'cannot list "things"' silt list things
    refused 2 'did you mean "sand-busy"' silt bench sand-bussy
    refused 2 SILT_THREADS env SILT_THREADS=many silt run
}

test_help_and_version_go_to_standard_output() {
    silt --help >help
    grep -q -- '--until-rest' help
    silt run -h | cmp - help
    silt help | cmp - help
    silt --version | grep -q '^silt [0-9]'
    refused 1 'standard output' sh -c 'silt --help >/dev/full'
}

test_a_list_has_names_first_and_no_header_in_a_pipe() {
    equal "$(silt list solvers | cut -f 1 | xargs)" 'sand matter water water3d sph'
    equal "$(silt list materials --solver water | cut -f 1 | xargs)" 'air wall water'
    silt list scenes --solver water | cut -f 1 >names
    grep -qx u-tube names
    equal "$(grep -cx hourglass names)" 0
    silt list parameters --solver sph | grep -q '^gravity	9.81	'
}

test_a_run_ends_where_it_is_told() {
    needs jq
    equal "$(last .step empty)" 600
    equal "$(last .step empty -e 'end 25')" 25
    equal "$(last .step empty -e 'end 25' --steps 31)" 31
    equal "$(silt run empty --steps 25 --stats - | jq .step | xargs)" '0 10 20 25'
    equal "$(silt run empty --steps 0 --stats - | jq .step | xargs)" 0
}

test_until_rest_stops_at_rest_or_says_that_it_never_came() {
    needs jq
    equal "$(last '[.rest, .step < 600] | all' empty -e 'ball sand 80 50 4' --until-rest)" true
    silt run empty -e 'source sand 80 90 1 1' --until-rest --steps 20 --stats s 2>said
    grep -q 'not at rest after 20 steps' said
}

test_only_data_reaches_standard_output() {
    silt run hourglass --steps 5 >out 2>said
    equal "$(cat out)" ''
    grep -q '5 steps' said
}

test_options_override_the_scene() {
    needs jq
    printf 'solver sph\nsize 8 8\nseed 5\nset gravity 3\nbox water 0 0 100%% 50%% cover=0.5\n' >a.silt
    sed 's/8 8/12 6/; s/seed 5/seed 6/; s/gravity 3/gravity 4/' a.silt >b.silt
    equal "$(last .hash a.silt --steps 3 --size 12x6 --seed 6 --set gravity=4)" \
        "$(last .hash b.silt --steps 3)"
    equal "$(SILT_THREADS=3 last .threads empty)" 3
    equal "$(SILT_THREADS=3 last .threads empty --threads 5)" 5
}

test_another_solver_skips_what_it_lacks_with_one_warning() {
    needs jq
    printf 'size 9 9\nbox oil 0 0 2 2\nbox water 3 3 2 2\nreact oil -> air\nat 2 box sand 0 0 1 1\n' >a.silt
    equal "$(last .mass.water a.silt --solver water --steps 5 2>said)" 4
    equal "$(wc -l <said)" 1
    grep -q 'skipped 3 lines' said
    echo 'box watter 0 0 1 1' >>a.silt
    refused 2 'a.silt:6: no material "watter"' silt run a.silt --solver water
    refused 2 '-e:1: no material "oil"' silt run empty --solver water -e 'box oil 0 0 1 1'
}

test_another_solver_keeps_the_walls_but_not_another_dimension() {
    needs jq
    printf 'size 9 9\nbox metal 0 0 9 2\nat 1 line glass 0 5 8 5\nbox water 0 7 9 1\n' >a.silt
    sed 's/metal\|glass/wall/' a.silt >b.silt
    equal "$(last .hash a.silt --solver water --steps 9)" "$(last .hash b.silt --solver water --steps 9)"
    refused 2 'solver water3d needs a 3D world' silt run hourglass --solver water3d
    refused 2 'solver sand needs a 2D world' silt run splash --solver sand
}

test_every_solver_has_a_welcome_scene() {
    needs jq
    for solver in $(silt list solvers | cut -f 1); do
        equal "$(last '.solver' --solver "$solver" --steps 1)" "$solver"
    done
    equal "$(last '.solver' -e ' solver water # cells' --steps 1)" water
}

test_no_built_in_name_hides_another() {
    for kind in scenes levels benchmarks; do
        silt list $kind
    done | cut -f 1 | sort >names
    equal "$(grep -cx 'honey\|first-ramp\|sand-busy' names)" 3
    equal "$(uniq -d names)" ''
}

test_a_benchmark_checks_its_own_result() {
    needs jq
    silt bench sand-busy --steps 2 --runs 1 --format json >rows
    equal "$(jq -r .backend rows | uniq | xargs)" 'simd scalar'
    equal "$(jq -s 'all(.right and .steps == 2) and (map(.hash) | unique | length == 1)' rows)" true
    equal "$(jq -r .hash rows | head -n 1)" "$(last .hash sand-busy --steps 2)"
}

test_abbreviations_of_the_first_release_keep_their_meaning() {
    for option in --p --pa --pau; do
        refused 2 '--paused is not an option of silt list' silt list $option
    done
}

run_tests
