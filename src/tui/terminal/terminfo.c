/* The compiled format is that of term(5), with 32-bit numbers. */
#include "tui/terminal/terminfo.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "render/xterm.h"

#include <stdlib.h>
#include <string.h>

#include <term.h>

enum { MAGIC = 01036, ABSENT = -1 };

/* Semicolons, since mosh and older terminals ignore a colour written with colons. */
#define SET_COLOR(layer)                                                                           \
    "\033[" layer "%?%p1%{8}%<%t%p1%d%e%p1%{256}%<%t8;5;%p1%d%e"                                   \
    "8;2;%p1%{65536}%/%{255}%&%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d%;m"

/* The screen is resized before it is used, but ncurses sizes its output buffer by this size. */
static const struct {
    const char *name;
    int value;
} numbers[] = {{"colors", 2 * XTERM_DIRECT}, {"pairs", 1 << 22}, {"cols", 200}, {"lines", 50}};

static const struct {
    const char *name, *text;
} strings[] = {
    {"clear", "\033[H\033[2J"},
    {"cr", "\r"},
    {"cub", "\033[%p1%dD"},
    {"cud", "\033[%p1%dB"},
    {"cud1", "\n"},
    {"cuf", "\033[%p1%dC"},
    {"cup", "\033[%i%p1%d;%p2%dH"},
    {"op", "\033[39;49m"},
    {"rev", "\033[7m"},
    {"setab", SET_COLOR("4")},
    {"setaf", SET_COLOR("3")},
    {"sgr0", "\033[m"},
};

static void put_short(struct buffer *buffer, int value)
{
    buffer_put_u8(buffer, (uint8_t)value);
    buffer_put_u8(buffer, (uint8_t)((unsigned)value >> 8));
}

static void put_shorts(struct buffer *buffer, const int *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_short(buffer, values[i]);
}

static void align(struct buffer *buffer)
{
    if (buffer->size % 2)
        buffer_put_u8(buffer, 0);
}

static int count_names(const char *const *names)
{
    int count = 0;
    while (names[count])
        count++;
    return count;
}

static int number_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (strcmp(numbers[i].name, name) == 0)
            return numbers[i].value;
    return ABSENT;
}

/* Adds the string to the table, if there is one of that name, and gives its offset. */
static int add_string_named(struct buffer *table, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        if (strcmp(strings[i].name, name) == 0) {
            int offset = (int)table->size;
            buffer_put(table, strings[i].text, strlen(strings[i].text) + 1);
            return offset;
        }
    }
    return ABSENT;
}

static void put_standard_part(struct buffer *compiled)
{
    struct buffer offsets = {0};
    struct buffer table = {0};
    for (int i = 0; strnames[i]; i++)
        put_short(&offsets, add_string_named(&table, strnames[i]));

    const int header[] = {MAGIC,
                          sizeof TERMINFO_NAME,
                          count_names(boolnames),
                          count_names(numnames),
                          count_names(strnames),
                          (int)table.size};
    put_shorts(compiled, header, COUNT_OF(header));
    buffer_put(compiled, TERMINFO_NAME, sizeof TERMINFO_NAME);
    /* The one flag says that the cursor can move without the colours being reset. */
    for (int i = 0; boolnames[i]; i++)
        buffer_put_u8(compiled, strcmp(boolnames[i], "msgr") == 0);
    align(compiled);
    for (int i = 0; numnames[i]; i++)
        buffer_put_u32(compiled, (uint32_t)number_named(numnames[i]));
    buffer_put(compiled, offsets.data, offsets.size);
    buffer_put(compiled, table.data, table.size);
    compiled->failed |= offsets.failed || table.failed;
    buffer_free(&offsets);
    buffer_free(&table);
}

/* The one flag RGB, without which ncurses would keep a table of all the colours. */
static void put_extended_part(struct buffer *compiled)
{
    const int header[] = {1, 0, 0, 1, sizeof "RGB"};
    align(compiled);
    put_shorts(compiled, header, COUNT_OF(header));
    buffer_put_u8(compiled, true);
    align(compiled);
    put_short(compiled, 0);
    buffer_put(compiled, "RGB", sizeof "RGB");
}

bool terminfo_export(struct error *error)
{
    struct buffer compiled = {0};
    put_standard_part(&compiled);
    put_extended_part(&compiled);

    struct buffer text = {0};
    buffer_print(&text, "hex:");
    for (size_t i = 0; i < compiled.size; i++)
        buffer_print(&text, "%02X", compiled.data[i]);
    text.failed |= compiled.failed || setenv("TERMINFO", buffer_text(&text), true) != 0;
    bool done = buffer_check(&text, error);
    buffer_free(&compiled);
    buffer_free(&text);
    return done;
}
