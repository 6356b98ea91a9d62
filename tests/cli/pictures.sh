#!/bin/bash
# Pictures out and in, checked with ImageMagick.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"
# shellcheck source=tests/support/worlds.sh
. "$SOURCE/tests/support/worlds.sh"

# The material at each cell that is not air, as "x,y,material".
cells_of() {
    silt run "$@" --steps 0 -o csv:- | tail -n +2 | cut -d , -f 1-3 | xargs
}

color_at() {
    convert "$1" -depth 8 -format "%[hex:p{$2}]" info:
}

test_png_shows_the_world_upright_at_the_chosen_scale() {
    needs convert identify
    needs_library PNG
    local scene=(empty --size 50x20 --steps 0 -e 'material red like=wall color=#ff0000 grain=0'
        -e 'box red 0 0 10 5')
    silt run "${scene[@]}" -o default.png
    silt run "${scene[@]}" -o small.png --scale 3
    equal "$(identify -format '%m %wx%h ' default.png small.png)" 'PNG 500x200 PNG 150x60 '
    equal "$(color_at small.png 15,52)" FF0000
    equal "$(color_at small.png 15,7)" "$(color_at small.png 135,7)"
    refused 2 limit silt run empty --scale 1000 -o large.png
}

# Every frame of the GIF, put together, is the PNG of that step but for its smaller palette.
gif_matches_png() {
    silt run scene.silt -e 'speed 40' --steps 10 --every 4 --scale 4 -o film.gif -o step-%02d.png
    equal "$(echo step-*)" 'step-00.png step-04.png step-08.png step-10.png'
    equal "$(identify -format '%T ' film.gif)" '10 10 5 10 '
    convert film.gif -coalesce frame-%d.png
    local frame=0
    for picture in step-*; do
        equal "$(compare -metric AE -fuzz 6% "$picture" frame-$frame.png null: 2>&1)" 0
        frame=$((frame + 1))
    done
    if cmp -s step-00.png step-10.png; then fail 'nothing moved'; fi
}

test_gif_shows_what_the_pngs_show() {
    needs convert identify compare
    needs_library PNG
    needs_library GIF
    for_each_solver gif_matches_png
}

test_gif_keeps_time_with_frames_too_fast_for_it() {
    needs identify
    needs_library GIF
    silt run welcome -e 'speed 300' --steps 150 --every 1 --scale 1 -o film.gif
    identify -format '%T\n' film.gif |
        awk '$1 < 2 { exit 1 } { sum += $1 } END { exit sum < 50 || sum > 52 }'
    silt run welcome -e 'speed max' --steps 20 --scale 1 -o film.gif
    equal "$(identify -format '%T ' film.gif)" '4 4 4 '
}

test_gif_of_the_volcano_loops_and_is_small() {
    needs identify
    needs_library GIF
    silt run volcano -o v.gif
    [ "$(wc -c <v.gif)" -lt 8000000 ]
    identify -verbose 'v.gif[0]' | grep -q 'Iterations: 0'
}

test_gif_of_a_still_world_is_whole() {
    needs identify
    needs_library GIF
    silt run empty --steps 30 --scale 1 -o still.gif
    identify -regard-warnings still.gif
}

test_text_output_is_a_silhouette_in_a_pipe() {
    silt run empty --size 6x4 --steps 0 -e 'box wall 0 0 2 4' -e 'box sand 4 0 2 1' \
        -e 'box water 5 3 1 1' -o - >out
    equal "$(cat out)" $'██   ▀\n██  ▄▄'
}

test_text_output_takes_the_options_of_the_screen() {
    local scene=(empty --size 2x2 --steps 0 -o - -e 'box wall 0 0 1 2')
    equal "$(silt run "${scene[@]}" --ascii)" '# '
    silt run "${scene[@]}" --color 8 | grep -q $'\033\\[[34]7m'
    silt run "${scene[@]}" --color 256 | grep -q $'\033\\[48;5;'
    silt run "${scene[@]}" --color truecolor | grep -q $'\033\\[48;2;'
}

color_of() {
    awk -v name="$1" '$1 == "material" && $2 == name' "$SOURCE/src/scene/materials/sand.silt" |
        grep -o '#[0-9a-f]\{6\}'
}

test_png_of_any_type_and_depth_becomes_a_world() {
    needs convert identify
    needs_library PNG
    convert -size 2x2 xc:none -fill "$(color_of sand)" -draw 'point 0,0' \
        -fill "$(color_of water)" -draw 'point 1,1' -fill "$(color_of wall)" -draw 'point 0,1' a.png
    local expected='0,0,wall 1,0,water 0,1,sand'
    for type in PNG8 PNG32 PNG64; do
        convert a.png $type:b.png
        equal "$(cells_of b.png)" "$expected"
    done
    for type in PNG24 PNG48; do
        convert a.png -background "$(color_of air)" -flatten -strip -interlace PNG $type:b.png
        equal "$(cells_of - <b.png)" "$expected"
    done
}

test_grey_png_of_any_depth_becomes_a_world() {
    needs convert identify
    needs_library PNG
    for depth in 1 2 4 8 16; do
        convert -size 2x1 xc:black -fill white -draw 'point 1,0' -define png:color-type=0 \
            -define png:bit-depth=$depth a.png
        equal "$(cells_of a.png --solver water)" '1,0,wall'
    done
    convert -size 2x1 xc:none -fill white -draw 'point 1,0' -define png:color-type=4 a.png
    equal "$(cells_of a.png --solver water)" '1,0,wall'
}

# masses ARGUMENT...: those that are not zero, as JSON.
masses() {
    silt run "$@" --stats - | tail -n 1 | jq -c '.mass | with_entries(select(.value > 0))'
}

test_ink_on_paper_or_on_transparency_is_wall() {
    needs convert jq
    needs_library PNG
    local floor='0,0,wall 1,0,wall 2,0,wall'
    for paper in white '#f4ecd8' none; do
        convert -size 3x9 "xc:$paper" -fill black -draw 'line 0,8 2,8' a.png
        equal "$(cells_of a.png)" "$floor"
    done
    convert -size 3x9 xc:white -fill black -draw 'line 0,8 2,8' a.png
    silt run a.png --strict 2>&1 | grep 'took #ffffff for the paper'
    equal "$(masses a.png --paper none --steps 0)" '{"snow":24}'
    convert -size 3x9 xc:green -fill "$(color_of water)" -draw 'point 1,1' a.png
    equal "$(cells_of a.png --paper '#008000')" '1,7,water'
    refused 2 'not auto, none or a colour' silt run a.png --paper green
}

test_smoothed_ink_leaves_no_dust() {
    needs convert jq
    needs_library PNG
    convert -size 60x40 xc:white -fill none -stroke black -strokewidth 2 -draw 'circle 30,20 30,5' \
        -stroke none -fill "$(color_of water)" -draw 'rectangle 28,18 31,21' a.png
    equal "$(masses a.png --steps 0)" '{"water":16}'
}

test_logo_crumbles_in_its_own_colours_and_is_recorded() {
    needs convert jq
    needs_library PNG
    convert -size 20x20 xc:white -fill '#e44d26' -draw 'rectangle 4,2 9,9' \
        -fill '#f16529' -draw 'rectangle 10,2 12,9' a.png
    equal "$(masses a.png --steps 200 -o a.silt --record tape.silt | jq -c '[.[]] | sort')" '[24,48]'
    equal "$(grep -c '^material .*kind=powder.*#\(e44d26\|f16529\)' a.silt)" 2
    silt run tape.silt --strict
    silt run a.png -e 'box sand 0 0 9 9 cover=0.5' --steps 9 --record tape.silt
    silt run tape.silt --strict
}

test_picture_that_silt_drew_is_read_in_its_materials() {
    needs jq
    needs_library PNG
    silt run empty --size 30x20 --steps 0 --scale 1 -e 'box water 5 0 20 3' -o a.png
    masses a.png --steps 0 | jq -e '.water > 0 and (keys | map(startswith("color")) | any | not)'
}

test_interlaced_png_of_16_bits_is_read_as_a_plain_one() {
    needs convert
    needs_library PNG
    convert -size 16x16 xc:black -fill white -draw 'rectangle 0,8 15,8' -interlace PNG PNG48:a.png
    equal "$(cells_of a.png)" "$(printf '%s,7,snow\n' {0..15} | xargs)"
}

test_fit_scales_a_picture_and_keeps_its_lines_closed() {
    needs convert jq
    needs_library PNG
    convert -size 800x600 xc:white +antialias -fill none -stroke black \
        -draw 'polyline 100,200 400,500 700,200' -stroke none -fill "$(color_of water)" \
        -draw 'rectangle 350,100 449,199' a.png
    silt run a.png --fit 80x80 -e 'probe under 0 0 80 8' --steps 300 --stats - -o a.silt | tail -n 1 |
        jq -e '.mass.water == 100 and (.probes.under.mass.water // 0) == 0'
    grep -x 'size 80 60' a.silt
    equal "$(echo x | cells_of - --fit 2x9 | wc -w)" 8
}

test_other_formats_are_named() {
    needs convert
    for format in JPEG GIF BMP; do
        convert -size 9x9 xc:red "$format:a.file"
        cp a.file a.png
        refused 2 "a.file: this is a $format picture" silt run a.file
        refused 2 'make a PNG' silt run a.png
        refused 2 "standard input: this is a $format" silt run - <a.file
    done
    echo '<svg></svg>' >a.svg
    refused 2 'an SVG picture' silt run a.svg
    equal "$(echo BMW | cells_of - | wc -w)" 6
}

test_text_output_is_read_back() {
    local scene=(empty --size 6x4 -e 'box sand 4 0 2 1' -e 'box sand 1 1 1 3')
    silt run "${scene[@]}" --steps 0 -o - >a.txt
    equal "$(cells_of a.txt)" "$(cells_of "${scene[@]}")"
    equal "$(cells_of a.txt --paper none | wc -w)" 8
}

test_scene_that_is_taken_for_a_picture_gets_a_warning() {
    printf '%s\n' 'size 20 20' 'box water 0 0 5 5' >dam.silt.txt
    silt run dam.silt.txt --steps 0 2>&1 | grep 'most of its lines are commands.*\.silt'
    for first in 'slover sph' '// my dam' '```'; do
        { echo "$first" && cat dam.silt.txt; } | silt run - --steps 0 2>&1 | grep 'must start with one'
    done
    printf '%s\n' 'a poem' 'clear' 'as day' | silt run - --steps 0 --strict
}

test_damaged_or_huge_png_is_refused() {
    needs convert identify
    needs_library PNG
    convert -size 40x40 -seed 1 plasma: whole.png
    head -c 600 whole.png >short.png
    refused 2 'short.png: the PNG picture is truncated' silt run short.png
    echo words >words.png
    refused 2 'words.png: ' silt run words.png
    convert -size 4097x4096 xc:black -depth 1 huge.png
    refused 2 '4097x4096; the limit' silt run huge.png
}

test_text_picture_is_two_cells_to_a_character() {
    needs iconv
    local expected='0,0,wall 1,0,wall 0,1,wall 1,1,wall 1,2,sand 1,3,sand'
    printf ' é\n##\n' >a.txt
    equal "$(cells_of a.txt)" "$expected"
    equal "$(printf '\xef\xbb\xbf\xc2\xa0e\xcc\x81\r\n##' | cells_of -)" "$expected"
    equal "$(printf ' \033[1;31mx\033[m\r##\r' | cells_of -)" "$expected"
    equal "$(iconv -f UTF-8 -t UTF-16 a.txt | cells_of -)" "$expected"
    equal "$(printf ' \tx' | cells_of -)" '8,0,sand 8,1,sand'
}

takes_a_picture() {
    printf 'xx x\n####\n' | silt run - --solver "$1" --steps 0 --stats - | jq '.mass | add' >mass
    equal "$(cat mass)" "$([ "$1" = water3d ] && echo 48 || echo 6)"
}

test_every_solver_takes_a_text_picture() {
    needs jq
    for_each_solver takes_a_picture
}

test_what_is_no_picture_is_refused() {
    printf 'ab\0\0\0\1\2\3cd' >binary.txt
    refused 2 'binary.txt' silt run binary.txt
    : >empty.txt
    refused 2 'empty' silt run empty.txt
    printf '%70000s' x >wide.txt
    refused 2 'limit' silt run wide.txt
}

run_tests
