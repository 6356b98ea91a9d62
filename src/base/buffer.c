#include "base/buffer.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}

void buffer_clear(struct buffer *buffer)
{
    buffer_truncate(buffer, 0);
    buffer->failed = false;
}

bool buffer_check(const struct buffer *buffer, struct error *error)
{
    return !buffer->failed || FAIL_RUNTIME(error, "out of memory");
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? (const char *)buffer->data : "";
}

static bool reserve(struct buffer *buffer, size_t more)
{
    if (more < buffer->capacity - buffer->size)
        return true;
    if (more > PTRDIFF_MAX / 2 - buffer->size)
        return false;
    size_t capacity = buffer->size + buffer->size / 2 + more + FIRST_CAPACITY;
    uint8_t *data = realloc(buffer->data, capacity);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

uint8_t *buffer_extend(struct buffer *buffer, size_t size)
{
    if (buffer->failed || !reserve(buffer, size)) {
        buffer->failed = true;
        return NULL;
    }
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return buffer->data + buffer->size - size;
}

void buffer_truncate(struct buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = 0;
    }
}

void buffer_put(struct buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *room = buffer_extend(buffer, size);
    if (room && size > 0)
        memcpy(room, bytes, size);
}

void buffer_put_u8(struct buffer *buffer, uint8_t value)
{
    buffer_put(buffer, &value, 1);
}

/* Copies words between the host's byte order and little-endian, either way. */
static void copy_words(void *to, const void *from, size_t count)
{
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(to, from, 4 * count);
#else
    for (size_t byte = 0; byte < 4 * count; byte++)
        ((uint8_t *)to)[byte] = ((const uint8_t *)from)[byte ^ 3];
#endif
}

void buffer_put_words(struct buffer *buffer, const void *words, size_t count)
{
    uint8_t *room = buffer_extend(buffer, 4 * count);
    if (room && count > 0)
        copy_words(room, words, count);
}

void buffer_put_u32(struct buffer *buffer, uint32_t value)
{
    buffer_put_words(buffer, &value, 1);
}

void buffer_put_u64(struct buffer *buffer, uint64_t value)
{
    buffer_put_u32(buffer, (uint32_t)value);
    buffer_put_u32(buffer, (uint32_t)(value >> 32));
}

void buffer_put_double(struct buffer *buffer, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    buffer_put_u64(buffer, bits);
}

void buffer_print(struct buffer *buffer, const char *format, ...)
{
    char brief[FIRST_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    int printed = vsnprintf(brief, sizeof brief, format, arguments);
    va_end(arguments);

    size_t length = printed < 0 ? SIZE_MAX : (size_t)printed;
    char *room = (char *)buffer_extend(buffer, length);
    if (room && length < sizeof brief) {
        memcpy(room, brief, length);
    } else if (room) {
        va_start(arguments, format);
        vsnprintf(room, length + 1, format, arguments);
        va_end(arguments);
    }
}

size_t buffer_begin_block(struct buffer *buffer)
{
    buffer_put_u64(buffer, 0);
    return buffer->size;
}

void buffer_end_block(struct buffer *buffer, size_t block)
{
    uint64_t length = buffer->size - block;
    for (size_t byte = 0; !buffer->failed && byte < sizeof length; byte++)
        buffer->data[block - sizeof length + byte] = (uint8_t)(length >> 8 * byte);
}

void buffer_put_text(struct buffer *buffer, const char *text)
{
    buffer_put_u64(buffer, strlen(text));
    buffer_put(buffer, text, strlen(text));
}

struct reader reader_of(const struct buffer *buffer)
{
    return (struct reader){.next = (const uint8_t *)buffer_text(buffer), .left = buffer->size};
}

const uint8_t *reader_take(struct reader *reader, size_t size)
{
    if (reader->failed || size > reader->left) {
        reader->failed = true;
        return NULL;
    }
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

uint8_t reader_u8(struct reader *reader)
{
    const uint8_t *byte = reader_take(reader, 1);
    return byte ? *byte : 0;
}

void reader_words(struct reader *reader, void *words, size_t count)
{
    if (count == 0)
        return;
    const uint8_t *bytes = reader_take(reader, 4 * count);
    if (bytes)
        copy_words(words, bytes, count);
    else
        memset(words, 0, 4 * count);
}

uint32_t reader_u32(struct reader *reader)
{
    uint32_t value;
    reader_words(reader, &value, 1);
    return value;
}

uint64_t reader_u64(struct reader *reader)
{
    uint64_t low = reader_u32(reader);
    return low | (uint64_t)reader_u32(reader) << 32;
}

double reader_double(struct reader *reader)
{
    uint64_t bits = reader_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

struct reader reader_block(struct reader *reader)
{
    uint64_t length = reader_u64(reader);
    const uint8_t *bytes = reader_take(reader, length < SIZE_MAX ? (size_t)length : SIZE_MAX);
    if (!bytes)
        return (struct reader){.next = (const uint8_t *)"", .failed = true};
    return (struct reader){.next = bytes, .left = (size_t)length};
}

void reader_text(struct reader *reader, char *text, size_t size)
{
    struct reader block = reader_block(reader);
    if (block.left >= size) {
        reader->failed = true;
        block.left = 0;
    }
    memcpy(text, block.next, block.left);
    text[block.left] = '\0';
    utf8_sanitise(text);
}
