#include <gridmill/error.h>

#include <stdarg.h>
#include <stdio.h>

GmStatus gm_fail(GmError *error, GmStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}
