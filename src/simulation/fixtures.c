#include "simulation/fixtures.h"

#include "base/arithmetic.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/place.h"
#include "simulation/stage.h"

#include <stdlib.h>
#include <string.h>

void fixtures_free(struct fixtures *fixtures)
{
    free(fixtures->items);
    *fixtures = (struct fixtures){0};
}

bool fixtures_take(enum verb verb)
{
    return verb == VERB_SOURCE || verb == VERB_DRAIN || verb == VERB_PROBE;
}

static bool read_fixture(const struct stage *stage, const struct command *command,
                         struct fixture *fixture, struct error *error)
{
    *fixture = (struct fixture){.kind = MARKER_DRAIN, .brush = brush_of(MATERIAL_AIR)};
    fixture->brush.edit.mode = EDIT_DRAIN;
    if (command->verb == VERB_SOURCE) {
        if (!brush_read(stage, command, &fixture->brush, error))
            return false;
        fixture->kind = MARKER_SOURCE;
        fixture->brush.edit.mode = EDIT_POUR;
    } else if (command->verb == VERB_PROBE) {
        if (!command_expect(command, 1, COMMAND_WORD_LIMIT, error) ||
            !text_check_name(command->words[0], error))
            return false;
        fixture->kind = MARKER_PROBE;
        text_copy(fixture->name, sizeof fixture->name, command->words[0]);
    }
    if (!place_box(command, command->verb != VERB_DRAIN, &stage->extent, &fixture->region, error))
        return false;
    fixture->region = region_intersect(fixture->region, extent_region(&stage->extent));
    return command_number(command, "rate", 0, 1, &fixture->brush.cover, error);
}

static bool replaces(const struct fixture *fixture, const struct fixture *old)
{
    if (fixture->kind != old->kind)
        return false;
    if (fixture->kind == MARKER_PROBE)
        return text_equal(fixture->name, old->name);
    return fixture->brush.edit.material == old->brush.edit.material &&
           memcmp(&fixture->region, &old->region, sizeof old->region) == 0;
}

bool fixtures_put(struct fixtures *fixtures, const struct fixture *fixture, struct error *error)
{
    size_t place = 0;
    while (place < fixtures->count && !replaces(fixture, &fixtures->items[place]))
        place++;
    if (place == FIXTURE_LIMIT)
        return FAIL_INPUT(error, "a world is limited to %d sources, drains and probes",
                          FIXTURE_LIMIT);
    if (!memory_grow(&fixtures->items, &fixtures->capacity, place + 1, sizeof *fixture, error))
        return false;
    fixtures->items[place] = *fixture;
    fixtures->count += place == fixtures->count;
    return true;
}

bool fixtures_add(struct stage *stage, const struct command *command, struct error *error)
{
    struct fixture fixture;
    return read_fixture(stage, command, &fixture, error) &&
           fixtures_put(&stage->fixtures, &fixture, error);
}

const struct fixture *fixtures_find_probe(const struct fixtures *fixtures, const char *name)
{
    for (size_t i = 0; i < fixtures->count; i++)
        if (fixtures->items[i].kind == MARKER_PROBE && text_equal(fixtures->items[i].name, name))
            return &fixtures->items[i];
    return NULL;
}

void fixtures_remove(struct fixtures *fixtures, const struct fixture *fixture)
{
    size_t place = (size_t)(fixture - fixtures->items);
    fixtures->count--;
    memmove(&fixtures->items[place], fixture + 1, (fixtures->count - place) * sizeof *fixture);
}

void fixtures_remove_touching(struct fixtures *fixtures, const struct region *region)
{
    size_t kept = 0;
    for (size_t i = 0; i < fixtures->count; i++) {
        struct region overlap = region_intersect(fixtures->items[i].region, *region);
        if (region_is_empty(&overlap))
            fixtures->items[kept++] = fixtures->items[i];
    }
    fixtures->count = kept;
}

static bool act_as(enum marker_kind kind, struct stage *stage, uint64_t dice,
                   struct mass_balance *balance, struct error *error)
{
    uint64_t ordinal = 0;
    for (size_t i = 0; i < stage->fixtures.count; i++) {
        const struct fixture *fixture = &stage->fixtures.items[i];
        if (fixture->kind != kind)
            continue;
        struct brush brush = fixture->brush;
        brush.dice = hash_mix(hash_mix(dice, kind), ordinal++);
        if (brush.cover > 0 && !paint_region(stage, &brush, &fixture->region, balance, error))
            return false;
    }
    return true;
}

bool fixtures_act(struct stage *stage, uint64_t dice, struct mass_balance *balance,
                  struct error *error)
{
    return act_as(MARKER_SOURCE, stage, dice, balance, error) &&
           act_as(MARKER_DRAIN, stage, dice, balance, error);
}

static bool has_work_in(const struct stage *stage, const struct fixture *fixture, struct span span)
{
    struct cell cells[CELL_BATCH];
    stage->solver->read(stage->state, span, cells);
    for (int i = 0; i < span.length; i++) {
        bool is_air = cells[i].material == MATERIAL_AIR;
        bool is_fixed = stage->materials.items[cells[i].material].appearance.kind == KIND_FIXED;
        if (fixture->kind == MARKER_SOURCE ? is_air : !is_air && !is_fixed)
            return true;
    }
    return false;
}

static bool has_work(const struct stage *stage, const struct fixture *fixture)
{
    const int *low = fixture->region.low;
    const int *high = fixture->region.high;
    for (int z = low[AXIS_Z]; z < high[AXIS_Z]; z++)
        for (int y = low[AXIS_Y]; y < high[AXIS_Y]; y++)
            for (int x = low[AXIS_X]; x < high[AXIS_X]; x += CELL_BATCH)
                if (has_work_in(stage, fixture,
                                (struct span){x, y, z, min_int(CELL_BATCH, high[AXIS_X] - x)}))
                    return true;
    return false;
}

bool fixtures_have_work(const struct stage *stage)
{
    for (size_t i = 0; i < stage->fixtures.count; i++) {
        const struct fixture *fixture = &stage->fixtures.items[i];
        if (fixture->kind != MARKER_PROBE && fixture->brush.cover > 0 && has_work(stage, fixture))
            return true;
    }
    return false;
}

static void describe_flow(const struct fixture *fixture, int dimensions, struct buffer *out)
{
    const struct edit *edit = &fixture->brush.edit;
    char number[NUMBER_SIZE];
    if (fixture->brush.cover != 1)
        buffer_print(out, " rate=%s", text_from_number(fixture->brush.cover, number));
    if (edit->amount != 1)
        buffer_print(out, " amount=%s", text_from_number(edit->amount, number));
    for (int axis = 0; axis < dimensions; axis++)
        if (edit->velocity[axis] != 0)
            buffer_print(out, " v%c=%s", 'x' + axis,
                         text_from_number(edit->velocity[axis], number));
}

void fixtures_describe(const struct stage *stage, struct buffer *out)
{
    int dimensions = stage->extent.dimensions;
    for (size_t i = 0; i < stage->fixtures.count; i++) {
        const struct fixture *fixture = &stage->fixtures.items[i];
        if (fixture->kind == MARKER_SOURCE)
            buffer_print(out, "source %s",
                         stage->materials.items[fixture->brush.edit.material].name);
        else if (fixture->kind == MARKER_PROBE)
            buffer_print(out, "probe %s", fixture->name);
        else
            buffer_print(out, "drain");
        for (int axis = 0; axis < dimensions; axis++)
            buffer_print(out, " %d", fixture->region.low[axis]);
        for (int axis = 0; axis < dimensions; axis++)
            buffer_print(out, " %d", fixture->region.high[axis] - fixture->region.low[axis]);
        describe_flow(fixture, dimensions, out);
        buffer_print(out, "\n");
    }
}
