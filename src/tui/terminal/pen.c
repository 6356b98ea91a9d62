#include "tui/terminal/pen.h"

#include <string.h>

static bool is_stale(const struct pen *pen, int layer)
{
    return memcmp(&pen->wanted[layer], &pen->held[layer], sizeof(struct ink)) != 0;
}

/* Brings the terminal's colours up to date from `first_layer` on, in one sequence. */
static void dip(struct pen *pen, int first_layer, struct buffer *output)
{
    char sequence[sizeof "\033[" + LAYER_COUNT * sizeof(struct ink)] = "\033[";
    char *const parameters = sequence + strlen(sequence);
    char *end = parameters;
    for (int layer = first_layer; layer < LAYER_COUNT; layer++) {
        if (is_stale(pen, layer)) {
            pen->held[layer] = pen->wanted[layer];
            end = stpcpy(end, pen->held[layer].text);
            *end++ = ';';
        }
    }
    if (end > parameters) {
        end[-1] = 'm';
        buffer_put(output, sequence, (size_t)(end - sequence));
    }
}

/* Takes note of a sequence that only sets a colour. */
static bool absorb(struct pen *pen, const char *parameters, size_t length)
{
    if (strncmp(parameters, "39;49m", length + 1) == 0) {
        pen->wanted[LAYER_FOREGROUND] = (struct ink){"39"};
        pen->wanted[LAYER_BACKGROUND] = (struct ink){"49"};
        return true;
    }
    bool one_color = length == 2 || (length > 2 && parameters[1] == '8');
    if (!one_color || length >= sizeof(struct ink) || (*parameters != '3' && *parameters != '4'))
        return false;
    struct ink *ink = &pen->wanted[*parameters == '3' ? LAYER_FOREGROUND : LAYER_BACKGROUND];
    *ink = (struct ink){0};
    memcpy(ink->text, parameters, length);
    return true;
}

static size_t filter_sequence(struct pen *pen, const char *text, struct buffer *output)
{
    const char *parameters = text + 2;
    const char *final = parameters;
    while (*final >= ' ' && *final < '@')
        final++;
    size_t length = (size_t)(final - text) + (*final != '\0');
    if (*final == 'm' && absorb(pen, parameters, (size_t)(final - parameters)))
        return length;
    bool moves_cursor = *final >= 'A' && *final <= 'H';
    if (!moves_cursor)
        dip(pen, LAYER_FOREGROUND, output);
    if (*final == 'm')
        *pen = (struct pen){0};
    buffer_put(output, text, length);
    return length;
}

static size_t filter_characters(struct pen *pen, const char *text, struct buffer *output)
{
    size_t length = 1 + strcspn(text + 1, "\033");
    bool blank = strspn(text, " \r\n") >= length;
    dip(pen, blank ? LAYER_BACKGROUND : LAYER_FOREGROUND, output);
    buffer_put(output, text, length);
    return length;
}

void pen_filter(struct pen *pen, const char *text, struct buffer *output)
{
    while (*text) {
        bool sequence = text[0] == '\033' && text[1] == '[';
        text +=
            sequence ? filter_sequence(pen, text, output) : filter_characters(pen, text, output);
    }
}
