#include "simulation/stage.h"

#include "base/memory.h"
#include "scene/builtin.h"
#include "scene/scene.h"
#include "simulation/rules.h"
#include "solvers/registry.h"

#include <stdlib.h>
#include <string.h>

static struct stage *create_bare(const struct solver *solver, const struct extent *extent,
                                 struct error *error)
{
    struct stage *stage = memory_new(1, sizeof *stage, error);
    if (!stage)
        return NULL;
    stage->solver = solver;
    stage->extent = *extent;
    rules_reset(stage);
    return stage;
}

/* Applies a line of a text that holds only rules and fixtures. */
static bool read_line(void *context, const char *line, struct error *error)
{
    struct stage *stage = context;
    struct command command;
    if (!command_parse(line, &command, error))
        return false;
    if (rules_take(command.verb))
        return rules_apply(stage, &command, error);
    if (fixtures_take(command.verb))
        return fixtures_add(stage, &command, error);
    return command.verb == VERB_SOLVER || command.verb == VERB_TITLE ||
           FAIL_INPUT(error, "%s does not belong here", syntax_table[command.verb].name);
}

struct stage *stage_create(const struct solver *solver, const struct extent *extent,
                           struct error *error)
{
    const char *table = builtin_find(BUILTIN_MATERIALS, solver->material_table);
    if (!table) {
        error_set(error, ERROR_RUNTIME, "solver %s lacks its material table", solver->name);
        return NULL;
    }
    struct stage *stage = create_bare(solver, extent, error);
    struct reader text = {(const uint8_t *)table, strlen(table)};
    if (stage && scene_each_line(solver->material_table, text, read_line, stage, error)) {
        stage->materials.builtin_count = stage->materials.count;
        return stage;
    }
    stage_destroy(stage);
    return NULL;
}

void stage_destroy(struct stage *stage)
{
    if (!stage)
        return;
    if (stage->state)
        stage->solver->destroy(stage->state);
    fixtures_free(&stage->fixtures);
    free(stage);
}

bool stage_check_dimensions(const struct stage *stage, struct error *error)
{
    const struct solver *solver = stage->solver;
    int dimensions = stage->extent.dimensions;
    if (dimensions < solver->least_dimensions || dimensions > solver->most_dimensions)
        return FAIL_INPUT(error,
                          "solver %s needs a %dD world, and this one is %dD; the convert command "
                          "carries a drawing across",
                          solver->name, solver->least_dimensions, dimensions);
    return true;
}

bool stage_start(struct stage *stage, uint64_t seed, const struct exec_options *exec,
                 struct error *error)
{
    const struct solver *solver = stage->solver;
    if (!stage_check_dimensions(stage, error))
        return false;
    if (exec->backend != BACKEND_AUTO && !(solver->backends & 1U << exec->backend))
        return FAIL_INPUT(error, "solver %s has no %s back end; use --backend auto", solver->name,
                          backend_names[exec->backend]);

    struct solver_setup setup = {
        .extent = stage->extent,
        .seed = seed,
        .rules = {stage->parameters, &stage->materials},
        .exec = *exec,
    };
    stage->state = solver->create(&setup, error);
    return stage->state != NULL;
}

void stage_measure(const struct stage *stage, const struct region *region,
                   double mass[MATERIAL_LIMIT])
{
    memset(mass, 0, MATERIAL_LIMIT * sizeof *mass);
    if (stage->state && !region_is_empty(region))
        stage->solver->measure(stage->state, region, mass);
    mass[MATERIAL_AIR] = mass[MATERIAL_WALL] = 0;
}

double stage_mass(const struct stage *stage)
{
    struct region whole = extent_region(&stage->extent);
    double mass[MATERIAL_LIMIT];
    double total = 0;
    stage_measure(stage, &whole, mass);
    for (int material = 0; material < stage->materials.count; material++)
        total += mass[material];
    return total;
}

struct surface stage_surface(const struct stage *stage, const struct region *region)
{
    if (!stage->state || region_is_empty(region))
        return (struct surface){0};
    if (stage->solver->surface)
        return stage->solver->surface(stage->state, region);
    return surface_of_cells(region, &stage->materials, stage->solver->read, stage->state);
}

int stage_find_body(const struct stage *stage, const char *name)
{
    for (int body = 0; body < BODY_LIMIT; body++)
        if (stage->bodies[body][0] && text_equal(stage->bodies[body], name))
            return body;
    return -1;
}

/* A saved stage is: the solver's name, the extent, the identity, the rules and the fixtures as
 * scene text, the names of the bodies, and the solver's own bytes. */
bool stage_save(const struct stage *stage, bool with_contents, struct buffer *out,
                struct error *error)
{
    buffer_put_text(out, stage->solver->name);
    buffer_put_u8(out, (uint8_t)stage->extent.dimensions);
    buffer_put_words(out, stage->extent.size, AXIS_COUNT);
    buffer_put_u64(out, stage->identity);

    size_t block = buffer_begin_block(out);
    rules_describe(stage, out);
    buffer_end_block(out, block);

    block = buffer_begin_block(out);
    fixtures_describe(stage, out);
    buffer_end_block(out, block);

    for (int body = 0; body < BODY_LIMIT; body++)
        buffer_put_text(out, stage->bodies[body]);

    block = buffer_begin_block(out);
    if (with_contents && stage->state && !stage->solver->save(stage->state, out, error))
        return false;
    buffer_end_block(out, block);
    return buffer_check(out, error);
}

struct saved_head {
    char solver[NAME_SIZE];
    struct extent extent;
    uint64_t identity;
    struct reader rules;
};

static bool read_head(struct reader *in, struct saved_head *head, struct error *error)
{
    struct extent *extent = &head->extent;
    reader_text(in, head->solver, sizeof head->solver);
    extent->dimensions = reader_u8(in);
    reader_words(in, extent->size, AXIS_COUNT);
    head->identity = reader_u64(in);
    head->rules = reader_block(in);

    bool valid = extent->dimensions == 3 || (extent->dimensions == 2 && extent->size[AXIS_Z] == 1);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        valid = valid && extent->size[axis] >= 1 && extent->size[axis] <= EXTENT_SIDE_LIMIT;
    return reader_check(in, valid, "size", error);
}

static bool read_contents(struct stage *stage, struct reader *in, struct error *error)
{
    struct reader fixtures = reader_block(in);
    bool valid = true;
    for (int body = 0; body < BODY_LIMIT; body++) {
        char *name = stage->bodies[body];
        reader_text(in, name, NAME_SIZE);
        valid = valid && (!*name || (stage->solver->particles && text_check_name(name, error) &&
                                     stage_find_body(stage, name) == body));
    }
    struct reader contents = reader_block(in);
    fixtures_free(&stage->fixtures);
    return reader_check(in, valid, "list of bodies", error) &&
           scene_each_line("saved fixtures", fixtures, read_line, stage, error) &&
           (!stage->state || stage->solver->load(stage->state, &contents, error));
}

struct stage *stage_load(struct reader *in, uint64_t seed, const struct exec_options *exec,
                         struct error *error)
{
    struct saved_head head;
    const struct solver *solver =
        read_head(in, &head, error) ? solver_find(head.solver, error) : NULL;
    struct stage *stage = solver ? create_bare(solver, &head.extent, error) : NULL;
    if (!stage)
        return NULL;
    stage->identity = head.identity;
    if (scene_each_line("saved rules", head.rules, read_line, stage, error) &&
        rules_check_complete(stage, error) && (!exec || stage_start(stage, seed, exec, error)) &&
        read_contents(stage, in, error))
        return stage;
    stage_destroy(stage);
    return NULL;
}

/* Contents that had settled under other rules may have to move under the present ones. */
static bool catch_up(struct stage *stage, struct reader saved_rules, struct error *error)
{
    struct buffer rules = {0};
    rules_describe(stage, &rules);
    bool are_same = rules.size == saved_rules.left &&
                    memcmp(buffer_text(&rules), saved_rules.next, rules.size) == 0;
    buffer_free(&rules);
    return are_same || !stage->state || stage->solver->configure(stage->state, error);
}

bool stage_restore(struct stage *stage, struct reader *in, struct error *error)
{
    struct saved_head head;
    return read_head(in, &head, error) &&
           reader_check(in,
                        text_equal(head.solver, stage->solver->name) &&
                            memcmp(&head.extent, &stage->extent, sizeof head.extent) == 0,
                        "history", error) &&
           read_contents(stage, in, error) && catch_up(stage, head.rules, error);
}
