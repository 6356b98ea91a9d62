#include "tui/panels/level_result.h"

#include "base/arithmetic.h"
#include "tui/app.h"
#include "tui/panels/widgets.h"
#include "tui/terminal/terminal.h"
#include "tui/theme.h"

#include <stdio.h>

enum {
    TEXT_COLUMNS = 42,
    FRAME_COLUMNS = 4,
    STAR_COLUMNS = 9,
    STAR_ROWS = 4,
    STAR_GAP = 2,
    STARS_COLUMNS = GAME_STAR_LIMIT * (STAR_COLUMNS + STAR_GAP),
};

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
    area.row += line;
    area.rows = 1;
    struct writer writer =
        cell_buffer_writer(&app->cells, area_centre(area, text_columns(text), 1), 0, THEME_PANEL);
    writer_print(&writer, color, "%s", text);
}

static void draw_large_stars(struct app *app, struct area area, int stars)
{
    static const uint32_t halves[2][2] = {{' ', U'▄'}, {U'▀', U'█'}};
    for (int row = 0; row < STAR_ROWS; row++) {
        struct writer writer = cell_buffer_writer(&app->cells, area, row, THEME_PANEL);
        for (int i = 0; i < GAME_STAR_LIMIT; i++, writer.column += STAR_GAP)
            for (int x = 0; x < STAR_COLUMNS; x++)
                writer_put(&writer, i < stars ? THEME_ACCENT : THEME_TRACK,
                           halves[star[2 * row][x] == '#'][star[2 * row + 1][x] == '#']);
    }
}

static bool has_room_for_stars(const struct app *app)
{
    struct glyph_style style = terminal_style(app->terminal);
    return style.unicode && style.depth >= COLOR_DEPTH_256 &&
           app->layout.picture.columns >= STARS_COLUMNS + TEXT_COLUMNS + FRAME_COLUMNS;
}

static void draw_score(struct app *app, struct area area)
{
    const struct game_status *game = &app->frame->game;
    char text[2 * GAME_LABEL_SIZE];
    snprintf(text, sizeof text, "%d of %d stars", game->stars, GAME_STAR_LIMIT);
    draw_centred(app, area, 0, THEME_BRIGHT, text);
    for (int i = 0; i < game->bonus_count; i++) {
        const struct game_bonus *bonus = &game->bonuses[i];
        snprintf(text, sizeof text, "%s: %s", bonus->holds ? "earned" : "missed", bonus->label);
        draw_centred(app, area, 1 + i, bonus->holds ? THEME_GOOD : THEME_DIM, text);
    }
}

static void draw_choices(struct app *app, struct area area, bool won)
{
    const char *first = won ? "next level" : "try again";
    int columns = widget_key_width(app, "apply", first) +
                  widget_key_width(app, "levels", "levels") +
                  (won ? widget_key_width(app, "restart", "retry") : 0);
    struct writer writer = cell_buffer_writer(&app->cells, area_centre(area, columns, area.rows),
                                              area.rows - 1, THEME_PANEL);
    widget_key(app, &writer, "apply", first);
    if (won)
        widget_key(app, &writer, "restart", "retry");
    widget_key(app, &writer, "levels", "levels");
}

/* It keeps to the top rows, so that the player can see what was won or spilt. */
void level_result_draw(struct app *app)
{
    const struct game_status *game = &app->frame->game;
    bool won = game->state == GAME_WON;
    int stars = won && has_room_for_stars(app) ? STARS_COLUMNS : 0;
    int text = won ? TEXT_COLUMNS : max_int(TEXT_COLUMNS, text_columns(game->reason));
    struct area area = app->layout.picture;
    area.rows = (won ? STAR_ROWS : 2) + 2;
    area = area_centre(area, stars + text + FRAME_COLUMNS, area.rows);
    area = cell_buffer_box(&app->cells, area, won ? "You win!" : "Level lost");
    if (stars > 0)
        draw_large_stars(app, area, game->stars);
    area.column += stars;
    area.columns -= stars;
    if (won)
        draw_score(app, area);
    else
        draw_centred(app, area, 0, THEME_BAD, game->reason);
    draw_choices(app, area, won);
}
