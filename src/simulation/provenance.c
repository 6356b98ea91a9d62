#include "simulation/provenance.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

void provenance_free(struct provenance *provenance)
{
    for (int i = 0; i < provenance->count; i++)
        buffer_free(&provenance->items[i].builtin_rules);
}

struct solver_use *provenance_of(struct provenance *provenance, const struct solver *solver)
{
    for (int i = 0; i < provenance->count; i++)
        if (text_equal(provenance->items[i].solver->name, solver->name))
            return &provenance->items[i];
    assert(provenance->count < PROVENANCE_SOLVER_LIMIT);
    provenance->items[provenance->count].solver = solver;
    return &provenance->items[provenance->count++];
}

void provenance_note(struct provenance *provenance, const struct solver *solver, bool is_inexact)
{
    struct solver_revision *present = &provenance_of(provenance, solver)->present;
    present->number = (uint64_t)solver->revision;
    present->is_inexact = present->is_inexact || is_inexact;
}

const char *provenance_explain(const struct provenance *provenance, char text[ERROR_TEXT_SIZE])
{
    text[0] = '\0';
    for (int i = 0; i < provenance->count && !text[0]; i++) {
        const struct solver_use *use = &provenance->items[i];
        if (!use->present.number)
            continue;
        if (use->recorded.number && use->recorded.number != use->present.number)
            snprintf(text, ERROR_TEXT_SIZE,
                     "; it was recorded under revision %" PRIu64
                     " of the rules of %s, and this silt has revision %" PRIu64,
                     use->recorded.number, use->solver->name, use->present.number);
        else if (use->recorded.is_inexact || use->present.is_inexact)
            snprintf(text, ERROR_TEXT_SIZE,
                     "; %s on an OpenCL device that rounds otherwise than a processor",
                     use->present.is_inexact ? "this run is" : "it was recorded");
    }
    return text;
}
