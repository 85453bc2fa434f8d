#include "chess/typography.h"

#include <string.h>

static bool is_among(gunichar sign, const char *signs) {
    return g_utf8_strchr(signs, -1, sign) != NULL;
}

static bool is_quote(gunichar sign) {
    return is_among(sign, "“”„‟«»″");
}

const char *typography_ascii(gunichar sign) {
    // µ, ƒ and Δ are letters to Unicode, but evaluation signs in chess fonts.
    static const char *const spellings[][2] = {
        {"♔♚", "K"}, {"♕♛", "Q"},  {"♖♜", "R"},   {"♗♝", "B"},  {"♘♞", "N"},
        {"♙♟", "P"}, {"−", "-"},   {"…⋯", "..."}, {"½", "1/2"}, {"⁄∕", "/"},
        {"×✕", "x"}, {"†＋", "+"}, {"‡＃", "#"},  {"．․", "."}, {"＝", "="},
        {"（", "("}, {"）", ")"},  {"∗＊", "*"},  {"µƒΔ", " "},
    };
    if (sign < 0x80 || sign == 0xfffd)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (is_among(sign, spellings[i][0]))
            return spellings[i][1];
    if (g_unichar_type(sign) == G_UNICODE_DASH_PUNCTUATION)
        return "-";
    if (g_unichar_type(sign) == G_UNICODE_FORMAT || g_unichar_ismark(sign))
        return "";
    if (g_unichar_isalpha(sign) || g_unichar_isdigit(sign))
        return NULL;
    return is_quote(sign) ? "\"" : " ";
}

char *typography_plain(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *plain = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const char *ascii = typography_ascii(g_utf8_get_char(at));
        g_string_append_len(plain, ascii ? ascii : at, ascii ? -1 : g_utf8_next_char(at) - at);
    }
    return g_string_free(plain, FALSE);
}

void typography_plain_separators(GString *line) {
    if (g_str_is_ascii(line->str))
        return;
    char *out = line->str;
    gunichar opening = 0; // the quote that is open
    for (const char *at = line->str; *at;) {
        gunichar sign = g_utf8_get_char_validated(at, -1);
        bool is_valid = g_unichar_validate(sign);
        size_t length = is_valid ? (size_t)(g_utf8_next_char(at) - at) : 1;
        // Inside straight quotes, curly ones are text.
        if (sign == '"' || (is_valid && opening != '"' && is_quote(sign))) {
            opening = opening ? 0 : sign;
            *out++ = '"';
        } else if (sign == 0xa0 || (is_valid && !opening && g_unichar_isspace(sign))) {
            *out++ = ' ';
        } else if (!is_valid || opening || g_unichar_type(sign) != G_UNICODE_FORMAT) {
            length += sign == '\\' && (at[1] == '"' || at[1] == '\\');
            out = (char *)memmove(out, at, length) + length;
        }
        at += length;
    }
    g_string_truncate(line, (gsize)(out - line->str));
}
