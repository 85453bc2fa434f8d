// Makes the process behave alike on every system.
#pragma once

// To be called first. From then on streams carry bytes unchanged, the console shows UTF-8, and a
// dead engine or a full disk is the error of one write. Returns the arguments in UTF-8, which last
// as long as the program.
char **startup(char **argv);

// `words` with each pattern such as *.jsonl replaced by its files, where the shell leaves that to
// the program. Freed with g_strfreev.
char **startup_expand(char **words);
