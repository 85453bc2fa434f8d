// What every unit test includes: cmocka, and shorthands for positions and moves.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "chess/fen.h"
#include "chess/notation.h"

#define TEST(name) static void name(G_GNUC_UNUSED void **state)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr((text), (part)))                                                               \
            fail_msg("'%s' lacks '%s'", (text), (part));                                           \
    } while (0)

static inline Position position_of(const char *fen) {
    Position position = position_initial();
    assert_true(fen_parse(fen, &position, NULL));
    return position;
}

static inline Move move_of(const Position *position, const char *text) {
    Move move;
    assert_int_equal(move_parse(position, text, &move), MOVE_PARSED);
    return move;
}

// The path of a file of public test data, which the project does not ship; skips the test, saying
// so, when the file is absent. Newly allocated.
static inline char *public_data(const char *name) {
    const char *folder = g_getenv("STS_RATING_TEST_DATA");
    char *path = g_build_filename(folder ? folder : "../shared/data", name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        print_message("skipped: %s is absent; STS_RATING_TEST_DATA names its folder\n", name);
        g_clear_pointer(&path, g_free);
        skip();
    }
    return path;
}
