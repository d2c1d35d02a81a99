// A mutex, which does nothing in a build without threads.
#ifndef FSK_CORE_THREAD_H
#define FSK_CORE_THREAD_H

#if FSK_WITH_THREADS

#include <pthread.h>

typedef pthread_mutex_t fsk_mutex;
#define fsk_mutex_init(mutex) ((void)pthread_mutex_init(mutex, NULL))
#define fsk_mutex_destroy(mutex) ((void)pthread_mutex_destroy(mutex))
#define fsk_mutex_lock(mutex) ((void)pthread_mutex_lock(mutex))
#define fsk_mutex_unlock(mutex) ((void)pthread_mutex_unlock(mutex))

#else

typedef char fsk_mutex;
#define fsk_mutex_init(mutex) ((void)(mutex))
#define fsk_mutex_destroy(mutex) ((void)(mutex))
#define fsk_mutex_lock(mutex) ((void)(mutex))
#define fsk_mutex_unlock(mutex) ((void)(mutex))

#endif

#endif
