// CaDiCaL reports a failed allocation by a C++ exception, which its C interface lets through.
#ifndef GM_SAT_GUARD_H
#define GM_SAT_GUARD_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Calls the function. False if std::bad_alloc cut it short; it must be built with -fexceptions.
bool gm_guard(void (*function)(void *context), void *context);

#ifdef __cplusplus
}
#endif

#endif
