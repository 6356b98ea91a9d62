#include "io/json.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

/* The objects that are open are the first `depth` parts of `name`. */
struct nesting {
    const char *name;
    int depth;
    bool empty; /* the innermost object has no member yet */
};

static void put_string(struct buffer *line, const char *text, size_t size)
{
    buffer_put_u8(line, '"');
    for (const char *end = text + size; text < end;) {
        const char *start = text;
        uint32_t code = utf8_decode(&text);
        if (code == UTF8_INVALID)
            buffer_print(line, "\\u%04x", (unsigned)REPLACEMENT_CHARACTER);
        else if (utf8_is_control(code))
            buffer_print(line, "\\u%04x", (unsigned)code);
        else if (code == '"' || code == '\\')
            buffer_print(line, "\\%c", (char)code);
        else
            buffer_put(line, start, (size_t)(text - start));
    }
    buffer_put_u8(line, '"');
}

/* Closes the objects that `name` is not in, and returns the rest of the name. */
static const char *leave_objects(struct buffer *line, struct nesting *nesting, const char *name)
{
    const char *open = nesting->name;
    size_t offset = 0;
    int shared = 0;
    for (; shared < nesting->depth; shared++) {
        size_t end = offset + strcspn(open + offset, ".");
        if (strncmp(open, name, end) != 0 || name[end] != '.')
            break;
        offset = end + 1;
    }
    for (; nesting->depth > shared; nesting->depth--) {
        buffer_put_u8(line, '}');
        nesting->empty = false;
    }
    nesting->name = name;
    return name + offset;
}

static void put_key(struct buffer *line, struct nesting *nesting, const char *key, size_t size)
{
    if (!nesting->empty)
        buffer_put_u8(line, ',');
    nesting->empty = false;
    put_string(line, key, size);
    buffer_put_u8(line, ':');
}

static void enter_object(struct buffer *line, struct nesting *nesting)
{
    buffer_put_u8(line, '{');
    nesting->depth++;
    nesting->empty = true;
}

static void put_entry(struct buffer *line, struct nesting *nesting, const struct record *record,
                      const struct record_entry *entry)
{
    const char *key = leave_objects(line, nesting, record_entry_name(record, entry));
    for (const char *dot; (dot = strchr(key, '.')); key = dot + 1) {
        put_key(line, nesting, key, (size_t)(dot - key));
        enter_object(line, nesting);
    }
    put_key(line, nesting, key, strlen(key));

    char number[NUMBER_SIZE];
    switch (entry->type) {
    case RECORD_NUMBER:
        buffer_print(line, "%s",
                     isfinite(entry->number) ? text_from_number(entry->number, number) : "null");
        break;
    case RECORD_BOOLEAN:
        buffer_print(line, "%s", entry->number != 0 ? "true" : "false");
        break;
    case RECORD_TEXT:
        put_string(line, record_entry_text(record, entry),
                   strlen(record_entry_text(record, entry)));
        break;
    case RECORD_GROUP:
        enter_object(line, nesting);
        break;
    }
}

void json_put_line(struct buffer *line, const struct record *record, const struct record *more)
{
    struct nesting nesting = {.name = "", .empty = true};
    buffer_put_u8(line, '{');
    for (size_t i = 0; i < record->count; i++)
        put_entry(line, &nesting, record, &record->entries[i]);
    for (size_t i = 0; more && i < more->count; i++)
        put_entry(line, &nesting, more, &more->entries[i]);
    leave_objects(line, &nesting, "");
    buffer_print(line, "}\n");
}
