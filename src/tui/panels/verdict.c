#include "tui/panels/verdict.h"

#include "tui/app.h"
#include "tui/panels/widgets.h"
#include "tui/terminal/terminal.h"
#include "tui/theme.h"

#include <stdio.h>

enum { CARD_COLUMNS = 52, STAR_COLUMNS = 9, STAR_ROWS = 4, STAR_GAP = 2 };

/* The rows that the card needs for stars in pixels. */
enum { LARGE_CARD_ROWS = 14 };

static const char star[2 * STAR_ROWS][STAR_COLUMNS + 1] = {
    "    #    ", //
    "   ###   ", //
    "#########", //
    " ####### ", //
    "  #####  ", //
    "  #####  ", //
    " ### ### ", //
    " #     # ", //
};

static void draw_centred(struct app *app, struct area area, int line, uint32_t color,
                         const char *text)
{
    if (line < area.rows - 1)
        slate_wrap(&app->slate, (struct area){area.column, area.row + line, area.columns, 1}, color,
                   THEME_PANEL, text);
}

static void draw_large_stars(struct app *app, struct area area, int stars)
{
    static const uint32_t halves[2][2] = {{' ', U'▄'}, {U'▀', U'█'}};
    area = area_centre(area, GAME_STAR_LIMIT * (STAR_COLUMNS + STAR_GAP) - STAR_GAP, area.rows);
    for (int row = 0; row < STAR_ROWS; row++) {
        struct writer writer = slate_writer(&app->slate, area, 1 + row, THEME_PANEL);
        for (int i = 0; i < GAME_STAR_LIMIT; i++, writer.column += STAR_GAP)
            for (int x = 0; x < STAR_COLUMNS; x++)
                writer_put(&writer, i < stars ? THEME_ACCENT : THEME_TRACK,
                           halves[star[2 * row][x] == '#'][star[2 * row + 1][x] == '#']);
    }
}

static bool has_large_stars(const struct app *app)
{
    struct glyph_style style = terminal_style(app->terminal);
    return style.unicode && style.depth >= COLOR_DEPTH_256 &&
           app->layout.picture.rows >= LARGE_CARD_ROWS;
}

static void draw_win(struct app *app, struct area area)
{
    const struct game_status *game = &app->picture->game;
    int line = 2;
    if (has_large_stars(app)) {
        draw_large_stars(app, area, game->stars);
        line += STAR_ROWS - 1;
    } else {
        draw_centred(app, area, 1, THEME_ACCENT, widget_stars(app, game->stars));
    }
    char text[2 * GAME_LABEL_SIZE];
    snprintf(text, sizeof text, "%d of %d stars", game->stars, GAME_STAR_LIMIT);
    draw_centred(app, area, line++, THEME_BRIGHT, text);
    for (int i = 0; i < game->bonus_count; i++) {
        const struct game_bonus *bonus = &game->bonuses[i];
        snprintf(text, sizeof text, "%s: %s", bonus->holds ? "earned" : "missed", bonus->label);
        draw_centred(app, area, line++, bonus->holds ? THEME_GOOD : THEME_DIM, text);
    }
}

static void draw_choices(struct app *app, struct area area, bool won)
{
    const char *first = won ? "next level" : "try again";
    int columns = widget_key_width(app, "apply", first) +
                  widget_key_width(app, "levels", "levels") +
                  (won ? widget_key_width(app, "restart", "retry") : 0);
    struct writer writer = slate_writer(&app->slate, area_centre(area, columns, area.rows),
                                        area.rows - 1, THEME_PANEL);
    widget_key(app, &writer, "apply", first);
    if (won)
        widget_key(app, &writer, "restart", "retry");
    widget_key(app, &writer, "levels", "levels");
}

void verdict_draw(struct app *app)
{
    const struct game_status *game = &app->picture->game;
    bool won = game->state == GAME_WON;
    int rows = 6; /* the border, the choices, and one line with a blank on each side */
    if (won)
        rows += (has_large_stars(app) ? STAR_ROWS : 1) + game->bonus_count;

    /* It stands high, since what was won or spilt lies low. */
    struct area area = area_centre(app->layout.picture, CARD_COLUMNS, rows);
    area.row = (area.row + app->layout.picture.row) / 2;
    area = slate_panel(&app->slate, area, won ? "You win!" : "Level lost");
    if (won)
        draw_win(app, area);
    else
        draw_centred(app, area, 1, THEME_BAD, game->reason);
    draw_choices(app, area, won);
}
