#!/bin/bash
# The layers of src/, as silt-internals(7) gives them.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"

layers=(base engine model solvers scene world game simulation render io runner tui cli)

# The folders that the files under a path include from, each with the including file.
includes_of() {
    grep -rHo --include='*.[ch]' --include='*.cl' '^#include "[a-z0-9_/]*/' "$1" | sed 's/:#include "/ /'
}

# Fails if the pattern matches in a C file under the paths.
forbid() {
    ! grep -rnE --include='*.[ch]' "$@" || fail "forbidden: $1"
}

test_each_folder_is_a_layer() {
    equal "$(cd "$SOURCE/src" && printf '%s\n' */ | tr -d / | sort | xargs)" \
        "$(printf '%s\n' "${layers[@]}" | sort | xargs)"
}

test_a_layer_includes_only_those_before_it() {
    local allowed=' '
    for layer in "${layers[@]}"; do
        allowed+="$layer "
        while read -r file folder; do
            [[ $allowed == *" ${folder%%/*} "* ]] || fail "$file includes $folder"
        done < <(includes_of "$SOURCE/src/$layer")
    done
    equal "$(includes_of "$SOURCE/kernels")" ''
}

# A module is a source file with its header. Prints "USER USED" for each #include and each symbol.
dependencies() {
    cd "$SOURCE/src"
    grep -ro --include='*.[ch]' '^#include "[a-z0-9_/]*\.h' . | sed -E 's/^..(.*)..:#include "(.*)../\1 \2/'
    find . -name '*.c' | sed -E 's/^..(.*)../\1/' | while read -r module; do
        for object in "$BUILD/src/$module.o" "$BUILD/src/${module%/*}"/*-"${module##*/}.o"; do
            [ ! -f "$object" ] || nm -gP "$object" | awk -v module="$module" '{ print module, $1, $2 }'
        done
    done | awk '$3 == "U" { user[++count] = $1; symbol[count] = $2 }
        $3 ~ /^[TDRB]$/ { owner[$2] = $1 }
        END { for (i = 1; i <= count; i++) if (symbol[i] in owner) print user[i], owner[symbol[i]] }'
}

test_modules_form_no_circle() {
    needs nm tsort
    (dependencies) >edges
    grep -qx 'cli/help cli/list' edges || fail "the symbols of the objects were not read"
    equal "$(tsort edges 2>&1 >/dev/null)" ''
}

test_panels_and_tools_do_not_see_the_application() {
    forbid '"tui/(app|input)\.h"' "$SOURCE/src" --exclude='app.c' --exclude='input.[ch]' --exclude=play.c
}

# solvers/margolus is no solver: any solver may include it, and it includes none.
test_only_the_registry_includes_a_solver() {
    while read -r file folder; do
        [[ $folder != solvers/?* || $file == */solvers/registry.c ||
            ($folder == solvers/margolus/ && $file == */src/solvers/*/*) ||
            $file == */src/solvers/$(cut -d / -f 2 <<<"$folder")/* ]] || fail "$file includes $folder"
    done < <(includes_of "$SOURCE/src")
}

test_no_other_layer_names_a_solver() {
    forbid '"(water3d|sph)"|(strcmp|text_equal)\([^)]*solver->name, "' "$SOURCE/src" --exclude-dir=solvers
}

test_only_the_terminal_layer_calls_ncurses() {
    forbid '#include <(n?curses|term)\.h>' "$SOURCE/src" --exclude-dir=terminal
}

test_only_the_command_line_and_the_screen_print() {
    forbid '\<(printf|puts|perror|putchar)\(|\<stderr\)|\(stderr\>' "$SOURCE/src" \
        --exclude-dir=cli --exclude-dir=tui --exclude-dir=opencl
}

run_tests
