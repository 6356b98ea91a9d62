/* The statistics of a world. */
#include "base/hash.h"
#include "base/memory.h"
#include "simulation/game/hooks.h"
#include "simulation/internals.h"

#include <inttypes.h>
#include <stdio.h>

enum { FIRST_MATTER = MATERIAL_WALL + 1, PREFIX_SIZE = 2 * NAME_SIZE };

bool roster_add(struct roster *roster, const char *name, struct error *error)
{
    for (size_t i = 0; i < roster->count; i++)
        if (text_equal(roster->names[i], name))
            return true;
    if (roster->count == FIXTURE_LIMIT) /* the rest appear in JSON alone */
        return true;
    if (!memory_grow(&roster->names, &roster->capacity, roster->count + 1, NAME_SIZE, error))
        return false;
    text_copy(roster->names[roster->count++], NAME_SIZE, name);
    return true;
}

struct reporter {
    const struct stage *stage;
    struct record *record;
    const struct roster *rosters; /* names to add with zeros where the stage lacks them */
    double unit;                  /* of length, per cell */
    struct sampler sampler;
};

static void report_mass(const struct reporter *reporter, const char *prefix,
                        const struct region *region)
{
    const struct material_table *table = &reporter->stage->materials;
    const struct roster *roster = &reporter->rosters[ROSTER_MATERIALS];
    double mass[MATERIAL_LIMIT];
    stage_measure(reporter->stage, region, mass);
    for (int i = FIRST_MATTER; i < table->count; i++)
        record_number(reporter->record, mass[i], "%smass.%s", prefix, table->items[i].name);
    for (size_t i = 0; i < roster->count; i++)
        if (material_find(table, roster->names[i]) < 0)
            record_number(reporter->record, 0, "%smass.%s", prefix, roster->names[i]);
}

static void report_probe(const struct reporter *reporter, const char *name,
                         const struct region *region)
{
    const struct stage *stage = reporter->stage;
    char prefix[PREFIX_SIZE];
    snprintf(prefix, sizeof prefix, "probes.%s.", name);
    report_mass(reporter, prefix, region);

    struct surface surface = stage_surface(stage, region);
    record_number(reporter->record, surface.level * reporter->unit, "%slevel", prefix);
    record_number(reporter->record, surface.front * reporter->unit, "%sfront", prefix);
    sampler_report(&reporter->sampler, region, prefix, reporter->record);
}

static void report_probes(const struct reporter *reporter)
{
    const struct fixtures *fixtures = &reporter->stage->fixtures;
    const struct roster *roster = &reporter->rosters[ROSTER_PROBES];
    record_group(reporter->record, "probes");
    for (size_t i = 0; i < fixtures->count; i++)
        if (fixtures->items[i].kind == MARKER_PROBE)
            report_probe(reporter, fixtures->items[i].name, &fixtures->items[i].region);
    for (size_t i = 0; i < roster->count; i++)
        if (!fixtures_find_probe(fixtures, roster->names[i]))
            report_probe(reporter, roster->names[i], &(struct region){0});
}

static void report_body(const struct reporter *reporter, const char *name,
                        const struct body_pose *pose)
{
    for (int axis = 0; axis < reporter->stage->extent.dimensions; axis++)
        record_number(reporter->record, pose->centre[axis] * reporter->unit, "bodies.%s.%c", name,
                      'x' + axis);
    record_number(reporter->record, pose->angle, "bodies.%s.angle", name);
}

static void report_bodies(const struct reporter *reporter)
{
    const struct stage *stage = reporter->stage;
    const struct roster *roster = &reporter->rosters[ROSTER_BODIES];
    struct body_pose pose;
    if (stage->solver->particles)
        record_group(reporter->record, "bodies");
    for (int body = 0; stage->solver->particles && body < BODY_LIMIT; body++)
        if (stage->bodies[body][0] && stage->solver->particles->pose(stage->state, body, &pose))
            report_body(reporter, stage->bodies[body], &pose);
    for (size_t i = 0; i < roster->count; i++)
        if (stage_find_body(stage, roster->names[i]) < 0)
            report_body(reporter, roster->names[i], &(struct body_pose){0});
}

static uint64_t fingerprint(const struct stage *stage)
{
    uint64_t hash = stage->solver->hash(stage->state);
    hash = hash_words(hash, stage->extent.size, AXIS_COUNT);
    for (int i = 0; i < stage->solver->parameters.count; i++) {
        if (i < stage->solver->first_parameters)
            hash = hash_double(hash, stage->parameters[i]);
        else if (stage->parameters[i] != stage->solver->parameters.items[i].initial)
            hash = hash_double(hash_mix(hash, (uint64_t)i), stage->parameters[i]);
    }
    return hash;
}

static bool report(struct simulation *simulation, const struct roster *rosters,
                   struct record *record, struct error *error)
{
    const struct stage *stage = simulation->stage;
    struct region whole = extent_region(&stage->extent);
    struct simulation_summary summary;
    simulation_summarise(simulation, &summary);
    double metres = summary.status.cell_metres;
    struct reporter reporter = {stage, record, rosters, metres > 0 ? metres : 1,
                                simulation_sampler(simulation)};

    record_clear(record);
    record_number(record, (double)simulation->step, "step");
    record_text(record, stage->solver->name, "solver");
    record_text(record, backend_names[summary.status.backend], "backend");
    record_number(record, summary.threads, "threads");
    report_mass(&reporter, "", &whole);
    record_number(record, simulation->balance.added, "added");
    record_number(record, simulation->balance.removed, "removed");
    if (solver_has_reactions(stage->solver) || simulation->balance.reacted != 0)
        record_number(record, simulation->balance.reacted, "reacted");
    record_number(record, summary.status.awake_chunks, "chunks.active");
    record_number(record, summary.status.total_chunks, "chunks.total");
    report_probes(&reporter);
    if (stage->solver->report)
        stage->solver->report(stage->state, record);
    report_bodies(&reporter);
    game_report(simulation, record);

    char hash[NUMBER_SIZE];
    snprintf(hash, sizeof hash, "%016" PRIx64, fingerprint(stage));
    record_boolean(record, summary.at_rest, "rest");
    record_text(record, hash, "hash");
    record_number(record, simulation->elapsed, "elapsed");
    return buffer_check(&record->strings, error);
}

bool simulation_report(struct simulation *simulation, struct record *record, struct error *error)
{
    static const struct roster none[ROSTER_COUNT];
    return report(simulation, none, record, error);
}

bool simulation_report_columns(struct simulation *simulation, struct record *record,
                               struct error *error)
{
    return report(simulation, simulation->rosters, record, error);
}
