#include "simulation/declare.h"

#include "scene/builtin.h"
#include "scene/scene.h"
#include "simulation/checker.h"
#include "simulation/verbs/list.h"

#include <assert.h>
#include <string.h>

static bool declare_line(void *checker, const char *line, struct error *error)
{
    static const struct verb *const verbs[] = {
        &verb_set, &verb_material, &verb_react, &verb_source, &verb_drain, &verb_probe, NULL};
    struct command *command = command_parse(verbs, line, error);
    bool done = command && checker_check(checker, command, error);
    command_release(command);
    return done;
}

bool declare_from_text(struct declarations *declared, const char *origin, struct reader text,
                       struct error *error)
{
    return scene_each_line(origin, text, declare_line, &(struct checker){declared}, error) &&
           declarations_find_material(declared, "water", error) >= 0;
}

struct reader declare_builtin_text(const struct solver *solver)
{
    const char *text = builtin_find(BUILTIN_MATERIALS, solver->material_table);
    assert(text);
    return (struct reader){(const uint8_t *)text, strlen(text)};
}

struct declarations *declare_builtin(struct provenance *provenance, const struct solver *solver,
                                     const struct extent *extent, struct error *error)
{
    const struct buffer *recorded =
        provenance ? &provenance_of(provenance, solver)->builtin_rules : NULL;
    bool is_recorded = recorded && recorded->size > 0;
    struct declarations *declared = declarations_create(solver, extent, error);
    if (declared && declare_from_text(
                        declared, is_recorded ? "builtin lines" : solver->material_table,
                        is_recorded ? reader_of(recorded) : declare_builtin_text(solver), error)) {
        declared->materials.builtin_count = declared->materials.count;
        return declared;
    }
    declarations_destroy(declared);
    return NULL;
}
