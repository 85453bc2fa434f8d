#include "chess/variation.h"

#include "base/text.h"

// The next word without its move number, as in "12.Nf3" and "12. ... Nf6"; "" at the end.
static const char *next_move(char **text) {
    for (;;) {
        const char *word = text_next_word(text), *dot = word + strspn(word, "0123456789");
        if (*dot != '.')
            return word;
        word = dot + strspn(dot, ".");
        if (*word)
            return word;
    }
}

Variation variation_read(const Position *start, const char *text) {
    Variation variation = {*start, *start};
    g_autofree char *words = g_strdup(text ? text : "");
    for (char *rest = words; variation.length < VARIATION_MAX_PLIES;) {
        const char *word = next_move(&rest);
        Move move;
        MoveParse parse = move_parse(&variation.end, word, &move);
        if (parse == MOVE_ILLEGAL)
            g_strlcpy(variation.illegal.text, word, sizeof variation.illegal.text);
        if (parse != MOVE_PARSED)
            break;
        variation.moves[variation.length++] = move;
        variation.end = position_after(&variation.end, move);
    }
    return variation;
}

Move variation_first_move(const Position *start, const char *text) {
    g_autofree char *words = g_strdup(text);
    Move move;
    move_parse(start, next_move(&(char *){words}), &move);
    return move;
}

static char *spelled(const Variation *variation, bool in_san) {
    GString *text = g_string_new(NULL);
    Position position = variation->start;
    for (const Move *move = variation->moves; move < variation->moves + variation->length; move++) {
        MoveText word = in_san ? move_san(&position, *move) : move_coordinates(*move);
        g_string_append_c(g_string_append(text, word.text), ' ');
        position = position_after(&position, *move);
    }
    if (*variation->illegal.text)
        g_string_append_printf(text, in_san ? "%s (illegal)" : "%s", variation->illegal.text);
    return g_string_free(text, !*g_strchomp(text->str));
}

char *variation_coordinates(const Variation *variation) {
    return spelled(variation, false);
}

char *variation_san(const Variation *variation) {
    return spelled(variation, true);
}
