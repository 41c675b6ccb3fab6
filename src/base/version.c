#include <gridmill/version.h>

const char *gm_version(void)
{
    return GM_VERSION;
}
