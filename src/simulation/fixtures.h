/* The sources, drains and probes of a stage. */
#ifndef SILT_WORLD_FIXTURES_H
#define SILT_WORLD_FIXTURES_H

#include "model/view.h"
#include "simulation/painter.h"

enum { FIXTURE_LIMIT = 4096 };

struct fixture {
    enum marker_kind kind; /* MARKER_SOURCE, MARKER_DRAIN or MARKER_PROBE */
    struct region region;  /* clipped to the world */
    struct brush brush;    /* of a source or a drain */
    char name[NAME_SIZE];  /* of a probe */
};

/* Starts zeroed. */
struct fixtures {
    struct fixture *items;
    size_t count;
    size_t capacity;
};

void fixtures_free(struct fixtures *fixtures);

/* Whether the verb is `source`, `drain` or `probe`; and applying such a command. A probe replaces
 * one of the same name, and a source or drain one of the same kind, box and material. */
bool fixtures_take(enum verb verb);
bool fixtures_add(struct stage *stage, const struct command *command, struct error *error);
bool fixtures_put(struct fixtures *fixtures, const struct fixture *fixture, struct error *error);

/* The probe with this name, or NULL. */
const struct fixture *fixtures_find_probe(const struct fixtures *fixtures, const char *name);

void fixtures_remove(struct fixtures *fixtures, const struct fixture *fixture);
void fixtures_remove_touching(struct fixtures *fixtures, const struct region *region);

/* One step's pouring and draining. */
bool fixtures_act(struct stage *stage, uint64_t dice, struct mass_balance *balance,
                  struct error *error);

/* Whether a source has air to fill, or a drain has matter to take. */
bool fixtures_have_work(const struct stage *stage);

/* Appends the lines that make them. */
void fixtures_describe(const struct stage *stage, struct buffer *out);

#endif
