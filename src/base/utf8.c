#include "base/utf8.h"

#include "base/arithmetic.h"

struct code_range {
    uint32_t first, last;
};

static bool in_ranges(uint32_t code, const struct code_range *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return true;
    return false;
}

uint32_t utf8_decode(const char **cursor)
{
    static const uint32_t least_code[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*cursor)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return UTF8_INVALID;

    int more = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x3fU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return UTF8_INVALID;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    if (code < least_code[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return UTF8_INVALID;
    *cursor += more;
    return code;
}

size_t utf8_encode(uint32_t code, char bytes[4])
{
    static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = more; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(lead[more] | code);
    return (size_t)more + 1;
}

bool utf8_is_control(uint32_t code)
{
    static const struct code_range controls[] = {
        {0x00, 0x1f},     {0x7f, 0x9f},     {0x061c, 0x061c},
        {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2066, 0x2069},
    };
    return (code < 0x20 || code >= 0x7f) && in_ranges(code, controls, COUNT_OF(controls));
}

void utf8_sanitise(char *text)
{
    char *out = text;
    for (const char *next = text; *next;) {
        const char *start = next;
        uint32_t code = utf8_decode(&next);
        if (code == UTF8_INVALID || utf8_is_control(code))
            *out++ = '?';
        else
            while (start < next)
                *out++ = *start++;
    }
    *out = '\0';
}

/* The blocks of Unicode that hold scripts, without those of punctuation, symbols and pictures. A
 * table of our own gives the same answer in every locale. */
bool utf8_is_letter(uint32_t code)
{
    static const struct code_range letters[] = {
        {'a', 'z'},         {'A', 'Z'},         {0xaa, 0xaa},       {0xb5, 0xb5},
        {0xba, 0xba},       {0xc0, 0xd6},       {0xd8, 0xf6},       {0xf8, 0x1fff},
        {0x2c00, 0x2dff},   {0x3005, 0x3007},   {0x3041, 0xd7ff},   {0xf900, 0xfdff},
        {0xfe70, 0xfefc},   {0xff21, 0xff3a},   {0xff41, 0xff5a},   {0xff66, 0xffdc},
        {0x10000, 0x1cfff}, {0x1e000, 0x1efff}, {0x20000, 0x3ffff},
    };
    return in_ranges(code, letters, COUNT_OF(letters)) && !utf8_is_control(code);
}
