/* A scene: the lines of a script that hold commands, cleaned of the marks that editors leave, each
 * with the place that it came from. */
#ifndef SILT_SCENE_SCENE_H
#define SILT_SCENE_SCENE_H

#include "base/buffer.h"

enum {
    SCENE_LINE_LIMIT = 20000000,
    SCENE_BYTE_LIMIT = 1 << 30,
};

struct scene_line {
    uint32_t text; /* offsets into the scene's `strings` */
    uint32_t origin;
    uint32_t number : 31;       /* in its origin, from 1 */
    bool has_close_comment : 1; /* as in "Level #2", where none may be meant */
};

/* Starts zeroed. */
struct scene {
    struct scene_line *lines;
    size_t count;
    size_t capacity;
    struct buffer strings;
};

void scene_free(struct scene *scene);

/* Appends a text to `text`, turning UTF-16 into UTF-8. A byte-order mark stays, as U+FEFF. */
bool scene_decode(const void *bytes, size_t size, struct buffer *text, struct error *error);

/* Appends the lines of a text in UTF-8 or UTF-16. `origin` names it in errors. */
bool scene_append(struct scene *scene, const char *origin, const void *bytes, size_t size,
                  struct error *error);

const char *scene_text(const struct scene *scene, size_t line);

/* Puts "FILE:LINE" in front of an error. */
void scene_locate(const struct scene *scene, size_t line, struct error *error);

typedef bool line_handler(void *context, const char *line, struct error *error);

/* Hands over the lines of a text until one is refused, and puts its place in front of the error. */
bool scene_each_line(const char *origin, struct reader text, line_handler *take, void *context,
                     struct error *error);

#endif
