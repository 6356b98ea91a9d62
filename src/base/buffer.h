/* Bytes written to and read from memory, little-endian on every host. Failure is sticky, so a
 * run of puts or gets is checked once, at its end. */
#ifndef SILT_BASE_BUFFER_H
#define SILT_BASE_BUFFER_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. Once anything is put, a NUL follows the data, so text can be used as it is. */
struct buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
    bool failed; /* memory ran out */
};

void buffer_free(struct buffer *buffer);
void buffer_clear(struct buffer *buffer);
bool buffer_check(const struct buffer *buffer, struct error *error);
const char *buffer_text(const struct buffer *buffer);

/* Appends `size` bytes for the caller to fill, or returns NULL. */
uint8_t *buffer_extend(struct buffer *buffer, size_t size);
void buffer_truncate(struct buffer *buffer, size_t size);

void buffer_put(struct buffer *buffer, const void *bytes, size_t size);
void buffer_put_u8(struct buffer *buffer, uint8_t value);
void buffer_put_u32(struct buffer *buffer, uint32_t value);
void buffer_put_u64(struct buffer *buffer, uint64_t value);
void buffer_put_double(struct buffer *buffer, double value);
/* `count` values of four bytes each: floats or integers. */
void buffer_put_words(struct buffer *buffer, const void *words, size_t count);
void buffer_print(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* A block is its length and then its bytes. Text is put as a block. */
size_t buffer_begin_block(struct buffer *buffer);
void buffer_end_block(struct buffer *buffer, size_t block);
void buffer_put_text(struct buffer *buffer, const char *text);

struct reader {
    const uint8_t *next;
    size_t left;
    bool failed; /* a get ran past the end, and gave zeros */
};

struct reader reader_of(const struct buffer *buffer);

/* The next `size` bytes in place, or NULL. */
const uint8_t *reader_take(struct reader *reader, size_t size);
uint8_t reader_u8(struct reader *reader);
uint32_t reader_u32(struct reader *reader);
uint64_t reader_u64(struct reader *reader);
double reader_double(struct reader *reader);
void reader_words(struct reader *reader, void *words, size_t count);
struct reader reader_block(struct reader *reader);

/* Fails the reader if the text does not fit. Control characters are replaced. */
void reader_text(struct reader *reader, char *text, size_t size);

/* Refuses saved bytes that were cut short or are not `valid`; `what` names the part. */
static inline bool reader_check(const struct reader *reader, bool valid, const char *what,
                                struct error *error)
{
    return (valid && !reader->failed) || FAIL_INPUT(error, "the saved %s is damaged", what);
}

#endif
