// Everything that goes to stderr. Any thread may call these; messages never mix, and scroll above
// the live lines. A message may quote a file, so it is made harmless by display_text().
#ifndef OS_CONSOLE_H
#define OS_CONSOLE_H

#include <gridmill/buffer.h>

// A quiet console drops notes and progress, and keeps warnings and errors.
void console_open(bool quiet);

void console_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void console_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
void console_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Whether stderr is a terminal that can redraw lines, and is wanted to.
bool console_is_live(void);
// Replaces the live lines, each of which ends in a newline. "" removes them.
void console_show_live(const char *lines);

// The parts of that, for one who redraws standard output.
bool console_can_redraw(int descriptor);
// Appends as much of `lines` as the terminal's window holds, and counts the lines. What wrapped or
// scrolled away could not be erased.
size_t console_fit(int descriptor, const char *lines, GmBuffer *text);
// Appends what erases the last `count` lines.
void console_erase(size_t count, GmBuffer *text);

#endif
