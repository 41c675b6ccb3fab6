// The release of gridmill. Within one major version, every program keeps compiling and running.
#ifndef GRIDMILL_VERSION_H
#define GRIDMILL_VERSION_H

#include <gridmill/linkage.h>

#define GM_VERSION_MAJOR 1
#define GM_VERSION_MINOR 2
#define GM_VERSION_PATCH 0

// For comparing in #if: 1.2.3 is 10203.
#define GM_VERSION_NUMBER (GM_VERSION_MAJOR * 10000 + GM_VERSION_MINOR * 100 + GM_VERSION_PATCH)

// As a string literal: "1.2.3".
#define GM_VERSION GM_VERSION_EXPAND(GM_VERSION_MAJOR, GM_VERSION_MINOR, GM_VERSION_PATCH)
#define GM_VERSION_EXPAND(major, minor, patch) GM_VERSION_QUOTE(major, minor, patch)
#define GM_VERSION_QUOTE(major, minor, patch) #major "." #minor "." #patch

GM_BEGIN_PUBLIC

// GM_VERSION of the library that the program runs with, which may be newer than its headers.
const char *gm_version(void);

GM_END_PUBLIC

#endif
