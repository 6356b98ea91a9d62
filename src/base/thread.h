/* Starts threads that leave signals to the main thread. */
#ifndef SILT_BASE_THREAD_H
#define SILT_BASE_THREAD_H

#include "base/error.h"

#include <pthread.h>

bool thread_start(pthread_t *thread, void *(*run)(void *), void *context, struct error *error);

#endif
