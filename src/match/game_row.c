#include "match/game_row.h"

#include "base/seed.h"
#include "chess/fen.h"
#include "chess/pgn/reader.h"
#include "chess/pgn/writer.h"

static gint64 tag_number(GHashTable *tags, const char *name, gint64 most) {
    gint64 number = g_ascii_strtoll(pgn_tag(tags, name, "0"), NULL, 10);
    return CLAMP(number, 0, most);
}

static gint64 tries_of(GHashTable *tags, Color color, const char *kind) {
    g_autofree char *name = g_strconcat(color == WHITE ? "white" : "black", kind, "tries", NULL);
    return tag_number(tags, name, G_MAXINT32);
}

PlayedGame *game_row_played(const Game *game, GHashTable *tags, GameResult result) {
    PlayedGame *played = played_new(game);
    played->opening_plies = (guint)tag_number(tags, "bookplies", game_plies(game));
    if (!played_end_by_rule(played) || played->result != result)
        played->ending = ending_from_name(pgn_tag(tags, "ending", ""));
    played->result = result;
    for (Color color = WHITE; color <= BLACK; color++)
        played->sides[color] = (Effort){.illegal_tries = tries_of(tags, color, "illegal"),
                                        .cut_off = tries_of(tags, color, "cutoff"),
                                        .filtered = tries_of(tags, color, "filtered")};
    return played;
}

void game_row_read_tags(GameRow *row, GHashTable *tags) {
    row->pair = tag_number(tags, "openingpair", G_MAXINT64) - 1;
    row->date = pgn_tag(tags, "date", NULL);
    row->seed = pgn_tag(tags, "seed", NULL);
    row->round = pgn_tag(tags, "round", "?");
    // The first player has White in the odd games, which are numbered like "7" or "4.1".
    const char *dot = strrchr(row->round, '.');
    gint64 number = g_ascii_strtoll(dot ? dot + 1 : row->round, NULL, 10);
    row->first = number <= 0 ? NO_FIRST : number % 2 ? WHITE : BLACK;
    for (Color color = WHITE; color <= BLACK; color++) {
        const char *clock = pgn_tag(tags, color == WHITE ? "whitetimecontrol" : "blacktimecontrol",
                                    pgn_tag(tags, "timecontrol", ""));
        // "-" stands for none, and "?" for unknown.
        row->clocks[color] = g_ascii_isdigit(*clock) ? clock : NULL;
    }
}

void game_row_count_moves(GameRow *row) {
    const PlayedGame *played = row->played;
    guint plies = game_plies(played->game), chosen = plies - played->opening_plies;
    Color first = game_position_at(played->game, played->opening_plies)->turn;
    row->length = plies ? (plies + 1 + (game_position_at(played->game, 0)->turn == BLACK)) / 2 : 0;
    row->moves[first] = (chosen + 1) / 2;
    row->moves[color_other(first)] = chosen / 2;
}

guint64 game_hash(const Game *game, guint plies) {
    guint64 sum = seed_derive_text(0, fen_format_short(game_position_at(game, 0)).text);
    for (guint ply = 0; ply < plies; ply++)
        sum = seed_derive(sum, game_move_at(game, ply));
    return sum;
}

char *game_row_pgn(const GameRow *row, bool with_comments) {
    g_autofree char *pair = g_strdup_printf("%" G_GINT64_FORMAT, row->pair + 1);
    PgnTags tags = {"sts_rating match",
                    row->date,
                    row->round,
                    row->names[WHITE],
                    row->names[BLACK],
                    {row->clocks[WHITE], row->clocks[BLACK]},
                    row->pair == NO_PAIR ? NULL : pair,
                    row->seed};
    return pgn_format(row->played, &tags, with_comments);
}
