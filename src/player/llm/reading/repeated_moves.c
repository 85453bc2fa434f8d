#include "player/llm/reading/repeated_moves.h"

#include "base/pattern.h"
#include "chess/notation.h"
#include "player/llm/reading/move_patterns.h"

#include <stdlib.h>
#include <string.h>

enum { UNNUMBERED = G_MININT };

// One move of a run: moves with only blanks, line ends and asterisks between them, or a
// comma between two that followed each other in the game.
typedef struct {
    gsize start, end; // with its number and marks
    char move[16];
    int to;  // the square that it names last
    int ply; // that its number gives it, counted from the game's start position
} Token;

static bool next_token(const GString *text, const Game *game, Span *span, Token *token) {
    static Pattern numbered_move = {"(?<!\\d)" NUMBER "(?:(?<=\\.|\\. )\\n)?\\*{0,2}+(" NOTATION
                                    ")" MARKS};
    if (!pattern_next(&numbered_move, text, span))
        return false;
    *token = (Token){span->start, span->end, .ply = UNNUMBERED};
    memcpy(token->move, text->str + span->group_start, span->group_end - span->group_start);
    for (const char *at = token->move + 1; *at; at++)
        if (*at >= '1' && *at <= '8')
            token->to = square_at(g_ascii_tolower(at[-1]) - 'a', *at - '1');
    const char *number = text->str + span->start;
    if (span->start < span->group_start && g_ascii_isdigit(*number)) {
        const Position *start = game_position_at(game, 0);
        bool by_black = g_strstr_len(number, (gssize)(span->group_start - span->start), "..");
        token->ply = 2 * ((int)strtol(number, NULL, 10) - start->fullmove) + by_black -
                     (start->turn == BLACK);
    }
    return true;
}

static bool is_legal(const Game *game, const Token *token) {
    Move move;
    return move_parse(game_position(game), token->move, &move) == MOVE_PARSED;
}

// The move before the start position is unknown, but its piece stands where it went.
static bool could_have_led_to(const Position *position, const Token *token) {
    static Pattern parts = {"(?-i)^([KQRBN]?)(?:([a-h][1-8])|[a-h1-8])??[-x]?([a-h][1-8])$"};
    g_auto(GStrv) part = pattern_groups(&parts, token->move);
    if (!part)
        return false;
    int to = square_at(part[3][0] - 'a', part[3][1] - '1');
    Piece piece = position_piece_at(position, to);
    if (!piece || position_color_at(position, to) == position->turn)
        return false;
    if (*part[2])
        return !position_piece_at(position, square_at(part[2][0] - 'a', part[2][1] - '1'));
    // A capture on that square may well be the model's own, so it needs the opponent's number.
    return piece == (*part[1] ? piece_from_letter(*part[1]) : PAWN) &&
           (token->ply == -1 || !strchr(token->move, 'x'));
}

static bool repeats(const Game *game, int ply, const Token *token) {
    if (ply == -1 && !game_plies(game))
        return could_have_led_to(game_position(game), token);
    if (ply < 0 || ply >= (int)game_plies(game))
        return false;
    const Position *position = game_position_at(game, ply);
    Move played = game_move_at(game, ply), move;
    // Most differ in their square, which is quicker to see than to parse them.
    return (token->to == move_to(played) || position_is_castling(position, played)) &&
           move_parse(position, token->move, &move) == MOVE_PARSED && move == played;
}

// How many moves at the start of the run are the game's from `ply` on.
static int count_repeated(const Game *game, int ply, const Token *run, int length) {
    int count = 0;
    while (count < length && repeats(game, ply + count, &run[count]))
        count++;
    return count;
}

// How many moves at the start of the run repeat the game up to its last move. If they repeat only
// an earlier part, it is all of them: a move that follows those is for another position.
static int repeat_length(const Game *game, const Token *run, int length) {
    int plies = (int)game_plies(game);
    bool is_earlier = false;
    for (int start = -1; length > 1 && start < plies; start++) {
        int count = count_repeated(game, start, run, length);
        if (count > 1 && start + count == plies)
            return count;
        is_earlier |= count >= (start == run->ply ? 1 : start == 0 ? 2 : 3);
    }
    // A recapture can be spelt like the move that it answers. Then only a number tells them apart.
    bool numbered = run->ply == plies - 1 || (length > 1 && run[1].ply == plies);
    if (repeats(game, plies - 1, run) && (numbered || !is_legal(game, run)))
        return 1;
    // A model that counts from the position gives its own move the number 1.
    return is_earlier || (run->ply > 1 && repeats(game, run->ply, run)) ? length : 0;
}

// Appends the text from `*copied` to the end of the moves that the run repeats, without them.
static void skip_repeat(GString *kept, const GString *text, gsize *copied, const Game *game,
                        const GArray *tokens) {
    const Token *run = (const Token *)tokens->data;
    int length = (int)tokens->len, repeated = repeat_length(game, run, length);
    if (!repeated)
        return;
    g_string_append_len(kept, text->str + *copied, (gssize)(run->start - *copied));
    if (repeated == length) {
        g_string_append(kept, REPEAT_MARK);
        *copied = run[length - 1].end;
        return;
    }
    // Where the model plays on for both sides, only its first move is for this position.
    int last = repeated;
    for (int ply = (int)game_plies(game) + 1; last + 1 < length; last++, ply++) {
        bool by_black = (ply + (game_position_at(game, 0)->turn == BLACK)) % 2;
        if (run[last + 1].ply != ply && !(by_black && run[last + 1].ply == UNNUMBERED))
            break;
    }
    const Token *own = &run[repeated];
    g_string_append_len(kept, text->str + own->start, (gssize)(own->end - own->start));
    *copied = run[last].end;
}

static bool goes_on(const GString *text, const Game *game, const Token *last, const Token *next) {
    if (next->start <= last->end + strspn(text->str + last->end, " \n*"))
        return true;
    bool has_comma = next->start <= last->end + strspn(text->str + last->end, " \n*,");
    for (int ply = 1; has_comma && ply < (int)game_plies(game); ply++)
        if (repeats(game, ply - 1, last) && repeats(game, ply, next))
            return true;
    return false;
}

void repeated_moves_remove(GString *text, const Game *game) {
    g_autoptr(GString) kept = g_string_new(NULL);
    g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(Token));
    gsize copied = 0;
    Span span = {0};
    Token token;
    bool more = next_token(text, game, &span, &token);
    for (bool first = true; more; first = false) {
        g_array_set_size(run, 0);
        do {
            g_array_append_val(run, token);
            more = next_token(text, game, &span, &token);
        } while (more && goes_on(text, game, &g_array_index(run, Token, run->len - 1), &token));
        // A reply's only move is its answer, to be refused by name if it is the opponent's.
        if (!first || more || run->len > 1 || token.ply != UNNUMBERED)
            skip_repeat(kept, text, &copied, game, run);
    }
    g_string_append(kept, text->str + copied);
    g_string_assign(text, kept->str);
}
