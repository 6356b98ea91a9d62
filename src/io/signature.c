#include "io/signature.h"

#include "base/arithmetic.h"

#include <string.h>

#define TO_PNG "make a PNG of it, as with \"convert FILE picture.png\""

static const struct signature {
    size_t offset;
    const char *bytes;
    const char *name, *way_out;
} foreign[] = {
    {0, "\xff\xd8\xff", "a JPEG picture", TO_PNG},
    {0, "GIF8", "a GIF picture", TO_PNG},
    {0, "BM", "a BMP picture", TO_PNG},
    {8, "WEBP", "a WebP picture", TO_PNG},
    {0, "II*", "a TIFF picture", TO_PNG},
    {0, "8BPS", "a Photoshop picture", TO_PNG},
    {0, "gimp xcf", "a GIMP picture", TO_PNG},
    {4, "ftyp", "a HEIF or AVIF picture, or a video", TO_PNG},
    {0, "\x1f\x8b", "compressed with gzip", "unpack it, as with \"zcat FILE | silt -\""},
    {0, "PK\3\4", "a zip archive or an office document", "unpack it, or save it as plain text"},
    {0, "%PDF-", "a PDF document", TO_PNG},
    {0, "<svg", "an SVG picture", TO_PNG},
    {0, "<?xml", "XML, such as an SVG picture", TO_PNG},
    {0, "{\\rtf", "rich text", "save it as plain text"},
};

static bool matches(const struct buffer *bytes, const struct signature *signature)
{
    size_t size = strlen(signature->bytes);
    return bytes->size >= signature->offset + size &&
           memcmp(bytes->data + signature->offset, signature->bytes, size) == 0;
}

bool signature_is_png(const struct buffer *bytes)
{
    return matches(bytes, &(struct signature){0, "\x89PNG"});
}

bool signature_check(const struct buffer *bytes, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        if (matches(bytes, &foreign[i]))
            return FAIL_INPUT(error, "this is %s, which silt does not read; %s", foreign[i].name,
                              foreign[i].way_out);
    return true;
}
