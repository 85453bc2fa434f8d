// The list of positions with its filters, beside the board of the chosen one.

/** @typedef {{label: string, tone: string, reply: Reply}} Played */

// On a phone the board is below the list, and both should fit the screen.
const POSITIONS_A_PAGE = matchMedia("(max-width: 50rem)").matches ? 6 : 18;

/**
 * None where a position only names moves to avoid.
 * @param {Question} question
 */
function bestMoves({ table, unlisted_points }) {
  const top = Math.max(unlisted_points, ...table.map((entry) => entry.points));
  return table.filter((entry) => entry.points === top);
}

/** @param {Question} question */
function bestText(question) {
  const moves = bestMoves(question).map((entry) => entry.san);
  return [...moves, ...(question.mate ? [`#${question.mate}`] : [])].join(" ") || "any other";
}

/** @param {Question} question */
function sideToMove({ fen }) {
  return `${blackMoves(fen) ? "Black" : "White"} to move`;
}

/** @param {Reply} reply */
function replyText(reply) {
  return reply.san ?? inWords(reply.outcome);
}

/**
 * The listed moves, and any played one that is not among them.
 * @param {Question} question @param {Played[]} played
 */
function pointTable(question, played) {
  /** @type {{move: ?string, san: string, points: number}[]} */
  const entries = [...question.table].sort((a, b) => b.points - a.points);
  for (const { reply } of played)
    if (reply.san && !entries.some((entry) => entry.move === reply.move))
      entries.push({ move: reply.move, san: reply.san, points: reply.points });
  const byLoss = played.some(({ reply }) => reply.loss !== undefined);
  // A value table has every legal move, which is too many to read.
  const shown = entries.filter(
    ({ move }, i) => !byLoss || i < 5 || played.some(({ reply }) => reply.move === move),
  );
  const lines = shown.map(({ move, san, points }) => {
    const marks = played
      .filter(({ reply }) => reply.move === move)
      .map(({ tone, label }) =>
        html("span", { class: `swatch ${tone}`, role: "img", "aria-label": label }),
      );
    const bar = sized(html("span", "bar"), { size: Math.max(0, points) / question.max_points });
    return html(
      "li",
      {},
      html("span", {}, san, ...marks),
      bar,
      html("span", "number", byLoss ? percent((100 * points) / question.max_points) : fixed(points)),
    );
  });
  const label = byLoss ? "Expected result of each move" : "Points for each move";
  return html("ul", { class: "bars points", "aria-label": label, title: label }, ...lines);
}

/** @param {Reply} reply */
function engineLine({ score, mate_in, pv }) {
  if (score === undefined) return null;
  const value = mate_in === undefined ? signed(score / 100, 2) : `#${fixed(mate_in)}`;
  return html("div", "remark pv", [value, pv].join(" "));
}

/** @param {Played} played @param {Question} question */
function replyLine({ label, tone, reply }, question) {
  const since = reply.solved_at;
  const facts = dotted(
    reply.loss === undefined
      ? `${fixed(reply.points)} of ${question.max_points}`
      : `loses ${percent(reply.loss)}`,
    duration(reply.time_ms),
    !!reply.depth && `depth ${reply.depth}`,
    !!reply.nodes && counted(reply.nodes, "node"),
    since && `held since ${duration(since.time_ms)}${since.depth ? `, depth ${since.depth}` : ""}`,
    reply.mate === "false" && "a false claim of mate",
    reply.played?.includes(" ") && `line ${reply.played}`,
    reply.detail,
  );
  return fill(moveLine(tone, label, replyText(reply), facts), {}, [engineLine(reply)]);
}

/** @param {string} tone @param {string} label @param {string} move @param {string} remark */
function moveLine(tone, label, move, remark) {
  const swatch = html("span", `swatch ${tone}`);
  return html(
    "li",
    {},
    swatch,
    `${label} `,
    html("b", {}, move),
    " ",
    html("span", "remark", remark),
  );
}

/** @param {Played} played */
function transcript({ label, reply }) {
  const turns = (reply.transcript ?? []).map(({ role, text }) =>
    html(
      "div",
      role === "user" ? "turn asked" : "turn",
      html("h4", {}, inWords(String(role))),
      html("pre", {}, text),
    ),
  );
  return (
    turns.length > 0 &&
    fill(
      html(
        "div",
        "transcript",
        html("h3", {}, label === "Played" ? "Transcript" : `${label} player's transcript`),
      ),
      {},
      turns,
    )
  );
}

/** @param {Question} question @param {Played[]} replies */
function positionDetail(question, replies) {
  const arrows = bestMoves(question).map(({ move }) => ({ move, tone: "good" }));
  // A move has one arrow, and a reply takes the colour of its move's.
  const played = replies.map((one) => {
    const drawn = arrows.find(({ move }) => move === one.reply.move);
    if (!drawn && one.reply.move) arrows.push({ move: one.reply.move, tone: one.tone });
    return { ...one, tone: drawn?.tone ?? one.tone };
  });
  const solution = question.solution?.map(({ san }) => san).join(" ");
  return [
    html("h3", {}, question.id),
    html("p", "caption", dotted(sideToMove(question), !!question.rating && `rated ${question.rating}`)),
    drawBoard(question.fen, arrows),
    html(
      "ul",
      "moves",
      ...played.map((one) => replyLine(one, question)),
      moveLine("good", solution ? "Solution" : "Best", solution ?? bestText(question), ""),
    ),
    !solution && pointTable(question, played),
    html("code", "fen", question.fen),
  ];
}

/** @param {string} label @param {string[]} options */
function menu(label, options) {
  return fill(
    html("select", {}),
    { "aria-label": label },
    options.map((text) => html("option", {}, text)),
  );
}

/**
 * @template {Question} Row
 * @param {Row[]} rows
 * @param {object} layout
 * @param {Column<Row>[]} layout.columns
 * @param {Theme[]} layout.themes
 * @param {Record<string, (row: Row) => boolean>} layout.kinds the choices of the result filter
 * @param {(row: Row) => Played[]} layout.played
 */
function positionBrowser(rows, { columns, themes, kinds, played }) {
  const detail = html("div", "detail");
  const transcripts = html("div", "transcripts");
  /** @param {Row | undefined} row */
  const onChoose = (row) => {
    detail.replaceChildren();
    transcripts.replaceChildren();
    if (!row) return;
    fill(detail, {}, positionDetail(row, played(row)));
    fill(transcripts, {}, played(row).map(transcript));
  };
  const table = new Table(columns, rows, { pageSize: POSITIONS_A_PAGE, onChoose });
  const search = html("input", {
    type: "search",
    placeholder: "Id, move or FEN",
    "aria-label": "Search",
  });
  const theme = menu("Theme", ["All themes", ...themes.map(({ title }) => title)]);
  const kind = menu("Result", Object.keys(kinds));
  const filters = html("div", "filters", search, themes.length > 1 && theme, kind);
  filters.addEventListener("input", () => {
    const wanted = search.value.trim().toLowerCase();
    const themeId = themes[theme.selectedIndex - 1]?.id;
    /** @param {Row} row */
    const texts = (row) => [
      row.id,
      row.fen,
      bestText(row),
      ...played(row).map(({ reply }) => replyText(reply)),
    ];
    table.setRows(
      rows
        .filter(kinds[kind.value])
        .filter((row) => themeId === undefined || row.theme === themeId)
        .filter((row) => texts(row).some((text) => text.toLowerCase().includes(wanted))),
    );
  });
  return html(
    "div",
    "browser",
    html("div", "listing", filters, table.element),
    detail,
    transcripts,
  );
}

/** @template {Question} Row @returns {Column<Row>} */
function idColumn() {
  return {
    title: "Position",
    key: (row) => row.id,
    show: (row) => html("bdi", {}, row.id),
    classes: "clipped",
  };
}
