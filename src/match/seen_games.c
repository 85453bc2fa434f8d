#include "match/seen_games.h"

#include "base/seed.h"

enum { ANY_SEED = 1 };

struct SeenGames {
    const char *const *paths;
    GHashTable *files; // by fingerprint: 1 + the file that had it first
    guint hashed_file; // 1 + the one whose content is hashed
    guint64 content;
};

SeenGames *seen_games_new(const char *const *paths) {
    return g_memdup2(&(SeenGames){paths, g_hash_table_new(NULL, NULL)}, sizeof(SeenGames));
}

void seen_games_free(SeenGames *seen) {
    g_hash_table_unref(seen->files);
    g_free(seen);
}

static guint64 content_of(SeenGames *seen, guint file) {
    if (seen->hashed_file == file + 1)
        return seen->content;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(seen->paths[file], FALSE, NULL);
    g_autoptr(GBytes) bytes = mapped ? g_mapped_file_get_bytes(mapped) : NULL;
    seen->hashed_file = file + 1;
    return seen->content = bytes ? g_bytes_hash(bytes) : file;
}

// A bare result can be known only by its place.
static guint64 hash_of(SeenGames *seen, const GameRow *row) {
    const Game *game = row->played->game;
    guint64 sum = seed_derive(game_hash(game, game_plies(game)), row->played->result);
    sum = seed_derive_text(seed_derive_text(sum, row->names[WHITE]), row->names[BLACK]);
    if (game_plies(game))
        return sum;
    return row->pair == NO_PAIR || row->is_pair_guessed
               ? seed_derive(sum + content_of(seen, row->file), row->number)
               : seed_derive(sum, (guint64)row->pair);
}

static guint find(const SeenGames *seen, guint64 key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(seen->files, GSIZE_TO_POINTER(key)));
}

static void add(SeenGames *seen, guint64 key, guint file) {
    g_hash_table_insert(seen->files, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(file + 1));
}

// A random mover's short games can be alike by chance. They repeat unless their seeds differ.
void seen_games_judge(SeenGames *seen, GameRow *row) {
    if (row->evidence == GAME_VOID)
        return;
    guint64 hash = hash_of(seen, row), seeded = seed_derive(hash, ANY_SEED);
    row->fingerprint =
        row->seed ? seed_derive_text(seed_derive(hash, (guint64)row->pair), row->seed) : hash;
    guint earlier = find(seen, hash);
    earlier = earlier ? earlier : find(seen, row->seed ? row->fingerprint : seeded);
    row->evidence = !earlier ? GAME_COUNTS : earlier == row->file + 1 ? GAME_REPEAT : GAME_COPY;
    if (!earlier)
        add(seen, row->fingerprint, row->file);
    if (!earlier && row->seed)
        add(seen, seeded, row->file);
}
