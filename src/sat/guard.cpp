#include "sat/guard.h"

#include <new>

bool gm_guard(void (*function)(void *context), void *context)
{
    try {
        function(context);
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}
