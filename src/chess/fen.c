#include "chess/fen.h"

#include "base/pattern.h"
#include "base/text.h"
#include "chess/typography.h"

#include <string.h>

static const char castling_letters[] = "KQkqHAha";
static const int castling_corners[] = {7, 0, 63, 56};

typedef struct {
    const char *start;
    size_t length;
} Field;

static Field next_field(const char **text) {
    const char *start = *text + strspn(*text, " \t");
    size_t length = strcspn(start, " \t\r\n;,\"");
    *text = start + length;
    // Blogs and word processors turn a lone hyphen into a dash.
    bool is_dash = length == 3 && g_utf8_validate(start, 3, NULL) &&
                   g_utf8_next_char(start) == *text &&
                   g_strcmp0(typography_ascii(g_utf8_get_char(start)), "-") == 0;
    return is_dash ? (Field){"-", 1} : (Field){start, length};
}

static bool bad_field(Field field, const char *what, const char *expected, GError **error) {
    if (field.length == 0)
        return refuse(error, ERROR_INPUT, "the FEN lacks its %s: expected %s", what, expected);
    g_autofree char *text = g_strndup(field.start, MIN(field.length, 400));
    g_autofree char *shown = text_excerpt(text, 72);
    return refuse(error, ERROR_INPUT, "'%s' is not a FEN %s: expected %s", shown, what, expected);
}

static bool read_board(Field field, Position *position) {
    int file = 0, rank = 7;
    for (size_t i = 0; i < field.length; i++) {
        char letter = field.start[i];
        Piece piece = piece_from_letter((char)(letter & ~0x20)); // upper case
        if (letter == '/' && file == 8 && rank > 0) {
            file = 0;
            rank--;
        } else if (letter >= '1' && letter <= '8' && file < 8) {
            file += letter - '0';
        } else if (piece && file < 8) {
            Bitboard bit = square_bit(square_at(file++, rank));
            position->by_piece[piece] |= bit;
            position->by_color[g_ascii_isupper(letter) ? WHITE : BLACK] |= bit;
        } else {
            return false;
        }
    }
    return file == 8 && rank == 0;
}

static bool read_turn(Field field, Position *position) {
    position->turn = g_ascii_tolower(*field.start) == 'b' ? BLACK : WHITE;
    return field.length == 1 && strchr("wbWB", *field.start);
}

// How many men stand on their first rank, but not where standard chess sets them up.
static int count_shuffled(const Position *position) {
    Position initial = position_initial();
    Bitboard shuffled = 0;
    for (Color color = WHITE; color <= BLACK; color++)
        for (Piece piece = KNIGHT; piece <= KING; piece++)
            shuffled |= position_pieces(position, color, piece) & ~initial.by_piece[piece] &
                        rank_squares(color == WHITE ? 0 : 7);
    return bitboard_count(shuffled);
}

// Whether each claimed right has a rook on its side of a king at home, and not merely after a few
// moves of standard chess.
static bool is_set_up_for_chess960(const Position *position, unsigned claimed) {
    enum { MANY_SHUFFLED = 7, SOME_SHUFFLED = 5 };
    int files[2] = {0};
    for (guint right = 0; right < 4; right++) {
        Color color = right < 2 ? WHITE : BLACK;
        Bitboard home = rank_squares(color == WHITE ? 0 : 7);
        Bitboard king = position_pieces(position, color, KING) & home;
        Bitboard rooks = position_pieces(position, color, ROOK) & home;
        if (claimed >> right & 1 && (!king || !(rooks & (right % 2 ? king - 1 : ~(king - 1)))))
            return false;
        files[color] = king ? square_file(bitboard_first(king)) : 0;
    }
    if (claimed != 0xf)
        return count_shuffled(position) >= MANY_SHUFFLED;
    Bitboard homes = rank_squares(0) | rank_squares(1) | rank_squares(6) | rank_squares(7);
    return files[WHITE] == files[BLACK] || position_occupied(position) == homes ||
           count_shuffled(position) >= SOME_SHUFFLED;
}

// Chess960 writes the rooks' files, or KQkq for the outermost rooks wherever they stand.
static bool read_castling(Field field, Position *position, unsigned *repairs, GError **error) {
    static const char *const expected = "- or letters of KQkq (Chess960 is not supported)";
    unsigned claimed = 0;
    for (size_t i = 0; i < field.length; i++) {
        if (field.start[i] == '-')
            continue;
        const char *letter = strchr(castling_letters, field.start[i]);
        if (!letter)
            return bad_field(field, "castling field", expected, error);
        int corner = castling_corners[(letter - castling_letters) % 4];
        Color color = square_rank(corner) == 0 ? WHITE : BLACK;
        Bitboard king_home = square_bit(square_at(4, square_rank(corner)));
        claimed |= 1U << (letter - castling_letters);
        if ((position_pieces(position, color, ROOK) & square_bit(corner)) &&
            (position_pieces(position, color, KING) & king_home))
            position->castling_rooks |= square_bit(corner);
        else
            *repairs |= FEN_DROPPED_CASTLING;
    }
    if (*repairs & FEN_DROPPED_CASTLING &&
        (claimed > 0xf || is_set_up_for_chess960(position, claimed)))
        return refuse(error, ERROR_INPUT,
                      "these castling rights are those of Chess960, which is not supported; write "
                      "- for them to play the position without castling");
    return field.length > 0 || bad_field(field, "castling field", expected, error);
}

static bool read_en_passant(Field field, Position *position, unsigned *repairs) {
    if (field.length == 1 && *field.start == '-')
        return true;
    if (field.length != 2)
        return false;
    int file = g_ascii_tolower(field.start[0]) - 'a', rank = field.start[1] - '1';
    if (file < 0 || file > 7 || rank < 0 || rank > 7)
        return false;
    Color us = position->turn;
    int square = square_at(file, rank), back = us == WHITE ? 8 : -8;
    if (square_relative_rank(square, us) == 5 &&
        (position_pieces(position, color_other(us), PAWN) & square_bit(square - back)) &&
        !(position_occupied(position) & (square_bit(square) | square_bit(square + back))))
        position->en_passant = square;
    else
        *repairs |= FEN_DROPPED_EN_PASSANT;
    return true;
}

static void read_clock(const char **text, int least, int *clock, unsigned *repairs) {
    const char *rest = *text;
    Field field = next_field(&rest);
    if (field.length == 0 || strspn(field.start, "0123456789") != field.length)
        return;
    guint64 value = g_ascii_strtoull(field.start, NULL, 10);
    *clock = (int)CLAMP(value, (guint64)least, FEN_MAX_CLOCK);
    *repairs |= value > FEN_MAX_CLOCK ? FEN_CUT_CLOCK : 0;
    *text = rest;
}

static bool check_material(const Position *position, Color color, GError **error) {
    static const int at_start[] = {[KNIGHT] = 2, [BISHOP] = 2, [ROOK] = 2, [QUEEN] = 1};
    int kings = bitboard_count(position_pieces(position, color, KING));
    if (kings != 1)
        return refuse(error, ERROR_INPUT, "impossible position: %s has %d kings", color_name(color),
                      kings);
    int pawns_ever = bitboard_count(position_pieces(position, color, PAWN));
    for (Piece piece = KNIGHT; piece <= QUEEN; piece++)
        pawns_ever +=
            MAX(0, bitboard_count(position_pieces(position, color, piece)) - at_start[piece]);
    return pawns_ever <= 8 ||
           refuse(error, ERROR_INPUT,
                  "impossible position: %s has more than eight pawns and promoted pieces",
                  color_name(color));
}

static bool check_possible(const Position *position, GError **error) {
    if (!check_material(position, WHITE, error) || !check_material(position, BLACK, error))
        return false;
    if (position->by_piece[PAWN] & (rank_squares(0) | rank_squares(7)))
        return refuse(error, ERROR_INPUT,
                      "impossible position: a pawn is on the first or last rank");
    Color waiting = color_other(position->turn);
    if (position_attackers(position, position_king(position, waiting), position->turn,
                           position_occupied(position)))
        return refuse(error, ERROR_INPUT, "impossible position: %s is in check but not to move",
                      color_name(waiting));
    // One move gives two checks only by uncovering a line piece.
    Bitboard checkers = position_checkers(position);
    Bitboard steppers = position->by_piece[PAWN] | position->by_piece[KNIGHT];
    if (bitboard_count(checkers) > 2 || bitboard_count(checkers & steppers) > 1)
        return refuse(error, ERROR_INPUT, "impossible position: no move gives these checks on %s",
                      color_name(position->turn));
    return true;
}

bool fen_read(const char **text, Position *position, unsigned *repairs, GError **error) {
    Position read = {.en_passant = NO_SQUARE, .fullmove = 1};
    unsigned dropped = 0;
    Field field = next_field(text);
    if (!read_board(field, &read))
        return bad_field(field, "board", "eight ranks of eight squares", error);
    field = next_field(text);
    if (!read_turn(field, &read))
        return bad_field(field, "side to move", "w or b", error);
    field = next_field(text);
    if (!read_castling(field, &read, &dropped, error))
        return false;
    field = next_field(text);
    if (!read_en_passant(field, &read, &dropped))
        return bad_field(field, "en passant field", "- or a square", error);
    read_clock(text, 0, &read.halfmove_clock, &dropped);
    read_clock(text, 1, &read.fullmove, &dropped);
    if (!check_possible(&read, error))
        return false;
    position_settle_en_passant(&read);
    *position = read;
    if (repairs)
        *repairs = dropped;
    for (const char *repair; !repairs && (repair = fen_next_repair(&dropped));)
        g_warning("%s: %s", fen_format(position).text, repair);
    return true;
}

const char *fen_next_repair(unsigned *repairs) {
    static const char *const texts[] = {
        "dropped castling rights that the board cannot have (Chess960 is not supported)",
        "dropped an en passant square that the board cannot have",
        "lowered a move counter to 100000",
    };
    int first = g_bit_nth_lsf(*repairs, -1);
    *repairs &= *repairs - 1;
    return first < 0 ? NULL : texts[first];
}

void fen_warn_of_repairs(TextFile *file, guint line, unsigned repairs) {
    for (const char *repair; (repair = fen_next_repair(&repairs));)
        text_file_warn(file, line, "%s", repair);
}

bool fen_parse(const char *text, Position *position, GError **error) {
    return fen_parse_noting(text, position, NULL, error);
}

bool fen_parse_noting(const char *text, Position *position, unsigned *repairs, GError **error) {
    g_autofree char *plain = g_str_is_ascii(text) ? NULL : typography_plain(text);
    text = plain ? plain : text;
    if (!fen_read(&text, position, repairs, error))
        return false;
    text += strspn(text, " \t\r\n;");
    if (!*text)
        return true;
    g_autofree char *shown = text_excerpt(text, 40);
    return refuse(error, ERROR_INPUT, "unexpected '%s' after the FEN", shown);
}

static char *write_rank(char *out, const Position *position, int rank) {
    for (int file = 0; file < 8; file++) {
        int square = square_at(file, rank);
        if (position_occupied(position) & square_bit(square)) {
            char letter = PIECE_LETTERS[position_piece_at(position, square)];
            *out++ = position_color_at(position, square) == WHITE ? letter : letter - 'A' + 'a';
        } else if (file > 0 && g_ascii_isdigit(out[-1])) {
            out[-1]++;
        } else {
            *out++ = '1';
        }
    }
    return out;
}

FenText fen_format_short(const Position *position) {
    FenText fen = {0};
    char *out = fen.text;
    for (int rank = 7; rank >= 0; rank--) {
        out = write_rank(out, position, rank);
        *out++ = rank ? '/' : ' ';
    }
    *out++ = position->turn == WHITE ? 'w' : 'b';
    *out++ = ' ';
    for (size_t i = 0; i < G_N_ELEMENTS(castling_corners); i++)
        if (position->castling_rooks & square_bit(castling_corners[i]))
            *out++ = castling_letters[i];
    if (!position->castling_rooks)
        *out++ = '-';
    *out++ = ' ';
    if (position->en_passant == NO_SQUARE) {
        *out = '-';
    } else {
        *out++ = (char)('a' + square_file(position->en_passant));
        *out = (char)('1' + square_rank(position->en_passant));
    }
    return fen;
}

FenText fen_format(const Position *position) {
    FenText fen = fen_format_short(position);
    char *out = g_stpcpy(fen.text + strlen(fen.text), " ");
    out = g_stpcpy(text_write_number(out, position->halfmove_clock), " ");
    text_write_number(out, position->fullmove);
    return fen;
}

bool fen_opens(const char *text) {
    text += strspn(text, " \t\"");
    size_t length = strspn(text, "PNBRQKpnbrqk0123456789/"), slashes = 0;
    for (size_t i = 0; i < length; i++)
        slashes += text[i] == '/';
    return slashes > 2;
}

bool fen_occurs(const char *text) {
    static Pattern ranks = {"(?:/[pnbrqk1-8]{1,8}+){3}"};
    return pattern_occurs(&ranks, text);
}
