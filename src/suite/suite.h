// A suite: positions, what each move earns in them, and the themes that group them.
#pragma once

#include "base/error.h"
#include "chess/game.h"

enum { SUITE_MAX_POSITIONS = 10000000, SUITE_MAX_POINTS = 1000000, MATE_MAX_MOVES = 1000 };

// A value table lists every legal move. Its points are the mover's expected result in thousandths,
// and a move that loses VALUE_BLUNDER of them or more is a blunder.
enum { VALUE_MAX = 1000, VALUE_BLUNDER = 150 };

typedef struct {
    Move move;
    int points;
    Move reply; // in a value table, the analyst's best answer to the move; or MOVE_NONE
} Entry;

// What the moves of one position earn.
typedef struct {
    Entry *entries; // owned; in the file's order, no move twice
    guint count;
    int unlisted_points; // 0, except in a position that only has moves to avoid
} PointTable;

// The entry for `move`, or NULL.
const Entry *point_table_find(const PointTable *table, Move move);
// Appends an entry, unless the move has one.
void point_table_add(PointTable *table, Move move, int points);
int point_table_points(const PointTable *table, Move move);
// What the best move earns; a move is *best* when it earns this.
int point_table_top(const PointTable *table);
// The first best move that is listed, or MOVE_NONE.
Move point_table_best(const PointTable *table);
// The first listed move that earns other points in one than in the other, or MOVE_NONE.
Move point_table_difference(const PointTable *a, const PointTable *b);

typedef struct {
    char *id;    // short and stable: "STS7", "WAC", "fork"
    char *title; // "Offer of Simplification"; the id where there is no better
    int number;  // 1 to 15 for an STS theme, else 0
} Theme;

typedef struct {
    char *id;          // never NULL: "FILE.N" for the Nth position when the file has none
    bool is_unnamed;   // the file has none
    guint line;        // in its file
    guint number;      // among all the suite's positions, before any selection; from 1
    Position position; // what the player is asked
    guint theme;       // index into Suite.themes
    PointTable table;  // for the first move
    int max_points;    // the top of the position's scale; its table's top may be lower
    int mate;          // moves to mate, negative for the side that is mated; or 0
    bool has_points;   // the file gives points here, not just moves to find or avoid
    bool has_values;   // the table is a value table
    char *history;     // the SAN moves from the initial position to here, with spaces; or NULL

    // Lichess puzzles only. The solution alternates the solver's moves and the replies. The puzzle
    // earns max_points when every solver's move is the listed one or mates, else nothing.
    Move *solution;
    guint solution_length;
    int rating;
    char *tags; // all its themes, separated by spaces

    char *other_operations; // EPD operations that are not interpreted, as text; or NULL
} SuiteItem;

SuiteItem suite_item_copy(const SuiteItem *item);
// A new game that ends at the position: with its history, or else with no move.
Game *suite_item_game(const SuiteItem *item);
// Sets the history, if `game` starts at the initial position, from its first `plies` moves.
void suite_item_set_history(SuiteItem *item, const Game *game, guint plies);
// The same from text. Fails unless the moves lead to the item's position.
bool suite_item_read_history(SuiteItem *item, const char *moves, GError **error);
// What a best answer earns. Where only a distance to mate is given, the table is empty.
int suite_item_top(const SuiteItem *item);
// Whether the same answers are best in both, which have one position.
bool suite_items_share_best(const SuiteItem *first, const SuiteItem *second);
// Whether both have the same puzzle solution, or none.
bool suite_items_share_line(const SuiteItem *first, const SuiteItem *second);
// Frees what the item owns.
void suite_item_clear(SuiteItem *item);

// A line of an EPD file that is there for its readers.
typedef struct {
    guint after; // the number of the last position above it, or 0
    char *text;
} Comment;

typedef struct {
    char *name;         // for reports: the file's name, or several joined by " + "
    char *published_as; // the named suite with this content, such as "sts-v3" or "fresh", or NULL
    // SHA-256 of the ids, positions, themes and tables before any selection. It ignores line ends
    // and spelling. Run files and calibrations hold it, so its definition never changes.
    char *digest;
    guint total;       // positions before --filter and --limit
    bool is_puzzles;   // from a puzzle CSV: a position is solved or not
    bool has_values;   // every item has
    GArray *items;     // SuiteItem: the selection, in file order
    GPtrArray *themes; // Theme: STS themes by number, others as they first appear
    GArray *comments;  // Comment, in file order, if the request keeps them
} Suite;

// What is wanted of a suite: its scale, and which of its positions.
typedef struct {
    int max_points;      // --maxpoint, or 0 to take it from the file
    bool skip_bad;       // leave out unusable lines, with a warning, instead of refusing the file
    const char *filter;  // a regular expression that ids must match, or NULL
    guint limit;         // this many positions, spread evenly over the themes; 0 for all
    guint64 seed;        // picks the sample for `limit`
    bool allow_unsolved; // for analysis: a position without a solution stays, with an empty table
    bool keeps_comments; // for a new version of the file, which must lose no text
} SuiteRequest;

void theme_free(Theme *theme);

// No items or themes yet. Several owners may share a suite, and each frees it.
Suite *suite_new(void);
Suite *suite_without_items(const Suite *original);
Suite *suite_share(Suite *suite);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

static inline SuiteItem *suite_item(const Suite *suite, guint index) {
    return &g_array_index(suite->items, SuiteItem, index);
}

static inline const Theme *suite_theme(const Suite *suite, const SuiteItem *item) {
    return g_ptr_array_index(suite->themes, item->theme);
}
