// The console: what it shows, and what is typed into it.
#pragma once

// Switches it to UTF-8 and to escape sequences, until the program ends.
void windows_console_prepare(void);
