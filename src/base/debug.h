/* Assertions for inner loops. Elsewhere use assert(), which every build keeps. */
#ifndef SILT_BASE_DEBUG_H
#define SILT_BASE_DEBUG_H

#include <assert.h>

/* Checked only after `configure --enable-debug-assertions`; otherwise it costs nothing. */
#ifdef DEBUG_ASSERTIONS
#define DEBUG_ASSERT(condition) assert(condition)
#else
#define DEBUG_ASSERT(condition) ((void)sizeof(condition))
#endif

#endif
