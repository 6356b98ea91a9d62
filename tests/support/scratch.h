/* An empty folder for a test that works with files. Use SCRATCH_TEST in place of cmocka_unit_test;
 * the test then runs in that folder, which is also $HOME and is removed afterwards. */
#ifndef SILT_TESTS_SUPPORT_SCRATCH_H
#define SILT_TESTS_SUPPORT_SCRATCH_H

#include "support/check.h"

#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

void scratch_write(const char *path, const char *text);

/* Fails unless the file holds exactly this text. */
void scratch_expect(const char *path, const char *text);

/* How many entries a folder has, hidden ones too. */
int scratch_count(const char *folder);

#endif
