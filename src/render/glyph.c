#include "render/glyph.h"

#include "render/color.h"
#include "render/xterm.h"

#include <uchar.h>

enum {
    UPPER_HALF = 0x2580,
    LOWER_EIGHTHS = 0x2580, /* plus the number of eighths, from 1 to 8 */
    LOWER_HALF = 0x2584,
};

/* The characters for each kind of matter, given out in the order of the materials; with Unicode
 * and no colour, `finer` ones come first. No character is there twice. */
static const struct {
    const char32_t *finer, *plain;
} alphabets[] = {
    [KIND_GAS] = {U"°", U"^\"`'!?()|/\\<>"},
    [KIND_LIQUID] = {U"≈≡", U"~=o-sScCuUwvezO369mnq"},
    [KIND_POWDER] = {U"▒░•÷±¤", U":*;%+xa,iltrfjyk{}[]17bdghp"},
    [KIND_FIXED] = {U"█▓╬┼╪╫■", U"#HXMW@B8&$EZNKATYFPRDGQ0LIJV245"},
};

/* For the materials that share one of 8 colours, the quietest first. */
static const char textures[] = " .:'-,~+=\"^*;`/\\!|%xo<>()#&@$?[]{}";

/* From dark to light, for pixels that are PIXEL_SHADED. */
static const char32_t ascii_greys[] = U" .:-=+*#%@";
static const char32_t unicode_greys[] = U" ·░░▒▓▓███";
enum { GREY_COUNT = 10 };

/* What stands for each material where colour cannot. */
struct lettering {
    struct glyph_style style;
    const struct appearance *appearances;
    uint32_t codes[MATERIAL_LIMIT];
    uint8_t hues[MATERIAL_LIMIT];  /* its one of 8 colours */
    uint8_t ranks[MATERIAL_LIMIT]; /* how many before it have that hue */
};

static int count_letters(const char32_t *letters)
{
    int count = 0;
    while (letters[count])
        count++;
    return count;
}

static uint32_t nth_letter(enum material_kind kind, int n, bool fine)
{
    int finer = fine ? count_letters(alphabets[kind].finer) : 0;
    if (n < finer)
        return alphabets[kind].finer[n];
    return alphabets[kind].plain[(n - finer) % max_int(count_letters(alphabets[kind].plain), 1)];
}

static void assign_letters(struct lettering *lettering)
{
    int counts[KIND_FIXED + 1] = {0};
    uint8_t hue_counts[XTERM_WHITE + 1] = {0};
    bool fine = lettering->style.unicode && lettering->style.depth == COLOR_DEPTH_NONE;
    for (int material = MATERIAL_AIR + 1; material < MATERIAL_LIMIT; material++) {
        const struct appearance *appearance = &lettering->appearances[material];
        uint32_t hue = xterm_nearest_of_8(appearance->color);
        lettering->codes[material] = nth_letter(appearance->kind, counts[appearance->kind]++, fine);
        lettering->hues[material] = (uint8_t)hue;
        lettering->ranks[material] = hue_counts[hue]++;
    }
}

/* How many eighths of a cell, from the bottom, one liquid fills; 0 if the cell shows more. */
static int surface_eighths(struct pixel top, struct pixel bottom)
{
    if (bottom.fill < PIXEL_FULL && top.material == MATERIAL_AIR)
        return bottom.fill;
    if (top.fill < PIXEL_FULL && bottom.fill == PIXEL_FULL && bottom.material == top.material)
        return PIXEL_FULL + top.fill;
    return 0;
}

/* A cell has no third colour for the air over a film on a floor, so the film is drawn darker. */
static uint32_t dominant_color(struct pixel pixel)
{
    if (pixel.fill == PIXEL_FULL)
        return pixel.color;
    return color_shade(pixel.color, -0.12F * (float)(PIXEL_FULL - pixel.fill));
}

static struct glyph block_glyph(struct pixel top, struct pixel bottom)
{
    int eighths = surface_eighths(top, bottom);
    if (eighths > 0)
        return (struct glyph){LOWER_EIGHTHS + (uint32_t)eighths, bottom.color, top.above};
    uint32_t upper = dominant_color(top);
    uint32_t lower = dominant_color(bottom);
    return (struct glyph){upper == lower ? ' ' : LOWER_HALF, lower, upper};
}

static float importance(const struct lettering *lettering, struct pixel pixel)
{
    if (pixel.material == MATERIAL_AIR)
        return -1;
    if (pixel.material == PIXEL_SHADED)
        return color_luma(pixel.color);
    return lettering->appearances[pixel.material].kind == KIND_FIXED ? 3 : 2;
}

/* Which of a cell's two pixels speaks for it: the wall, or else the matter, or else the lighter. */
static struct pixel speaker(const struct lettering *lettering, struct pixel top,
                            struct pixel bottom)
{
    return importance(lettering, top) > importance(lettering, bottom) ? top : bottom;
}

/* By luma alone, even the brightest blue would be faint. */
static uint32_t grey_letter(const struct lettering *lettering, uint32_t color)
{
    const float blank = 0.17F;
    float brightness = (color_luma(color) + color_peak(color)) / 2;
    int grey =
        brightness < blank ? 0 : 1 + (int)((brightness - blank) / (1 - blank) * (GREY_COUNT - 1));
    return (lettering->style.unicode ? unicode_greys : ascii_greys)[min_int(grey, GREY_COUNT - 1)];
}

/* The shape of matter that fills only part of a cell, or 0 if its letter must do. */
static uint32_t edge_letter(const struct lettering *lettering, struct pixel top,
                            struct pixel bottom)
{
    bool unicode = lettering->style.unicode;
    int eighths = surface_eighths(top, bottom);
    if (eighths > 0 && eighths < PIXEL_FULL) /* a taller block would look like a wall */
        return unicode ? LOWER_EIGHTHS + (uint32_t)eighths : '_';
    if (top.material == MATERIAL_AIR && bottom.material == MATERIAL_WALL && unicode)
        return LOWER_HALF;
    if (top.material == MATERIAL_WALL && bottom.material == MATERIAL_AIR && unicode)
        return UPPER_HALF;
    return 0;
}

/* With 256 colours but no blocks, the letter stands on a darker shade of its own colour. */
static struct glyph letter_glyph(const struct lettering *lettering, struct pixel top,
                                 struct pixel bottom)
{
    struct pixel pixel = speaker(lettering, top, bottom);
    bool rich = lettering->style.depth >= COLOR_DEPTH_256;
    uint32_t ground = rich ? lettering->appearances[MATERIAL_AIR].color : COLOR_BLACK;
    if (pixel.material == MATERIAL_AIR)
        return (struct glyph){' ', rich ? pixel.color : ground, rich ? pixel.color : ground};
    bool whole = top.material != MATERIAL_AIR && bottom.material != MATERIAL_AIR;
    if (rich && (whole || pixel.material == MATERIAL_WALL))
        ground = color_shade(pixel.color, -0.3F);
    uint32_t ink = rich ? color_shade(pixel.color, 0.2F) : pixel.color;
    if (pixel.material == PIXEL_SHADED)
        return (struct glyph){grey_letter(lettering, pixel.color), ink, ground};
    uint32_t code = edge_letter(lettering, top, bottom);
    return (struct glyph){code ? code : lettering->codes[pixel.material],
                          rich ? ink : lettering->appearances[pixel.material].color, ground};
}

/* Shades of a material could fall on different ones of 8 colours, so it keeps only its own. Air is
 * black, unless it is aflame. False for what blocks of colour cannot show. */
static bool make_plain(const struct lettering *lettering, struct pixel *pixel)
{
    const float aflame = 0.7F;
    pixel->above = COLOR_BLACK;
    if (pixel->material == MATERIAL_AIR) {
        pixel->color = color_peak(pixel->color) > aflame ? pixel->color : COLOR_BLACK;
        return true;
    }
    if (pixel->material == PIXEL_SHADED || lettering->hues[pixel->material] == XTERM_BLACK)
        return false;
    pixel->color = lettering->appearances[pixel->material].color;
    return lettering->appearances[pixel->material].kind != KIND_GAS ||
           lettering->ranks[pixel->material] == 0;
}

/* Edges are blocks. Within a material that shares its hue, a black character is its texture. */
static struct glyph eight_color_glyph(const struct lettering *lettering, struct pixel top,
                                      struct pixel bottom)
{
    struct pixel upper = top;
    struct pixel lower = bottom;
    if (!make_plain(lettering, &upper) || !make_plain(lettering, &lower))
        return letter_glyph(lettering, top, bottom);
    bool whole = top.material != MATERIAL_AIR && top.fill == PIXEL_FULL &&
                 lettering->hues[top.material] == lettering->hues[bottom.material];
    if (!whole)
        return lettering->style.unicode ? block_glyph(upper, lower)
                                        : letter_glyph(lettering, top, bottom);
    int material = speaker(lettering, top, bottom).material;
    uint32_t texture = (uint32_t)textures[lettering->ranks[material] % (sizeof textures - 1)];
    return (struct glyph){lettering->style.unicode ? texture : lettering->codes[material],
                          COLOR_BLACK, lettering->appearances[material].color};
}

void glyphs_from_canvas(const struct canvas *canvas, const struct appearance *appearances,
                        struct glyph_style style, struct glyph *glyphs)
{
    struct lettering lettering = {style, appearances};
    bool blocks = style.unicode && style.depth >= COLOR_DEPTH_256;
    if (!blocks)
        assign_letters(&lettering);
    struct pixel air = pixel_solid(appearances[MATERIAL_AIR].color, MATERIAL_AIR);
    for (int y = 0; y < canvas->height; y += 2) {
        for (int x = 0; x < canvas->width; x++) {
            struct pixel top = *canvas_at(canvas, x, y);
            struct pixel bottom = y + 1 < canvas->height ? *canvas_at(canvas, x, y + 1) : air;
            if (blocks)
                *glyphs++ = block_glyph(top, bottom);
            else if (style.depth == COLOR_DEPTH_8)
                *glyphs++ = eight_color_glyph(&lettering, top, bottom);
            else
                *glyphs++ = letter_glyph(&lettering, top, bottom);
        }
    }
}
