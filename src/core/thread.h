// A mutex and a condition variable, which do nothing in a build without threads.
#pragma once

#if FSK_WITH_THREADS
#include <pthread.h>
typedef pthread_mutex_t fsk_mutex;
typedef pthread_cond_t fsk_condition;
#define FSK_IF_THREADS(object, call) ((void)(call))
#else
typedef char fsk_mutex, fsk_condition;
#define FSK_IF_THREADS(object, call) ((void)(object))
#endif

#define fsk_mutex_init(mutex) FSK_IF_THREADS(mutex, pthread_mutex_init(mutex, NULL))
#define fsk_mutex_destroy(mutex) FSK_IF_THREADS(mutex, pthread_mutex_destroy(mutex))
#define fsk_mutex_lock(mutex) FSK_IF_THREADS(mutex, pthread_mutex_lock(mutex))
#define fsk_mutex_unlock(mutex) FSK_IF_THREADS(mutex, pthread_mutex_unlock(mutex))
#define fsk_condition_init(cond) FSK_IF_THREADS(cond, pthread_cond_init(cond, NULL))
#define fsk_condition_destroy(cond) FSK_IF_THREADS(cond, pthread_cond_destroy(cond))
#define fsk_condition_notify(cond) FSK_IF_THREADS(cond, pthread_cond_broadcast(cond))
#define fsk_condition_wait(cond, mutex) FSK_IF_THREADS(cond, pthread_cond_wait(cond, mutex))
