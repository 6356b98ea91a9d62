#include "world/fixtures.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void fixtures_free(struct fixtures *fixtures)
{
    free(fixtures->items);
    *fixtures = (struct fixtures){0};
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

int fixtures_remove_touching(struct fixtures *fixtures, const struct region *region)
{
    size_t kept = 0;
    int probes = 0;
    for (size_t i = 0; i < fixtures->count; i++) {
        struct region overlap = region_intersect(fixtures->items[i].region, *region);
        if (region_is_empty(&overlap))
            fixtures->items[kept++] = fixtures->items[i];
        else
            probes += fixtures->items[i].kind == MARKER_PROBE;
    }
    fixtures->count = kept;
    return probes;
}
