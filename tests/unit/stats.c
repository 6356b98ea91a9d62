/* Statistics as JSON, CSV and TSV, and what happens when their reader is slow or gone. */
#include "io/stats.h"
#include "base/memory.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct record sample(void)
{
    struct record record = {0};
    record_number(&record, 20, "step");
    record_group(&record, "mass");
    record_number(&record, 0.1, "mass.salt");
    record_number(&record, 2, "mass.salt-water");
    record_number(&record, 3, "probes.a.mass.salt");
    record_number(&record, 4, "probes.a.level");
    record_number(&record, 5, "probes.ab.level");
    record_group(&record, "bodies");
    record_boolean(&record, true, "rest");
    return record;
}

static struct stats *open_stats(struct stats_options options)
{
    struct error error;
    struct stats *stats = stats_open(&options, &error);
    assert_done(stats, &error);
    return stats;
}

static void write_one(struct stats_options options, const struct record *record)
{
    struct error error;
    struct stats *stats = open_stats(options);
    assert_done(stats_write(stats, record, &error), &error);
    assert_done(stats_close(stats, &error), &error);
}

TEST(dotted_names_become_nested_objects)
{
    struct record record = sample();
    write_one((struct stats_options){"out"}, &record);
    scratch_expect("out", "{\"step\":20,\"mass\":{\"salt\":0.1,\"salt-water\":2},\"probes\":{\"a\":"
                          "{\"mass\":{\"salt\":3},\"level\":4},\"ab\":{\"level\":5}},\"bodies\":{},"
                          "\"rest\":true}\n");
    record_free(&record);
}

TEST(table_keeps_its_columns_whatever_a_record_has)
{
    struct record columns = sample();
    struct record record = {0};
    record_boolean(&record, false, "rest");
    record_number(&record, 9, "mass.new");
    record_number(&record, -0.5, "probes.a.level");
    record_number(&record, 30, "step");
    write_one((struct stats_options){"out.CSV", .columns = &columns}, &record);
    scratch_expect("out.CSV", "step,mass.salt,mass.salt-water,probes.a.mass.salt,probes.a.level,"
                              "probes.ab.level,rest\n30,,,,-0.5,,false\n");
    record_free(&columns);
    record_free(&record);
}

TEST(text_breaks_no_string_and_becomes_no_formula)
{
    const char *tags[] = {"a==1+2", "b=x\"y,\\", "c=\033[2J\t\xff\xc2\x9b", "d=-0.50", "e=007"};
    struct stats_options options = {"out", .tags = tags, .tag_count = COUNT_OF(tags)};
    write_one(options, &(struct record){0});
    scratch_expect("out", "{\"a\":\"=1+2\",\"b\":\"x\\\"y,\\\\\","
                          "\"c\":\"\\u001b[2J\\u0009\\ufffd\\u009b\",\"d\":-0.5,\"e\":\"007\"}\n");
    options.format = "tsv";
    write_one(options, &(struct record){0});
    scratch_expect("out", "a\tb\tc\td\te\n'=1+2\t\"x\"\"y,\\\"\t?[2J???\t-0.5\t007\n");
}

TEST(wrong_tag_is_refused_before_the_file_is_touched)
{
    static const char *const cases[][2] = {
        {"plain", "KEY=VALUE"},     {"=1", "not a name"},         {"a.b=1", "not a name"},
        {"step=1", "already have"}, {"probes=1", "already have"},
    };
    struct record columns = sample();
    scratch_write("out", "old");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        struct stats_options options = {"out", NULL, &columns, cases[i], 1};
        assert_null(stats_open(&options, &error));
        assert_contains(error.text, cases[i][1]);
    }
    scratch_expect("out", "old");
    record_free(&columns);
}

TEST(reader_may_leave)
{
    struct error error;
    struct record record = sample();
    signal(SIGPIPE, SIG_IGN);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    struct stats *stats = open_stats((struct stats_options){"pipe"});
    assert_done(stats_write(stats, &record, &error), &error);
    assert_false(stats_reader_left(stats));
    close(reader);
    assert_done(stats_write(stats, &record, &error), &error);
    assert_true(stats_reader_left(stats));
    assert_done(stats_close(stats, &error), &error);
    record_free(&record);
}

static void write_step(struct stats *stats, int step)
{
    struct record record = {0};
    struct error error;
    record_number(&record, step, "step");
    assert_done(stats_write(stats, &record, &error), &error);
    record_free(&record);
}

static long number_after(const char *line, const char *key)
{
    assert_contains(line, key);
    return strtol(strstr(line, key) + strlen(key), NULL, 10);
}

/* Far more is written than a pipe and the queue hold before the reader comes at all. */
TEST(slow_reader_gets_whole_lines_and_a_count_of_the_rest)
{
    enum { BURST = 20000 };
    assert_int_equal(mkfifo("pipe", 0600), 0);
    struct stats *stats = open_stats((struct stats_options){"pipe", .never_block = true});
    int step = 0;
    while (step < BURST)
        write_step(stats, step++);

    FILE *reader = fopen("pipe", "r");
    char line[80];
    long received = 0;
    for (long seen = 0; seen < BURST; received++) {
        write_step(stats, step++);
        assert_non_null(fgets(line, sizeof line, reader));
        assert_contains(line, "}\n");
        seen = number_after(line, "{\"step\":");
        assert_int_equal(number_after(line, "\"dropped\":"), seen - received);
    }
    assert_true(received < BURST);
    struct error error;
    assert_done(stats_close(stats, &error), &error);
    fclose(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(dotted_names_become_nested_objects),
        SCRATCH_TEST(table_keeps_its_columns_whatever_a_record_has),
        SCRATCH_TEST(text_breaks_no_string_and_becomes_no_formula),
        SCRATCH_TEST(wrong_tag_is_refused_before_the_file_is_touched),
        SCRATCH_TEST(reader_may_leave),
        SCRATCH_TEST(slow_reader_gets_whole_lines_and_a_count_of_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
