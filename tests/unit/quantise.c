/* The palette of a GIF frame. */
#include "io/formats/quantise.h"
#include "support/check.h"

#include <stdlib.h>

enum { PIXELS = 4096 };

/* The largest error in any channel of any pixel. */
static int worst_error(const uint32_t pixels[PIXELS])
{
    uint8_t entries[PIXELS];
    struct quantised palette;
    struct error error;
    assert_done(quantise(pixels, PIXELS, QUANTISE_COLORS, entries, &palette, &error), &error);
    int worst = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_true(entries[i] < palette.count);
        assert_int_equal(entries[i] == 0, pixels[i] == QUANTISE_SKIP);
        for (int channel = 0; entries[i] != 0 && channel < 3; channel++) {
            int wanted = (int)(pixels[i] >> (16 - 8 * channel) & 0xff);
            int miss = abs(palette.colors[entries[i]][channel] - wanted);
            worst = miss > worst ? miss : worst;
        }
    }
    return worst;
}

TEST(colours_that_fit_stay_exact)
{
    uint32_t pixels[PIXELS];
    for (uint32_t i = 0; i < PIXELS; i++)
        pixels[i] = i % 256 ? (i % 16 * 4 + 1) << 16 | (i / 16 % 16 * 9) << 8 | 77 : QUANTISE_SKIP;
    assert_int_equal(worst_error(pixels), 0);
}

/* 255 entries cut a square of 256x256 shades into tiles about 16 across, and one of twice that. */
TEST(gradient_is_shared_out_evenly)
{
    uint32_t pixels[PIXELS];
    for (uint32_t i = 0; i < PIXELS; i++)
        pixels[i] = (i % 64 * 4) << 16 | i / 64 * 4;
    assert_between(worst_error(pixels), 1, 16);
}

TEST(picture_without_change_needs_no_colour)
{
    uint32_t pixels[PIXELS];
    for (int i = 0; i < PIXELS; i++)
        pixels[i] = QUANTISE_SKIP;
    assert_int_equal(worst_error(pixels), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_that_fit_stay_exact),
        cmocka_unit_test(gradient_is_shared_out_evenly),
        cmocka_unit_test(picture_without_change_needs_no_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
