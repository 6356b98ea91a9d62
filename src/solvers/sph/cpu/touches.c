#include "solvers/sph/cpu/touches.h"

#include "base/memory.h"

#define EACH_TOUCH(touch, touches, index)                                                          \
    for (const struct sph_touch *(touch) = (touches)->items + (touches)->firsts[index];            \
         (touch) < (touches)->items + (touches)->firsts[(index) + 1]; (touch)++)

struct finder {
    struct sph_touches *touches;
    const struct sph_body *body;
    struct error *error;
    bool failed;
};

static void find_in_range(void *context, struct sph_range range)
{
    struct finder *finder = context;
    struct sph_touches *touches = finder->touches;
    const struct sph_work *work = touches->work;
    size_t most = touches->count + (size_t)(range.end - range.first);
    if (most > touches->capacity && !memory_grow(&touches->items, &touches->capacity, most,
                                                 sizeof *touches->items, finder->error)) {
        finder->failed = true;
        return;
    }
    for (int at = range.first; at < range.end; at++) {
        struct arrow here = arrow_load(work->fields.position, at, touches->dimensions);
        struct sph_touch touch = {at, .arm = sph_offset(&work->rules, here, finder->body->centre)};
        if (sph_touch_find(&touch, finder->body, touches->rigid->parts, touches->dimensions)) {
            sph_touch_add(touch, finder->body, &work->fields, touches->dimensions);
            touches->items[touches->count++] = touch;
        }
    }
}

bool sph_touches_find(struct sph_touches *touches, struct sph_rigid *rigid,
                      const struct sph_work *work, struct error *error)
{
    touches->rigid = rigid;
    touches->work = work;
    touches->dimensions = work->grid->extent.dimensions;
    touches->count = 0;
    struct finder finder = {.touches = touches, .error = error};
    if (!memory_grow(&touches->items, &touches->capacity, 1, sizeof *touches->items, error))
        return false;
    for (int index = 0; index < rigid->body_count; index++) {
        finder.body = &rigid->bodies[index];
        sph_grid_visit(work->grid, sph_body_region(finder.body, SPH_BODY_REACH),
                       (unsigned)work->rules.wraps, find_in_range, &finder);
        touches->firsts[index + 1] = touches->count;
    }
    return !finder.failed;
}

void sph_touches_begin(struct sph_touches *touches)
{
    for (int index = 0; index < touches->rigid->body_count; index++)
        sph_body_begin(&touches->rigid->bodies[index]);
}

void sph_touches_set_rates(const struct sph_touches *touches)
{
    float *rates = touches->work->fields.solid_rate;
    for (size_t i = 0; i < touches->count; i++)
        rates[touches->items[i].particle] = 0;
    for (int index = 0; index < touches->rigid->body_count; index++)
        EACH_TOUCH (touch, touches, index)
            rates[touch->particle] += sph_touch_rate(*touch, &touches->rigid->bodies[index]);
}

static void solve_contacts(struct sph_rigid *rigid)
{
    sph_contacts_solve(rigid->contacts, rigid->contact_count, rigid->bodies, SPH_CONTACT_SWEEPS);
}

void sph_touches_press(struct sph_touches *touches)
{
    for (int index = 0; index < touches->rigid->body_count; index++) {
        struct sph_load load = {0};
        EACH_TOUCH (touch, touches, index)
            load = sph_load_add(load, sph_pressure_load(*touch, &touches->work->fields));
        sph_body_take(&touches->rigid->bodies[index], load);
    }
    solve_contacts(touches->rigid);
}

void sph_touches_drag(struct sph_touches *touches)
{
    const struct sph_work *work = touches->work;
    struct sph_vectors grips = work->fields.grip_velocity;
    int dimensions = touches->dimensions;
    for (int index = 0; index < touches->rigid->body_count; index++) {
        struct sph_body *body = &touches->rigid->bodies[index];
        struct sph_load load = {0};
        EACH_TOUCH (touch, touches, index) {
            load = sph_load_add(load, sph_viscous_load(*touch, body, &work->rules, &work->fields,
                                                       work->from, dimensions));
            arrow_store(grips, touch->particle, arrow_zero(), dimensions);
        }
        sph_body_take(body, load);
    }
    solve_contacts(touches->rigid);
    for (int index = 0; index < touches->rigid->body_count; index++) {
        EACH_TOUCH (touch, touches, index) {
            struct arrow grip = sph_touch_grip(*touch, &touches->rigid->bodies[index]);
            arrow_store(grips, touch->particle,
                        arrow_add(arrow_load(grips, touch->particle, dimensions), grip),
                        dimensions);
        }
    }
}

void sph_touches_guard(const struct sph_touches *touches)
{
    const struct sph_work *work = touches->work;
    for (int index = 0; index < touches->rigid->body_count; index++)
        EACH_TOUCH (touch, touches, index)
            sph_touch_guard(*touch, &touches->rigid->bodies[index], touches->rigid->parts,
                            &work->rules, &work->fields, touches->dimensions);
}

int sph_touches_crush(const struct sph_touches *touches)
{
    const struct sph_work *work = touches->work;
    struct sph_vectors after = sph_particles_vectors(work->particles, SPH_X);
    int dimensions = touches->dimensions;
    int crushed = 0;
    for (int index = 0; index < touches->rigid->body_count; index++) {
        EACH_TOUCH (touch, touches, index) {
            int at = touch->particle;
            struct arrow moved = sph_offset(&work->rules, arrow_load(after, at, dimensions),
                                            arrow_load(work->fields.position, at, dimensions));
            if (work->particles->material[at] != MATERIAL_AIR &&
                sph_touch_is_crushed(*touch, &touches->rigid->bodies[index], touches->rigid->parts,
                                     &work->rules, moved, dimensions)) {
                work->particles->material[at] = MATERIAL_AIR;
                crushed++;
            }
        }
    }
    return crushed;
}
