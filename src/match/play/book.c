#include "match/play/book.h"

#include "base/pattern.h"
#include "base/seed.h"
#include "base/sha256.h"
#include "base/text_file.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "chess/pgn/reader.h"
#include "chess/typography.h"
#include "suite/epd/operations.h"

#include <string.h>

enum { SAMPLE_LINES = 20, SAMPLE_OPENINGS = 100, LISTED_SKIPS = 5 };

typedef struct {
    Position start;
    guint plies;
    Move moves[];
} Opening;

struct Book {
    GPtrArray *openings;
    char *name;
    bool is_built_in;
};

typedef struct {
    const BookRequest *request;
    GPtrArray *openings;
    guint64 seen, skipped, of_chess960;
} Loader;

static bool wants_more(const Loader *loader) {
    return loader->request->shuffle || loader->openings->len < loader->request->wanted;
}

// Some positions of Chess960 pass for standard ones, so even a short match looks at more.
static bool reads_on(const Loader *loader) {
    return wants_more(loader) || loader->seen + loader->skipped < SAMPLE_OPENINGS;
}

// Shuffles as it goes and keeps only the first places, which makes them a fair sample.
static void keep(Loader *loader, Opening *opening) {
    const BookRequest *request = loader->request;
    GPtrArray *kept = loader->openings;
    guint64 place = loader->seen++;
    if (request->shuffle)
        place = seed_derive(seed_derive_text(request->seed, "book"), place) % loader->seen;
    if (place < kept->len) {
        Opening *displaced = kept->pdata[place];
        kept->pdata[place] = opening;
        opening = displaced;
    }
    if (kept->len < request->wanted)
        g_ptr_array_add(kept, opening);
    else
        g_free(opening);
}

static Game *replay(const Opening *opening) {
    Game *game = game_new(&opening->start);
    for (guint ply = 0; ply < opening->plies; ply++)
        game_push(game, opening->moves[ply]);
    return game;
}

static bool offer(Loader *loader, const Game *game, GError **error) {
    guint plies = MIN(game_plies(game), loader->request->max_plies);
    g_autofree Opening *opening = g_malloc(sizeof(Opening) + plies * sizeof(Move));
    opening->start = *game_position_at(game, 0);
    opening->plies = plies;
    for (guint ply = 0; ply < plies; ply++)
        opening->moves[ply] = game_move_at(game, ply);
    g_autoptr(Game) cut = replay(opening);
    if (game_ending(cut))
        return refuse(error, ERROR_INPUT, "the game is already over%s",
                      plies ? " (--opening-plies cuts games short)" : "");
    keep(loader, g_steal_pointer(&opening));
    return true;
}

static bool skip(Loader *loader, const GError *fault, GError **error) {
    static Pattern variant = {"(?:those of|not) (?:Chess ?960|Fischer)|\\(Chess960 is"};
    loader->of_chess960 += pattern_occurs(&variant, fault->message);
    loader->skipped++;
    if (!wants_more(loader))
        return true;
    if (!loader->request->skip_bad)
        return refuse(error, ERROR_INPUT, "%s. Mend it, or use --skip-bad", fault->message);
    if (loader->skipped <= LISTED_SKIPS)
        g_warning("%s; left out", fault->message);
    return true;
}

static bool read_pgn(Loader *loader, TextFile *file, GError **error) {
    g_autoptr(PgnReader) reader = pgn_reader_new(file, PGN_FOR_MOVES);
    while (reads_on(loader)) {
        const PgnGame *game;
        g_autoptr(GError) fault = NULL;
        PgnStatus status = pgn_reader_next(reader, &game, &fault);
        if (status == PGN_END)
            break;
        if (status == PGN_FAILED)
            return refuse(error, ERROR_INPUT, "%s", fault->message);
        if (status == PGN_GAME && !offer(loader, game->game, &fault))
            g_prefix_error(&fault, "%s:%u: ", loader->request->path, game->line);
        if (fault && !skip(loader, fault, error))
            return false;
    }
    return true;
}

// The line without the words that UCI puts before a position, and with the FEN for "startpos".
static const char *without_command(GString *line) {
    static Pattern command = {"^[ \\t\\x1a\"]*+(?:position +)?(?:(startpos)\\b|fen:? +)"};
    Span span = {0};
    typography_plain_separators(line);
    if (pattern_next(&command, line, &span)) {
        Position initial = position_initial();
        g_string_erase(line, 0, (gssize)span.end);
        g_string_prepend(line, span.group_end ? fen_format(&initial).text : "");
    }
    return line->str + strspn(line->str, " \t\f\x1a");
}

static bool offer_line(Loader *loader, TextFile *file, const char *line, GError **error) {
    unsigned repairs;
    g_autoptr(Game) game = epd_parse_game(line, true, &repairs, error);
    if (game && wants_more(loader))
        fen_warn_of_repairs(file, file->line_number, repairs);
    if (!game && !fen_occurs(line) && pgn_text_has_moves(line))
        g_prefix_error(error, "among FENs, moves need 'startpos moves' before them: ");
    return game && offer(loader, game, error);
}

static bool read_epd(Loader *loader, TextFile *taken, GError **error) {
    g_autoptr(TextFile) file = taken;
    bool has_begun = false;
    while (reads_on(loader) && !file->ended) {
        if (!text_file_next_line(file, error))
            return false;
        const char *line = without_command(file->line);
        if (epd_is_comment(line) || (!has_begun && epd_is_title(line)))
            continue;
        has_begun = true;
        g_autoptr(GError) fault = NULL;
        if (offer_line(loader, file, line, &fault))
            continue;
        g_prefix_error(&fault, "%s:%u: ", loader->request->path, file->line_number);
        if (!skip(loader, fault, error))
            return false;
    }
    return true;
}

static bool is_epd(const TextFile *file) {
    g_auto(GStrv) lines = text_file_peek(file, SAMPLE_LINES);
    for (char **line = lines; *line && **line != '[' && **line != '{'; line++) {
        g_autoptr(GString) text = g_string_new(*line);
        const char *start = without_command(text);
        g_autofree char *word = g_strndup(start, strcspn(start, " \t{"));
        if (fen_opens(start) || fen_occurs(word))
            return true;
    }
    return false;
}

static bool fill(Loader *loader, GError **error) {
    const char *path = loader->request->path;
    if (!path) {
        Position initial = position_initial();
        g_autoptr(Game) game = game_new(&initial);
        return offer(loader, game, error);
    }
    TextFile *file = loader->request->is_built_in ? text_file_of_resource("epd/balanced.txt", path)
                                                  : text_file_open(path, error);
    if (!file || !(is_epd(file) ? read_epd : read_pgn)(loader, file, error))
        return false;
    if (loader->of_chess960 > loader->seen)
        return refuse(error, ERROR_INPUT, "%s is a book of Chess960, which is not supported", path);
    if (loader->request->skip_bad && loader->skipped > LISTED_SKIPS)
        g_warning("%s: %" G_GUINT64_FORMAT " openings were left out", path, loader->skipped);
    return loader->seen ||
           refuse(error, ERROR_INPUT, "%s has no openings: give it FEN lines or PGN games", path);
}

char *book_digest(const Book *book, guint count) {
    g_autoptr(Sha256) checksum = sha256_new();
    for (guint i = 0; i < MIN(count, book_size(book)); i++) {
        const Opening *opening = book->openings->pdata[i];
        sha256_add_text(checksum, fen_format(&opening->start).text);
        for (guint ply = 0; ply < opening->plies; ply++)
            sha256_add_text(checksum, move_coordinates(opening->moves[ply]).text);
        sha256_add_text(checksum, "\n");
    }
    return sha256_finish(checksum);
}

Book *book_load(const BookRequest *request, GError **error) {
    g_autoptr(Book) book = g_new0(Book, 1);
    book->openings = g_ptr_array_new_with_free_func(g_free);
    BookRequest own = *request;
    own.shuffle |= own.is_built_in;
    if (!fill(&(Loader){&own, book->openings}, error))
        return NULL;
    book->name = own.path ? g_path_get_basename(own.path) : NULL;
    book->is_built_in = own.is_built_in;
    return g_steal_pointer(&book);
}

void book_free(Book *book) {
    if (!book)
        return;
    g_ptr_array_unref(book->openings);
    g_free(book->name);
    g_free(book);
}

guint book_size(const Book *book) {
    return book->openings->len;
}

Game *book_opening(const Book *book, guint index) {
    return replay(book->openings->pdata[index % book_size(book)]);
}

const char *book_name(const Book *book) {
    return book->name;
}

bool book_is_built_in(const Book *book) {
    return book->is_built_in;
}
