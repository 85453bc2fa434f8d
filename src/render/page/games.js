// The game viewer: a list of a match's games, and the chosen one move by move.

/**
 * What the board shows at the start, after a move, or at the end.
 * @typedef {{label: string, squares: string[], move?: string, note?: string}} Step
 */

/**
 * The page knows no rules of chess, so each ply says which squares change.
 * @param {ViewedGame} game @returns {Step[]}
 */
function stepsOf(game) {
  let squares = squaresOf(game.fen);
  const before = 2 * Number(game.fen.split(" ")[5]) + Number(blackMoves(game.fen));
  const start = { label: "Start", squares };
  const moves = (game.plies ? game.plies.split(";") : []).map((text, ply) => {
    const [san, move, changes, note] = text.split(",");
    squares = [...squares];
    for (const [, file, rank, piece] of changes.matchAll(/(.)(.)(.)/g))
      squares["abcdefgh".indexOf(file) + 8 * (8 - Number(rank))] = piece;
    const count = before + ply;
    return {
      label: `${count >> 1}${count % 2 ? "…" : "."} ${san}`,
      squares,
      move,
      note: ply < game.opening_plies ? "from the opening" : note,
    };
  });
  return [start, ...moves, { label: game.result, squares, note: game.ending }];
}

/** @param {Said} said */
function saidBlock({ role, text, refused }) {
  /** @type {Record<string, string | undefined>} */
  const titles = { assistant: "Reply", user: "Told", submit_answer: "Answer" };
  const title = html("h4", {}, refused ? "Refused" : (titles[role] ?? inWords(role)));
  const whole = html("pre", {}, text);
  if (role !== "reasoning" && role !== "user")
    return html("div", refused ? "turn refused bad" : "turn", title, whole);
  // The first sentence of a retry says what was wrong.
  const gist = role === "user" && text.slice(0, 160).split(/(?<=\.)\s|\n/)[0];
  return html("details", "turn asked", html("summary", {}, title, " ", gist), whole);
}

class GameViewer {
  /** @param {ViewedGame} game */
  constructor(game) {
    this.game = game;
    this.steps = stepsOf(game);
    this.current = 0;
    this.flipped = false;
    this.board = html("div", {});
    this.heading = html("div", { "aria-live": "polite" });
    this.said = html("div", "said");
    this.links = this.steps.map((step, i) => this.link(step, i));
    this.list = html("div", "plies", ...this.links);
    this.element = html(
      "div",
      { class: "viewer", tabindex: 0, role: "group", "aria-label": `Game ${game.number}` },
      html("h3", {}, `Game ${game.number}: ${game.white} vs ${game.black}`),
      html("div", {}, this.board, this.controls()),
      html("div", {}, this.list, this.heading, this.said),
    );
    this.element.classList.toggle("spoken", Object.keys(game.said).length > 0);
    this.element.addEventListener("keydown", (event) => this.press(event));
    this.goTo(0);
  }

  /** @param {number} index of a step */
  saidAt(index) {
    return this.game.said[index - 1] ?? [];
  }

  /** @param {number} index */
  hasRefusal(index) {
    return this.saidAt(index).some((said) => said.refused);
  }

  /** @param {Step} step @param {number} index */
  link(step, index) {
    const link = button(step.label, () => this.goTo(index));
    link.tabIndex = -1;
    if (this.hasRefusal(index)) fill(link, { class: "bad", title: "A try was refused" }, []);
    return link;
  }

  controls() {
    const refusals = [...this.steps.keys()].filter((index) => this.hasRefusal(index));
    const nextRefusal = () => refusals.find((index) => index > this.current) ?? refusals[0];
    return html(
      "div",
      "steps",
      button("Start", () => this.goTo(0)),
      button("Back", () => this.goTo(this.current - 1)),
      button("Forward", () => this.goTo(this.current + 1)),
      button("End", () => this.goTo(Infinity)),
      button("Flip", () => {
        this.flipped = !this.flipped;
        this.goTo(this.current);
      }),
      refusals.length > 0 && button("Next refused try", () => this.goTo(nextRefusal())),
    );
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    const step = steps[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.goTo(this.current + step);
  }

  /** @param {number} index */
  goTo(index) {
    this.links[this.current].removeAttribute("aria-current");
    this.current = Math.max(0, Math.min(index, this.steps.length - 1));
    const link = this.links[this.current];
    link.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would move the page too.
    this.list.scrollTop = link.offsetTop - this.list.clientHeight / 2;
    const { label, squares, move, note } = this.steps[this.current];
    const arrows = move ? [{ move, tone: "second" }] : [];
    this.board.replaceChildren(drawSquares(squares, arrows, this.flipped, `Board: ${label}`));
    this.heading.replaceChildren(html("b", {}, label), " ", html("span", "remark", note));
    this.said.replaceChildren(...this.saidAt(this.current).map(saidBlock));
  }
}

/** @param {ViewedGame[]} games @returns {Column<ViewedGame>[]} */
function gameColumns(games) {
  /** @type {Column<ViewedGame>[]} */
  const columns = [
    { title: "#", key: (game) => game.number, classes: "number" },
    { title: "White", key: (game) => game.white, classes: "name" },
    { title: "Black", key: (game) => game.black, classes: "name" },
    { title: "Result", key: (game) => game.result },
    { title: "Ending", key: (game) => game.ending, classes: "name wide" },
    { title: "Moves", key: (game) => game.length, classes: "number wide" },
  ];
  if (games.some((game) => game.illegal_moves > 0))
    columns.push({ title: "Illegal", key: (game) => game.illegal_moves, classes: "number wide" });
  return columns;
}

/** @param {MatchPage} match */
function viewerSection({ viewed, games }) {
  const stage = html("div", {});
  /** @param {ViewedGame | undefined} game */
  const onChoose = (game) => game && stage.replaceChildren(new GameViewer(game).element);
  const table = new Table(gameColumns(viewed), viewed, { pageSize: 6, onChoose });
  // The arrow keys step through the game while the focus is still on its row.
  table.body.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight")
      stage.firstChild?.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  const rest = `The page holds ${grouped(viewed.length)} of the ${grouped(games)} games; --pgn writes them all.`;
  return section(
    "Games",
    "Choose a game, and step through it with ← and →.",
    table.element,
    stage,
    noteList(viewed.length < games ? [rest] : []),
  );
}
