/* The sand solver's saved bytes: their layout, and the refusal of those that make no sense. */
#include "base/memory.h"
#include "solvers/sand/sand.h"
#include "support/trial.h"

enum { WIDTH = 3, HEIGHT = 2, SAND = 2, WATER = 3 };

/* Places among the words around the cells. */
enum { PATCH_WIDTH = 2, PATCH_HEIGHT, PATCH_X, PATCH_Y, HEAD_WORDS };
enum { FLIGHTS = HEAD_WORDS + 1, FLIGHT_X, FLIGHT_Y, OFFSET_X, OFFSET_Y, SPEED_X, SPEED_Y, WORDS };

struct saved {
    int32_t words[WORDS];
    uint8_t cells[HEIGHT][WIDTH];
};

static const struct saved sample = {
    .words = {2, 8, WIDTH, HEIGHT, 0, 0, 0, 1, 1, 1, -5, 7, 100, -200},
    .cells = {{MATERIAL_WALL, WATER, MATERIAL_AIR}, {MATERIAL_AIR, SAND, MATERIAL_AIR}},
};

static struct buffer encode(const struct saved *saved)
{
    struct buffer bytes = {0};
    buffer_put_words(&bytes, saved->words, HEAD_WORDS);
    buffer_put(&bytes, saved->cells, sizeof saved->cells);
    buffer_put_words(&bytes, saved->words + HEAD_WORDS, WORDS - HEAD_WORDS);
    return bytes;
}

/* Loads the bytes into a new state. If they are accepted, saves it to `again`. */
static bool load(const struct buffer *bytes, struct buffer *again, struct error *error)
{
    static struct material_table materials;
    double parameters[PARAMETER_LIMIT];
    parameter_defaults(&sand_solver.parameters, parameters);
    assert_done(simulation_builtin_materials(&sand_solver, &materials, error), error);
    struct solver_setup setup = {{2, {WIDTH, HEIGHT, 1}}, .rules = {parameters, &materials}};
    void *state = sand_solver.create(&setup, error);
    assert_done(state, error);

    struct reader in = reader_of(bytes);
    bool loaded = sand_solver.load(state, &in, error) && sand_solver.save(state, again, error);
    sand_solver.destroy(state);
    return loaded;
}

static void assert_refused(struct buffer bytes, const char *cause)
{
    struct buffer again = {0};
    struct error error;
    assert_false(load(&bytes, &again, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.text, cause);
    buffer_free(&bytes);
}

TEST(bytes_of_the_documented_layout_load_and_are_saved_again)
{
    struct buffer bytes = encode(&sample), again = {0};
    struct error error;
    assert_done(load(&bytes, &again, &error), &error);
    assert_int_equal(again.size, bytes.size);
    assert_memory_equal(again.data, bytes.data, bytes.size);
    buffer_free(&bytes);
    buffer_free(&again);
}

TEST(bytes_cut_short_are_refused)
{
    for (size_t size = 0; size < WORDS * sizeof(int32_t) + sizeof sample.cells; size++) {
        struct buffer bytes = encode(&sample);
        buffer_truncate(&bytes, size);
        assert_refused(bytes, "end too soon");
    }
}

TEST(impossible_numbers_are_refused)
{
    static const struct {
        int place;
        int32_t value;
        const char *cause;
    } faults[] = {
        {PATCH_WIDTH, WIDTH + 1, "outside"},
        {PATCH_HEIGHT, -1, "outside"},
        {PATCH_X, -1, "outside"},
        {PATCH_Y, 1, "outside"},
        {FLIGHTS, INT32_MAX, "too soon"},
        {FLIGHT_X, -1, "impossible"},
        {FLIGHT_X, 0, "impossible"},
        {FLIGHT_Y, HEIGHT, "impossible"},
        {OFFSET_X, INT32_MIN, "impossible"},
        {OFFSET_Y, 1 << 20, "impossible"},
        {SPEED_X, INT32_MAX, "impossible"},
        {SPEED_Y, INT32_MIN, "impossible"},
    };
    for (size_t index = 0; index < COUNT_OF(faults); index++) {
        struct saved saved = sample;
        saved.words[faults[index].place] = faults[index].value;
        assert_refused(encode(&saved), faults[index].cause);
    }
}

TEST(unknown_material_is_refused)
{
    struct saved saved = sample;
    saved.cells[0][2] = MATERIAL_LIMIT - 1;
    assert_refused(encode(&saved), "unknown material");
}

TEST(two_flights_of_one_cell_are_refused)
{
    struct saved saved = sample;
    saved.words[FLIGHTS] = 2;
    struct buffer bytes = encode(&saved);
    buffer_put_words(&bytes, saved.words + FLIGHT_X, WORDS - FLIGHT_X);
    assert_refused(bytes, "impossible");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_of_the_documented_layout_load_and_are_saved_again),
        cmocka_unit_test(bytes_cut_short_are_refused),
        cmocka_unit_test(impossible_numbers_are_refused),
        cmocka_unit_test(unknown_material_is_refused),
        cmocka_unit_test(two_flights_of_one_cell_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
