#include "chess/notation.h"

#include "base/text.h"
#include "chess/moves.h"
#include "chess/typography.h"

#include <string.h>

// What a move's text says, before it is held against a position.
typedef struct {
    Piece piece; // NO_PIECE: whatever stands on the origin
    Bitboard origins;
    int to;
    Piece promotion;
} WrittenMove;

enum { CORE_SIZE = 12 };

static char *write_square(char *out, int square) {
    *out++ = (char)('a' + square_file(square));
    *out++ = (char)('1' + square_rank(square));
    return out;
}

MoveText move_coordinates(Move move) {
    MoveText written = {0};
    char *out = write_square(write_square(written.text, move_from(move)), move_to(move));
    if (move_promotion(move))
        *out = g_ascii_tolower(PIECE_LETTERS[move_promotion(move)]);
    return written;
}

static char *write_origin(char *out, const Position *position, Piece piece, Move move) {
    int from = move_from(move);
    Bitboard rivals = 0;
    Bitboard others = position_pieces(position, position->turn, piece) & ~square_bit(from);
    while (others) {
        int other = bitboard_pop(&others);
        if (move_is_legal(position, move_new(other, move_to(move), NO_PIECE)))
            rivals |= square_bit(other);
    }
    bool shares_file = rivals & file_squares(square_file(from));
    if (rivals && (!shares_file || (rivals & rank_squares(square_rank(from)))))
        *out++ = (char)('a' + square_file(from));
    if (shares_file)
        *out++ = (char)('1' + square_rank(from));
    return out;
}

MoveText move_san(const Position *position, Move move) {
    MoveText written = {0};
    char *out = written.text;
    Piece piece = position_piece_at(position, move_from(move));
    bool captures = position_captured(position, move) != NO_PIECE;
    if (position_is_castling(position, move)) {
        out = g_stpcpy(out, move_to(move) > move_from(move) ? "O-O" : "O-O-O");
    } else {
        if (piece != PAWN) {
            *out++ = PIECE_LETTERS[piece];
            out = write_origin(out, position, piece, move);
        } else if (captures) {
            *out++ = (char)('a' + square_file(move_from(move)));
        }
        if (captures)
            *out++ = 'x';
        out = write_square(out, move_to(move));
        if (move_promotion(move)) {
            *out++ = '=';
            *out++ = PIECE_LETTERS[move_promotion(move)];
        }
    }
    Position after = position_after(position, move);
    if (position_in_check(&after))
        *out = moves_exist(&after) ? '+' : '#';
    return written;
}

// Copies the letters and digits that carry meaning, and returns how many; 0 if there are too many.
static size_t strip_marks(const char *text, char core[CORE_SIZE]) {
    size_t length = 0;
    for (; *text; text++) {
        if (g_ascii_isalnum(*text) ? *text == 'x' || *text == 'X'
                                   : strchr(" \t\r\n+#!?=-:()/.", *text) != NULL)
            continue;
        if (length == CORE_SIZE - 1)
            return 0;
        core[length++] = *text;
    }
    if (length > 3 && core[length - 2] == 'e' && core[length - 1] == 'p')
        length -= 2;
    core[length] = '\0';
    return length;
}

static int file_of(char letter) {
    int file = g_ascii_tolower(letter) - 'a';
    return file >= 0 && file < 8 ? file : -1;
}

static int rank_of(char digit) {
    return digit >= '1' && digit <= '8' ? digit - '1' : -1;
}

// Reads [file][rank] square [promotion]: what follows the piece letter, if `piece` names one.
static bool read_written(const char *core, size_t length, Piece piece, WrittenMove *written) {
    *written = (WrittenMove){.piece = piece, .origins = ~(Bitboard)0};
    if (length > 2 && g_ascii_isalpha(core[length - 1]) && strchr("NBRQnbrq", core[length - 1]))
        written->promotion = piece_from_letter(g_ascii_toupper(core[--length]));
    if (length < 2 || file_of(core[length - 2]) < 0 || rank_of(core[length - 1]) < 0)
        return false;
    written->to = square_at(file_of(core[length - 2]), rank_of(core[length - 1]));
    const char *at = core, *end = core + length - 2;
    int file = at < end ? file_of(*at) : -1;
    bool has_file = file >= 0;
    at += has_file;
    if (has_file)
        written->origins &= file_squares(file);
    int rank = at < end ? rank_of(*at) : -1;
    bool has_rank = rank >= 0;
    at += has_rank;
    if (has_rank)
        written->origins &= rank_squares(rank);
    if (!piece && !has_rank && file == square_file(written->to))
        return false; // "bb3" is a bishop's move
    if (!piece && !has_file)
        written->origins &= file_squares(square_file(written->to));
    if (!piece && !has_rank)
        written->piece = PAWN;
    return at == end && (piece || has_file || !has_rank);
}

static MoveParse match_castling(const Position *position, bool kingside, Move *move) {
    int king = position_king(position, position->turn);
    Move castling = move_new(king, (kingside ? king + 2 : king - 2) & 63, NO_PIECE);
    if (!position_is_castling(position, castling) || !move_is_legal(position, castling))
        return MOVE_ILLEGAL;
    *move = castling;
    return MOVE_PARSED;
}

static MoveParse match_written(const Position *position, const WrittenMove *written, Move *move) {
    Color us = position->turn;
    Bitboard origins = written->origins & position->by_color[us];
    if (written->piece)
        origins &= position->by_piece[written->piece];
    else if ((origins & position->by_piece[KING]) && !written->promotion &&
             (position->castling_rooks & position->by_color[us] & square_bit(written->to)))
        return match_castling(position, written->to > position_king(position, us), move);

    bool lacks_promotion = !written->promotion && square_relative_rank(written->to, us) == 7;
    Move found = MOVE_NONE;
    while (origins) {
        int from = bitboard_pop(&origins);
        Move candidate = move_new(from, written->to, written->promotion);
        if (lacks_promotion && move_is_legal(position, move_new(from, written->to, QUEEN)))
            return MOVE_AMBIGUOUS;
        if (!move_is_legal(position, candidate))
            continue;
        if (found)
            return MOVE_AMBIGUOUS;
        found = candidate;
    }
    *move = found;
    return found ? MOVE_PARSED : MOVE_ILLEGAL;
}

static MoveParse parse_as(const Position *position, const char *core, size_t length, Piece piece,
                          Move *move) {
    WrittenMove written;
    size_t letter = piece != NO_PIECE;
    if (!read_written(core + letter, length - letter, piece, &written))
        return MOVE_INVALID;
    return match_written(position, &written, move);
}

// The legal move that is written just like "g1f3", as nearly all in big files are; or MOVE_NONE.
static Move plain_coordinates(const Position *position, const char *text) {
    for (int i = 0; i < 4; i++)
        if ((unsigned)(text[i] - (i % 2 ? '1' : 'a')) >= 8)
            return MOVE_NONE;
    Move move = move_new(square_at(text[0] - 'a', text[1] - '1'),
                         square_at(text[2] - 'a', text[3] - '1'), NO_PIECE);
    return !text[4] && move_is_legal(position, move) ? move : MOVE_NONE;
}

MoveParse move_parse(const Position *position, const char *text, Move *move) {
    *move = plain_coordinates(position, text);
    if (*move)
        return MOVE_PARSED;
    g_autofree char *plain = g_str_is_ascii(text) ? NULL : typography_plain(text);
    char core[CORE_SIZE] = {0};
    size_t length = strip_marks(plain ? plain : text, core);
    if (length < 2)
        return MOVE_INVALID;
    if (length <= 3 && strspn(core, "Oo0") == length)
        return match_castling(position, length == 2, move);
    Piece piece = piece_from_letter(g_ascii_toupper(core[0]));
    if (piece != BISHOP)
        return parse_as(position, core, length, piece, move);

    // "b" is a file first and "B" a bishop first. Only text without a lower-case letter, whose case
    // says nothing, lets an illegal "B…" be a pawn's move.
    bool upper = core[0] == 'B';
    MoveParse first = parse_as(position, core, length, upper ? BISHOP : NO_PIECE, move);
    bool case_is_meant = upper && strpbrk(core, "abcdefgh");
    if (first == MOVE_PARSED || first == MOVE_AMBIGUOUS || (first == MOVE_ILLEGAL && case_is_meant))
        return first;
    MoveParse second = parse_as(position, core, length, upper ? NO_PIECE : BISHOP, move);
    return second == MOVE_INVALID ? first : second;
}

bool move_read(const Position *position, const char *text, Move *move, GError **error) {
    static const char *const causes[] = {
        [MOVE_INVALID] = "is not a move: write it like Nf3 or g1f3",
        [MOVE_ILLEGAL] = "is illegal in this position",
        [MOVE_AMBIGUOUS] = "is ambiguous: name the square it comes from, or the promotion piece",
    };
    MoveParse result = move_parse(position, text, move);
    if (result == MOVE_PARSED)
        return true;
    g_autofree char *shown = text_excerpt(text, 40);
    if (strstr(shown, "\ufffd"))
        return refuse(error, ERROR_INPUT, "'%s' is not UTF-8: save the file as UTF-8 text", shown);
    WrittenMove rest;
    char core[CORE_SIZE];
    size_t length = strip_marks(shown, core);
    if (length > 2 && strchr("SLTDCFA", *core) && read_written(core + 1, length - 1, KING, &rest))
        return refuse(error, ERROR_INPUT,
                      "'%s' has the piece letter of another language: write K, Q, R, B or N",
                      shown);
    return refuse(error, ERROR_INPUT, "'%s' %s", shown, causes[result]);
}

bool move_is_null(const char *text) {
    static const char *const spellings[] = {"--", "Z0", "0000", "@@@@", "<>", "null", "pass"};
    size_t length = strcspn(text, "+#!?");
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (length == strlen(spellings[i]) && g_ascii_strncasecmp(text, spellings[i], length) == 0)
            return true;
    return false;
}
