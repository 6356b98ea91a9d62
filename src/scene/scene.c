#include "scene/scene.h"

#include "base/memory.h"
#include "base/text.h"
#include "scene/clean_line.h"

#include <stdlib.h>
#include <string.h>

void scene_free(struct scene *scene)
{
    free(scene->lines);
    buffer_free(&scene->strings);
    *scene = (struct scene){0};
}

/* UTF-16 shows itself by a byte-order mark, or by the zero half of its first character. */
static bool is_utf16(const uint8_t *bytes, size_t size, bool *big_endian)
{
    if (size < 2)
        return false;
    *big_endian = (bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0);
    return *big_endian || (bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && bytes[1] == 0);
}

static void decode_utf16(const uint8_t *bytes, size_t size, bool big_endian, struct buffer *text)
{
    uint32_t high = 0; /* a surrogate that waits for its partner */
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t code = bytes[i + big_endian] | (uint32_t)bytes[i + !big_endian] << 8;
        if (code >= 0xd800 && code < 0xdc00) {
            high = code;
            continue;
        }
        if (code >= 0xdc00 && code < 0xe000)
            code = high ? 0x10000 + ((high - 0xd800) << 10) + (code - 0xdc00) : '?';
        high = 0;
        char encoded[4];
        buffer_put(text, encoded, utf8_encode(code, encoded));
    }
}

static bool add_line(struct scene *scene, struct scene_line line, const char *raw, size_t length,
                     struct error *error)
{
    char clean[COMMAND_SIZE];
    if (!line_clean(raw, length, clean, error))
        return false;
    if (!clean[0])
        return true;
    if (scene->count == SCENE_LINE_LIMIT || scene->strings.size > SCENE_BYTE_LIMIT)
        return FAIL_INPUT(error, "a scene is limited to %d commands and %d MiB", SCENE_LINE_LIMIT,
                          SCENE_BYTE_LIMIT >> 20);
    line.has_close_comment = line_has_close_comment(raw, length);
    line.text = (uint32_t)scene->strings.size;
    buffer_put(&scene->strings, clean, strlen(clean) + 1);
    if (!buffer_check(&scene->strings, error) ||
        !memory_grow(&scene->lines, &scene->capacity, scene->count + 1, sizeof line, error))
        return false;
    scene->lines[scene->count++] = line;
    return true;
}

static bool append_lines(struct scene *scene, const char *origin, const char *text, size_t size,
                         struct error *error)
{
    struct scene_line line = {.origin = (uint32_t)scene->strings.size};
    buffer_put(&scene->strings, origin, strlen(origin) + 1);
    for (size_t start = 0, end; start < size; start = end + 1) {
        for (end = start; end < size && text[end] != '\n' && text[end] != '\r';)
            end++;
        line.number++;
        if (!add_line(scene, line, text + start, end - start, error)) {
            error_locate(error, "%s:%u", origin, (unsigned)line.number);
            return false;
        }
        if (end + 1 < size && text[end] == '\r' && text[end + 1] == '\n')
            end++;
    }
    return true;
}

bool scene_decode(const void *bytes, size_t size, struct buffer *text, struct error *error)
{
    bool big_endian;
    if (size >= 4 && (!memcmp(bytes, "\xff\xfe\0\0", 4) || !memcmp(bytes, "\0\0\xfe\xff", 4)))
        return FAIL_INPUT(error, "the text is in UTF-32; save it as UTF-8");
    if (!is_utf16(bytes, size, &big_endian))
        buffer_put(text, bytes, size);
    else if (size % 2 == 0)
        decode_utf16(bytes, size, big_endian, text);
    else
        return FAIL_INPUT(error, "this is not text, or it is UTF-16 that was cut short");
    return buffer_check(text, error);
}

bool scene_append(struct scene *scene, const char *origin, const void *bytes, size_t size,
                  struct error *error)
{
    struct buffer text = {0};
    bool decoded = scene_decode(bytes, size, &text, error);
    if (!decoded)
        error_locate(error, "%s", origin);
    bool done = decoded && append_lines(scene, origin, buffer_text(&text), text.size, error);
    buffer_free(&text);
    return done;
}

const char *scene_text(const struct scene *scene, size_t line)
{
    return buffer_text(&scene->strings) + scene->lines[line].text;
}

void scene_locate(const struct scene *scene, size_t line, struct error *error)
{
    line_explain(scene_text(scene, line), error);
    error_locate(error, "%s:%u", buffer_text(&scene->strings) + scene->lines[line].origin,
                 (unsigned)scene->lines[line].number);
}

bool scene_each_line(const char *origin, struct reader text, line_handler *take, void *context,
                     struct error *error)
{
    struct scene scene = {0};
    bool done = scene_append(&scene, origin, text.next, text.left, error);
    for (size_t i = 0; done && i < scene.count; i++) {
        done = take(context, scene_text(&scene, i), error);
        if (!done)
            scene_locate(&scene, i, error);
    }
    scene_free(&scene);
    return done;
}
