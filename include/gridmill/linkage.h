// Brackets the declarations of every public header: C linkage for C++, and export from the shared
// library, which hides all other names.
#ifndef GRIDMILL_LINKAGE_H
#define GRIDMILL_LINKAGE_H

#ifdef __cplusplus
#define GM_BEGIN_PUBLIC                                \
    _Pragma("GCC visibility push(default)") extern "C" \
    {
#define GM_END_PUBLIC \
    }                 \
    _Pragma("GCC visibility pop")
#else
#define GM_BEGIN_PUBLIC _Pragma("GCC visibility push(default)")
#define GM_END_PUBLIC _Pragma("GCC visibility pop")
#endif

#endif
