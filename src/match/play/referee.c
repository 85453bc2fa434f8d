#include "match/play/referee.h"

#include "base/seed.h"

struct Referee {
    PlayedGame *played;
    Rules rules;
    guint64 seed;
    gint64 clock_us[2];
    bool knows_game[2];
};

Referee *referee_new(const Game *opening, const Rules *rules, guint64 seed) {
    Referee *referee = g_new(Referee, 1);
    *referee =
        (Referee){played_new(opening),
                  *rules,
                  seed,
                  {rules->clocks[WHITE].time_ms * 1000, rules->clocks[BLACK].time_ms * 1000}};
    played_end_by_rule(referee->played);
    return referee;
}

void referee_free(Referee *referee) {
    if (referee)
        played_free(referee->played);
    g_free(referee);
}

const PlayedGame *referee_game(const Referee *referee) {
    return referee->played;
}

static guint plies_played(const PlayedGame *played) {
    return game_plies(played->game) - played->opening_plies;
}

// For the side to move, this move included; 0 when the clock must last the whole game.
static int moves_to_go(const Referee *referee) {
    int period = referee->rules.clocks[game_position(referee->played->game)->turn].moves;
    return period ? period - (int)(plies_played(referee->played) / 2) % period : 0;
}

Request referee_request(Referee *referee, const Limit *limit) {
    const Game *game = referee->played->game;
    Color side = game_position(game)->turn;
    Request request = {.game = game,
                       .limit = *limit,
                       .new_game = !referee->knows_game[side],
                       .in_game = true,
                       .seed = seed_derive(referee->seed, game_plies(game))};
    referee->knows_game[side] = true;
    if (referee->rules.clocks[side].time_ms) {
        for (Color color = WHITE; color <= BLACK; color++) {
            // Engines expect two clocks, even where the opponent plays without one.
            Color shown = referee->rules.clocks[color].time_ms ? color : side;
            request.limit.clock_ms[color] = MAX(1, referee->clock_us[shown] / 1000);
            request.limit.increment_ms[color] = referee->rules.clocks[shown].increment_ms;
        }
        request.limit.margin_ms = referee->rules.margin_ms;
        request.limit.moves_to_go = moves_to_go(referee);
    }
    return request;
}

static void end(PlayedGame *played, Ending ending, GameResult result) {
    played->ending = ending;
    played->result = result;
}

static void count_effort(PlayedGame *played, Color side, const Answer *answer) {
    effort_add(&played->sides[side], &answer->effort);
    played->sides[side].illegal_tries +=
        answer->outcome == OUTCOME_ILLEGAL && !answer->effort.illegal_tries;
    played->time_ms[side] += (answer->time_us + 500) / 1000;
    if (answer->transcript) {
        MoveTranscript transcript = {game_plies(played->game), g_ptr_array_ref(answer->transcript)};
        g_array_append_val(played->transcripts, transcript);
    }
}

// False when the flag has fallen.
static bool press_clock(Referee *referee, Color side, gint64 used_us) {
    const Clock *clock = &referee->rules.clocks[side];
    gint64 left = referee->clock_us[side] - used_us;
    gint64 gained_ms = clock->increment_ms + (moves_to_go(referee) == 1 ? clock->time_ms : 0);
    referee->clock_us[side] = MAX(0, left) + gained_ms * 1000;
    return !clock->time_ms || left >= -referee->rules.margin_ms * 1000;
}

// Whether each side's last `moves` moves all have a score, for White, from `least` to `most`.
static bool scores_agree(const PlayedGame *played, int moves, int least, int most) {
    guint plies = game_plies(played->game), wanted = 2 * (guint)moves;
    if (wanted == 0 || wanted > plies)
        return false;
    for (guint ply = plies; ply-- > plies - wanted;) {
        const MoveNote *note = played_note(played, ply);
        int score = game_position_at(played->game, ply)->turn == WHITE ? note->score : -note->score;
        if (!note->has_score || score < least || score > most)
            return false;
    }
    return true;
}

static void adjudicate(PlayedGame *played, const Rules *rules) {
    if (scores_agree(played, rules->win.moves, rules->win.score, G_MAXINT))
        end(played, ENDING_ADJUDICATION, RESULT_WHITE_WINS);
    else if (scores_agree(played, rules->win.moves, G_MININT, -rules->win.score))
        end(played, ENDING_ADJUDICATION, RESULT_BLACK_WINS);
    else if (game_position(played->game)->fullmove >= rules->draw.from &&
             scores_agree(played, rules->draw.moves, -rules->draw.score, rules->draw.score))
        end(played, ENDING_ADJUDICATION, RESULT_DRAW);
    else if (rules->max_moves && plies_played(played) >= 2 * (guint)rules->max_moves)
        end(played, ENDING_MOVE_CAP, RESULT_DRAW);
}

void referee_judge(Referee *referee, const Answer *answer) {
    PlayedGame *played = referee->played;
    const Position *position = game_position(played->game);
    Color side = position->turn, other = color_other(side);
    count_effort(played, side, answer);
    if (answer->outcome != OUTCOME_MOVE && !answer->resigned) {
        played->failure = answer->outcome;
        played->detail = g_strdup(answer->detail);
    }
    if (!press_clock(referee, side, answer->time_us) && answer->outcome != OUTCOME_CRASH) {
        end(played, ENDING_TIME,
            game_can_mate(position, other) ? result_win_for(other) : RESULT_DRAW);
    } else if (answer->outcome != OUTCOME_MOVE) {
        end(played, ending_of_failure(answer), result_win_for(other));
    } else {
        played_push(played, answer->move,
                    (MoveNote){answer->has_score, answer->has_score ? answer->score : 0,
                               answer->depth, (answer->time_us + 500) / 1000});
        if (!played_end_by_rule(played))
            adjudicate(played, &referee->rules);
    }
}

bool referee_take_back(Referee *referee, guint plies) {
    PlayedGame *played = referee->played;
    if (plies > plies_played(played))
        return false;
    while (plies-- > 0)
        game_pop(played->game);
    g_array_set_size(played->notes, game_plies(played->game));
    referee->knows_game[WHITE] = referee->knows_game[BLACK] = false;
    return true;
}

Referee *referee_resume(const PlayedGame *played, const Rules *rules, guint64 seed) {
    g_autoptr(Game) opening = game_copy(played->game);
    while (game_plies(opening) > played->opening_plies)
        game_pop(opening);
    Referee *referee = referee_new(opening, rules, seed);
    for (guint ply = played->opening_plies; ply < game_plies(played->game); ply++) {
        const MoveNote *note = played_note(played, ply);
        press_clock(referee, game_position_at(played->game, ply)->turn, 1000 * note->time_ms);
        played_push(referee->played, game_move_at(played->game, ply), *note);
    }
    memcpy(referee->played->sides, played->sides, sizeof played->sides);
    memcpy(referee->played->time_ms, played->time_ms, sizeof played->time_ms);
    for (guint i = 0; i < played->transcripts->len; i++) {
        MoveTranscript transcript = g_array_index(played->transcripts, MoveTranscript, i);
        g_ptr_array_ref(transcript.messages);
        g_array_append_val(referee->played->transcripts, transcript);
    }
    return referee;
}

static bool is_untimed(const Referee *referee, const Opponent opponents[2], Color side) {
    return !referee->rules.clocks[side].time_ms && !opponents[side].limit.movetime_ms;
}

bool referee_finish(Referee *referee, Worker *worker, const Opponent opponents[2], GError **error) {
    // Both get ready at once, unless that could take a core from a timed search.
    Color second = color_other(game_position(referee->played->game)->turn);
    if (!referee->knows_game[second] && is_untimed(referee, opponents, WHITE) &&
        is_untimed(referee, opponents, BLACK))
        worker_expect_game(worker, opponents[second].player);
    while (referee->played->result == RESULT_NONE) {
        const Opponent *opponent = &opponents[game_position(referee->played->game)->turn];
        Request request = referee_request(referee, &opponent->limit);
        g_autoptr(Answer) answer = worker_play(worker, opponent->player, &request, error);
        if (!answer)
            return false;
        referee_judge(referee, answer);
    }
    return true;
}

PlayedGame *referee_release(Referee *referee) {
    g_autoptr(Referee) done = referee;
    return g_steal_pointer(&done->played);
}

PlayedGame *referee_play(Worker *worker, const Opponent opponents[2], const Game *opening,
                         const Rules *rules, guint64 seed, GError **error) {
    g_autoptr(Referee) referee = referee_new(opening, rules, seed);
    return referee_finish(referee, worker, opponents, error) ? g_steal_pointer(&referee->played)
                                                             : NULL;
}
