"""Positions with a reply to each prompt, of every sort that a model gives."""

import itertools

import chess

from llm_server import Say

# The solver has one move, two, and two of which the last may be either of two mates.
PUZZLES = """PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl
""" + "".join(
    f"{name},{fen},{moves},1500,75,90,100,{theme},\n"
    for name, fen, moves, theme in [
        ("one", "6k1/p4ppp/8/8/8/8/8/R3K3 b - - 0 1", "a7a6 a1a6", "hangingPiece"),
        ("solved", "6k1/p4ppp/8/8/8/8/8/RR2K3 b - - 0 1", "a7a6 a1a2 a6a5 b1b8", "mate"),
        ("other-mate", "6k1/p4ppp/8/8/8/8/8/1RR1K3 b - - 0 1", "a7a6 e1e2 a6a5 b1b8", "mate"),
        ("wrong-first", "6k1/p4ppp/8/8/8/8/8/R1R1K3 b - - 0 1", "a7a6 a1a2 a6a5 c1c8", "mate"),
        ("wrong-later", "6k1/p4ppp/8/8/8/8/8/R2RK3 b - - 0 1", "a7a6 a1a2 a6a5 d1d8", "mate"),
        ("bad-later", "6k1/p4ppp/8/8/8/8/8/1R1RK3 b - - 0 1", "a7a6 b1b2 a6a5 d1d8", "mate"),
    ]
)
PUZZLE_MOVES = {
    "one": ["Rxa6"],
    "solved": ["Ra2", "Rb8#"],
    "other-mate": ["Ke2", "Rc8"],
    "wrong-first": ["Ra3", "Rc8#"],
    "wrong-later": ["Ra2", "Rd7"],
    "bad-later": ["Rb2", "Qd8"],
}
FORMS = [
    ("Final answer: {best}", "stop"),
    ("I like {best}, but it is slow.\n\n**Final answer:** {other}", "stop"),
    ("<think>Final answer: {best}</think>\n{uci}", "stop"),
    ("Final answer: a1a1", "stop"),
    ("Either {best} or {other}.", "stop"),
    ("{best}", "length"),
    ("Final answer: {other}\nAnd now some", "length"),
    ("", "content_filter"),
    ("I resign.", "stop"),
    ('"\\\x00 ♞\u2028\r\nFinal answer: {best}', "stop"),
    ("", "stop"),
    ("The best move is {other}. Wait, no. The best move is {best}.", "stop"),
]


def replies_to(positions):
    """{prompt: (its id in a file of replies, the reply, the finish reason)}."""
    replies = {}
    for position, (form, reason) in zip(positions, itertools.cycle(FORMS)):
        if position["solution"]:
            texts = [f"Final answer: {move}" for move in PUZZLE_MOVES[position["id"]]]
            reason = "stop"
        else:
            board = chess.Board(position["fen"])
            other = board.parse_uci(position["table"].split()[-1].partition("=")[0])
            texts = [form.format(best=position["best_move"], other=board.san(other), uci=other)]
        for step, prompt in enumerate([position["prompt"], *position["later_prompts"]]):
            name = position["id"] + (f"/{step + 1}" if step else "")
            replies[prompt] = (name, texts[step], reason)
    return replies


def script_of(replies):
    """For llm_server. It knows only the very prompts that `positions` gave."""

    def answer(request):
        (prompt,) = request.prompts
        _, text, reason = replies[prompt]
        return Say(text, end=reason, model="scripted")

    return answer


def results_of(records):
    """{id: (outcome, points)} of a run."""
    return {record["id"]: (record["answer"]["outcome"], record["points"]) for record in records}
