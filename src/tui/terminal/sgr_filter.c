#include "tui/terminal/sgr_filter.h"

#include <string.h>

static bool is_stale(const struct sgr_filter *filter, int layer)
{
    return memcmp(&filter->wanted[layer], &filter->held[layer], sizeof(struct sgr_color)) != 0;
}

/* Brings the terminal's colours up to date from `first_layer` on, in one sequence. */
static void write_colors(struct sgr_filter *filter, int first_layer, struct buffer *output)
{
    char sequence[sizeof "\033[" + LAYER_COUNT * sizeof(struct sgr_color)] = "\033[";
    char *const parameters = sequence + strlen(sequence);
    char *end = parameters;
    for (int layer = first_layer; layer < LAYER_COUNT; layer++) {
        if (is_stale(filter, layer)) {
            filter->held[layer] = filter->wanted[layer];
            end = stpcpy(end, filter->held[layer].text);
            *end++ = ';';
        }
    }
    if (end > parameters) {
        end[-1] = 'm';
        buffer_put(output, sequence, (size_t)(end - sequence));
    }
}

/* Takes note of a sequence that only sets a colour. */
static bool defer_color(struct sgr_filter *filter, const char *parameters, size_t length)
{
    if (strncmp(parameters, "39;49m", length + 1) == 0) {
        filter->wanted[LAYER_FOREGROUND] = (struct sgr_color){"39"};
        filter->wanted[LAYER_BACKGROUND] = (struct sgr_color){"49"};
        return true;
    }
    bool one_color = length == 2 || (length > 2 && parameters[1] == '8');
    if (!one_color || length >= sizeof(struct sgr_color) ||
        (*parameters != '3' && *parameters != '4'))
        return false;
    struct sgr_color *color =
        &filter->wanted[*parameters == '3' ? LAYER_FOREGROUND : LAYER_BACKGROUND];
    *color = (struct sgr_color){0};
    memcpy(color->text, parameters, length);
    return true;
}

static size_t filter_sequence(struct sgr_filter *filter, const char *text, struct buffer *output)
{
    const char *parameters = text + 2;
    const char *final = parameters;
    while (*final >= ' ' && *final < '@')
        final++;
    size_t length = (size_t)(final - text) + (*final != '\0');
    if (*final == 'm' && defer_color(filter, parameters, (size_t)(final - parameters)))
        return length;
    bool moves_cursor = *final >= 'A' && *final <= 'H';
    if (!moves_cursor)
        write_colors(filter, LAYER_FOREGROUND, output);
    if (*final == 'm')
        *filter = (struct sgr_filter){0};
    buffer_put(output, text, length);
    return length;
}

static size_t filter_characters(struct sgr_filter *filter, const char *text, struct buffer *output)
{
    size_t length = 1 + strcspn(text + 1, "\033");
    bool blank = strspn(text, " \r\n") >= length;
    write_colors(filter, blank ? LAYER_BACKGROUND : LAYER_FOREGROUND, output);
    buffer_put(output, text, length);
    return length;
}

void sgr_filter_write(struct sgr_filter *filter, const char *text, struct buffer *output)
{
    while (*text) {
        bool sequence = text[0] == '\033' && text[1] == '[';
        text += sequence ? filter_sequence(filter, text, output)
                         : filter_characters(filter, text, output);
    }
}
