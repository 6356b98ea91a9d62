/* The reader of text pictures. Whatever it accepts must become a scene that opens. */
#include "fuzz/worlds.h"

#include "base/memory.h"
#include "io/import.h"
#include "solvers/registry.h"

#include <string.h>

void fuzz_seeds(seed_sink *sink, void *context)
{
    static const char *const pictures[] = {
        " _     _\n| |__ (_)\n| '_ \\| |\n|_| |_|_|\n#########\n",
        "\xef\xbb\xbf\xe2\x96\x88\xc2\xa0o\xcc\x81\r\n#\t#\r\n",
        "\033[1;31mo\033[m #\r##",
    };
    static const char utf16[] = "\xff\xfe#\0 \0x\0\x3d\xd8\x00\xde\n";
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        sink(context, pictures[i], strlen(pictures[i]));
    sink(context, utf16, sizeof utf16);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    enum { MOST_OPENED_BYTES = 256 }; /* a larger picture would only spend the time */
    struct buffer picture = {0};
    struct buffer script = {0};
    struct error error = {0};
    buffer_put(&picture, bytes, size);
    /* One for 2D and one for 3D, both with few materials to load. */
    const struct solver *solver = solver_find(size % 2 ? "water" : "water3d", &error);
    struct material_image image = {0};
    struct import_options import = {solver, .screen = {(int)(size % 3 * 4), (int)(size % 3 * 3)}};
    if (!import_picture(PICTURE_TEXT, &picture, &import, &image, &script, &error)) {
        fuzz_check_error(&error);
    } else if (size <= MOST_OPENED_BYTES) {
        struct simulation_options options = fuzz_options();
        options.picture = &image;
        struct simulation *simulation = fuzz_open(script.data, script.size, &options, &error);
        FUZZ_REQUIRE_DONE(simulation, &error);
        simulation_close(simulation);
    }
    buffer_free(&picture);
    buffer_free(&script);
    material_image_free(&image);
    return 0;
}
