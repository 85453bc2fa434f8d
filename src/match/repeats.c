#include "match/repeats.h"

#include "base/seed.h"

enum { ANY_SEED = 1 };

struct Repeats {
    const char *const *paths;
    GHashTable *files; // by fingerprint: 1 + the file that had it first
    guint hashed_file; // 1 + the one whose content is hashed
    guint64 content;
};

Repeats *repeats_new(const char *const *paths) {
    return g_memdup2(&(Repeats){paths, g_hash_table_new(NULL, NULL)}, sizeof(Repeats));
}

void repeats_free(Repeats *repeats) {
    g_hash_table_unref(repeats->files);
    g_free(repeats);
}

static guint64 content_of(Repeats *repeats, guint file) {
    if (repeats->hashed_file == file + 1)
        return repeats->content;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(repeats->paths[file], FALSE, NULL);
    g_autoptr(GBytes) bytes = mapped ? g_mapped_file_get_bytes(mapped) : NULL;
    repeats->hashed_file = file + 1;
    return repeats->content = bytes ? g_bytes_hash(bytes) : file;
}

// A bare result can be known only by its place.
static guint64 hash_of(Repeats *repeats, const GameRow *row) {
    const Game *game = row->played->game;
    guint64 sum = seed_derive(game_hash(game, game_plies(game)), row->played->result);
    sum = seed_derive_text(seed_derive_text(sum, row->names[WHITE]), row->names[BLACK]);
    if (game_plies(game))
        return sum;
    return row->pair == NO_PAIR || row->is_pair_guessed
               ? seed_derive(sum + content_of(repeats, row->file), row->number)
               : seed_derive(sum, (guint64)row->pair);
}

static guint find(const Repeats *repeats, guint64 key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(repeats->files, GSIZE_TO_POINTER(key)));
}

static void add(Repeats *repeats, guint64 key, guint file) {
    g_hash_table_insert(repeats->files, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(file + 1));
}

// A random mover's short games can be alike by chance. They repeat unless their seeds differ.
void repeats_judge(Repeats *repeats, GameRow *row) {
    if (row->evidence == GAME_VOID)
        return;
    guint64 hash = hash_of(repeats, row), seeded = seed_derive(hash, ANY_SEED);
    row->fingerprint =
        row->seed ? seed_derive_text(seed_derive(hash, (guint64)row->pair), row->seed) : hash;
    guint earlier = find(repeats, hash);
    earlier = earlier ? earlier : find(repeats, row->seed ? row->fingerprint : seeded);
    row->evidence = !earlier ? GAME_COUNTS : earlier == row->file + 1 ? GAME_REPEAT : GAME_COPY;
    if (!earlier)
        add(repeats, row->fingerprint, row->file);
    if (!earlier && row->seed)
        add(repeats, seeded, row->file);
}
