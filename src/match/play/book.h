// The openings of a match, from an EPD or PGN file. Only those that will be played are kept.
#pragma once

#include "base/error.h"
#include "chess/game.h"

#define BOOK_BALANCED "balanced"

typedef struct Book Book;

typedef struct {
    const char *path; // NULL gives the initial position alone
    guint wanted;     // at least 1
    guint max_plies;  // of each PGN game
    bool shuffle;     // a sample of the whole file instead of its first openings
    guint64 seed;
    bool skip_bad;    // leave out unusable openings, with a warning, instead of refusing the file
    bool is_built_in; // the book BOOK_BALANCED, which is always shuffled, in place of a file
} BookRequest;

// The book has at least one opening, and none in which the game is over.
Book *book_load(const BookRequest *request, GError **error);
void book_free(Book *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Book, book_free)

guint book_size(const Book *book);
// A new game. After its last opening the book starts again.
Game *book_opening(const Book *book, guint index);
// The file's name without its folders, or BOOK_BALANCED; NULL for the initial position. Borrowed.
const char *book_name(const Book *book);
bool book_is_built_in(const Book *book);
// SHA-256 of the first `count` openings, or of all if it has fewer. Newly allocated.
char *book_digest(const Book *book, guint count);
