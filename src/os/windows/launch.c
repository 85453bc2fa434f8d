#include "os/windows/launch.h"

#include <string.h>

// Windows 10 has it, and MinGW's headers do not.
#define ATTRIBUTE_JOB_LIST ProcThreadAttributeValue(13, FALSE, TRUE, FALSE)

// As the C runtime reads it: backslashes are doubled only before a quote.
static void add_quoted(GString *line, const char *word) {
    g_string_append(line, line->len ? " \"" : "\"");
    for (size_t backslashes = 0;; word++) {
        for (size_t i = 0; (*word == '"' || !*word) && i < backslashes + (*word == '"'); i++)
            g_string_append_c(line, '\\');
        g_string_append_c(line, *word ? *word : '"');
        if (!*word)
            return;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
}

static wchar_t *command_line(char **argv) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (; *argv; argv++)
        add_quoted(line, *argv);
    return wide(line->str);
}

static GArray *environment_block(char **environment) {
    GArray *block = g_array_new(TRUE, FALSE, sizeof(wchar_t));
    for (; *environment; environment++) {
        g_autofree wchar_t *entry = wide(*environment);
        g_array_append_vals(block, entry, (guint)wcslen(entry) + 1);
    }
    return block;
}

HANDLE launch(char **argv, const char *folder, char **environment, HANDLE job, HANDLE ends[3]) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 2, 0, &size);
    g_autofree LPPROC_THREAD_ATTRIBUTE_LIST attributes = g_malloc(size);
    InitializeProcThreadAttributeList(attributes, 2, 0, &size);
    STARTUPINFOEXW startup = {{.cb = sizeof startup,
                               .dwFlags = STARTF_USESTDHANDLES,
                               .hStdInput = ends[0],
                               .hStdOutput = ends[1],
                               .hStdError = ends[2]},
                              attributes};
    g_autofree wchar_t *line = command_line(argv), *place = folder ? wide(folder) : NULL;
    g_autoptr(GArray) block = environment_block(environment);
    // Away from our console, the child gets neither Ctrl-C nor the closing of the window.
    DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_NO_WINDOW;
    PROCESS_INFORMATION started = {0};
    // The child is in the job from its birth, and inherits no pipe of another worker's engine.
    if (UpdateProcThreadAttribute(attributes, 0, ATTRIBUTE_JOB_LIST, &job, sizeof job, NULL,
                                  NULL) &&
        UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, ends,
                                  3 * sizeof *ends, NULL, NULL) &&
        CreateProcessW(NULL, line, NULL, NULL, TRUE, flags, block->data, place,
                       &startup.StartupInfo, &started))
        CloseHandle(started.hThread);
    DeleteProcThreadAttributeList(attributes);
    return started.hProcess;
}
