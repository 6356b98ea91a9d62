/* A stack of saved stages, for undo or for redo, compressed and of bounded size. */
#ifndef SILT_WORLD_HISTORY_H
#define SILT_WORLD_HISTORY_H

#include "simulation/stage.h"

enum {
    HISTORY_DEPTH = 100,
    HISTORY_BYTES = 256 << 20, /* the oldest go first; the newest stays whatever its size */
};

struct checkpoint {
    uint64_t size; /* before compression */
    struct buffer packed;
};

/* Starts zeroed. */
struct history {
    int count;
    struct checkpoint items[HISTORY_DEPTH]; /* oldest first */
};

void history_clear(struct history *history);
bool history_push(struct history *history, const struct stage *stage, struct error *error);
void history_drop(struct history *history);

/* The newest checkpoint, as stage_save() wrote it. */
bool history_read(const struct history *history, struct buffer *saved, struct error *error);

void history_save(const struct history *history, struct buffer *out);
bool history_load(struct history *history, struct reader *in, struct error *error);

#endif
