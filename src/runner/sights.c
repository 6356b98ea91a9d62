#include "runner/sights.h"

#include "base/clock.h"

#include <math.h>

#define USUAL_FRAME_RATE 60.0

/* A sight may come this much early, or a tick that wakes a moment too soon would skip a frame. */
#define FRAME_SLACK 0.004

/* Statistics read the whole world. In a large one they come more seldom, to keep to this share of
 * the time. */
#define RECORD_SECONDS 0.25
#define RECORD_SHARE 0.1

void sights_init(struct sights *sights)
{
    mailbox_init(&sights->mailbox, sights->slots, sizeof *sights->slots);
    sights_note_change(sights, true);
}

void sights_free(struct sights *sights)
{
    for (int slot = 0; slot < MAILBOX_SLOTS; slot++) {
        view_free(&sights->slots[slot].view);
        view_free(&sights->slots[slot].overview);
        record_free(&sights->slots[slot].record);
    }
    record_free(&sights->record);
}

void sights_note_change(struct sights *sights, bool by_user)
{
    sights->is_stale = sights->record_is_stale = true;
    if (by_user)
        sights->sight_time = fmin(sights->sight_time, clock_now() + 1 / USUAL_FRAME_RATE);
}

double sights_deadline(const struct sights *sights)
{
    if (sights->is_stale)
        return sights->sight_time;
    return sights->wish.statistics && sights->record_is_stale ? sights->record_time : INFINITY;
}

static bool renew_record(struct sights *sights, struct world *world, struct error *error)
{
    double start = clock_now();
    if (!sights->record_is_stale || start < sights->record_time)
        return true;
    bool done = world_report(world, &sights->record, error);
    sights->record_is_stale = false;
    sights->record_time = start + fmax(RECORD_SECONDS, (clock_now() - start) / RECORD_SHARE);
    return done;
}

static void describe(struct sight *sight, struct world *world, uint64_t opening,
                     const int inspect[3])
{
    uint64_t rule_revision = sight->summary.rule_revision;
    world_summarise(world, &sight->summary);
    world_game_status(world, &sight->game);
    if (sight->opening != opening || sight->summary.rule_revision != rule_revision)
        sight->materials = *world_materials(world);
    sight->opening = opening;
    for (int body = 0; body < BODY_LIMIT; body++)
        text_copy(sight->bodies[body], NAME_SIZE, world_body_name(world, body));

    struct region whole = extent_region(&sight->summary.extent);
    sight->inspected = (struct cell){0};
    if (region_contains(&whole, inspect[0], inspect[1], inspect[2]))
        world_read(world, (struct span){inspect[0], inspect[1], inspect[2], 1}, &sight->inspected);
}

bool sights_draft(struct sights *sights, struct world *world, uint64_t opening, struct error *error)
{
    const struct wish *wish = &sights->wish;
    struct sight *sight = mailbox_draft(&sights->mailbox);
    double start = clock_now();
    describe(sight, world, opening, wish->inspect);
    sight->overview.request.stride = 0;
    bool done =
        world_view(world, &wish->view, &sight->view, error) &&
        (!wish->overview.stride || world_view(world, &wish->overview, &sight->overview, error));

    /* However costly a view is, the physics keeps half of the time. */
    double interval = 1 / (wish->frame_rate > 0 ? wish->frame_rate : USUAL_FRAME_RATE);
    sights->sight_time = start + fmax(interval - FRAME_SLACK, 2 * (clock_now() - start));
    sights->is_stale = false;

    record_clear(&sight->record);
    if (wish->statistics) {
        done = renew_record(sights, world, error) && done;
        record_copy(&sight->record, &sights->record);
    }
    return done;
}
