/* The list that every chooser is made of: entries under headings, flowing down columns and on to
 * further pages, with a search line and a line about the entry in hand. */
#ifndef SILT_TUI_PANELS_MENU_H
#define SILT_TUI_PANELS_MENU_H

#include "base/text.h"
#include "tui/cell_buffer.h"
#include "tui/terminal/event.h"

enum { ENTRY_TEXT_SIZE = 200 };

struct entry {
    char heading[NAME_SIZE]; /* shown above the first of a run of entries that share it */
    char mark[NAME_SIZE];    /* a key or a score, before the label */
    bool has_swatch;         /* of the material `id`, in place of the mark */
    char label[NAME_SIZE];
    char detail[ENTRY_TEXT_SIZE]; /* after the label */
    char about[ENTRY_TEXT_SIZE];  /* at the foot */
    int id;
    char *path; /* owned by the menu; may be NULL */
    int place;  /* set by the menu: counts down the columns, or is -1 if the search hides it */
};

struct menu_kind {
    const char *title;
    const char *keys; /* a reminder, on the lower border */
    void (*fill)(struct app *app);
    void (*choose)(struct app *app, const struct entry *entry);          /* the menu has closed */
    void (*adjust)(struct app *app, const struct entry *entry, int way); /* left and right keys */
    bool searchable; /* otherwise a key that the menu has no use for closes it and acts */
    bool live;       /* filled anew for each picture, and kept to the top, clear of the matter */
    const struct menu_kind *const *tabs; /* its siblings, ending with NULL; or NULL */
};

/* Starts zeroed, and closed. */
struct menu {
    const struct menu_kind *kind; /* NULL while it is closed */
    struct entry *entries;
    size_t count, capacity;
    int selected; /* -1 if the search matches nothing */
    char search[NAME_SIZE];
    int rows, page_size; /* as last laid out */
    struct area area;
    struct entry spare; /* stands in when memory runs out */
};

void menu_open(struct app *app, const struct menu_kind *kind);
void menu_free(struct menu *menu);

/* For `fill`: a new entry, to be completed by the caller. */
struct entry *menu_add(struct app *app, const char *heading, const char *label, int id);

/* For `fill`: the menu opens on the entry that was added last. */
void menu_start_here(struct menu *menu);

/* Keeps a live menu up with the picture. */
void menu_follow(struct app *app);

/* False if the key is left for the key table. */
bool menu_key(struct app *app, const struct event *event);
void menu_mouse(struct app *app, const struct mouse *mouse);

/* From menu_draw.c. Lays the menu out for the screen's size; drawing does so too. */
void menu_lay_out(struct app *app);
void menu_draw(struct app *app);

/* Handlers, for the buttons that menu_draw() makes. */
void menu_choose(struct app *app, int index);
void menu_turn_page(struct app *app, int step);
void menu_open_tab(struct app *app, int tab);
void menu_lower(struct app *app, int index);
void menu_raise(struct app *app, int index);

#endif
