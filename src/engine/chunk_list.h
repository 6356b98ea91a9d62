/* A doubly linked list of chunk numbers, kept in rising order. Removal is O(1). Insertion links
 * after the nearest lower member, which a two-level bitmap finds without walking the list. */
#ifndef SILT_ENGINE_CHUNK_LIST_H
#define SILT_ENGINE_CHUNK_LIST_H

#include "base/error.h"

#include <stdint.h>

enum { CHUNK_NONE = -1 };

struct chunk_links {
    int previous;
    int next;
};

/* Callers read `first`, `count` and `links[chunk].next`, and write nothing. */
struct chunk_list {
    int first;
    int count;
    int capacity;
    struct chunk_links *links;
    uint64_t *members; /* a bit for each chunk */
    uint64_t *summary; /* a bit for each word of `members` that is not zero */
};

bool chunk_list_init(struct chunk_list *list, int capacity, struct error *error);
void chunk_list_free(struct chunk_list *list);

/* Both do nothing if there is nothing to do. A removed chunk keeps its `next`. */
void chunk_list_insert(struct chunk_list *list, int chunk);
void chunk_list_remove(struct chunk_list *list, int chunk);

static inline bool chunk_list_has(const struct chunk_list *list, int chunk)
{
    return (list->members[chunk / 64] >> (chunk % 64)) & 1;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `chunk` is declared here. */
#define CHUNK_LIST_EACH(chunk, list)                                                               \
    for (int chunk = (list)->first; (chunk) != CHUNK_NONE; (chunk) = (list)->links[chunk].next)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
