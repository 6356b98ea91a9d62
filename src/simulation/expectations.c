#include "simulation/expectations.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

void expectations_free(struct expectations *expectations)
{
    free(expectations->items);
}

bool expectations_add(struct expectations *expectations, struct expectation added,
                      struct error *error)
{
    if (!memory_grow(&expectations->items, &expectations->capacity, expectations->count + 1,
                     sizeof added, error))
        return false;
    size_t place = expectations->count++;
    for (; place > expectations->next && expectations->items[place - 1].step > added.step; place--)
        expectations->items[place] = expectations->items[place - 1];
    expectations->items[place] = added;
    return true;
}

void expectations_drop(struct expectations *expectations)
{
    expectations->next = expectations->count = 0;
}

void expectations_check(struct expectations *expectations, const struct world *world,
                        struct provenance *provenance)
{
    const struct solver_instance *instance = &world->instance;
    while (!expectations->has_failed && expectations->next < expectations->count &&
           expectations->items[expectations->next].step <= world->step) {
        uint64_t expected = expectations->items[expectations->next++].hash;
        uint64_t hash = instance_hash(instance);
        if (hash == expected)
            continue;
        char reason[ERROR_TEXT_SIZE];
        provenance_note(provenance, instance->declared->solver,
                        instance_status(instance).is_inexact);
        notifier_warn(&world->exec.notifier,
                      "step %" PRIu64 " has the hash %016" PRIx64 ", not the expected %016" PRIx64
                      "%s",
                      world->step, hash, expected, provenance_explain(provenance, reason));
        expectations->has_failed = true;
    }
}
