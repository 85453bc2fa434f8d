// The page of many runs: for each suite a ranking and a heat map of the themes.

/** @param {Run} entry */
function playerCell(entry) {
  return html(
    "div",
    {},
    html("b", {}, playerTitle(entry)),
    entry.llm && html("span", "tag", "LLM"),
    !entry.complete && html("span", "tag bad", "incomplete"),
    html("div", "remark", dotted(entry.conditions, failures(entry.outcomes))),
  );
}

/** @param {Entry} entry */
function rankedName(entry) {
  return `${entry.rank}. ${playerTitle(entry)}`;
}

/** @param {Estimate} rating */
function eloCell(rating) {
  const value = html("b", {}, rating.extrapolated && "*", fixed(rating.elo));
  return html(
    "div",
    {},
    value,
    rating.elo !== null && html("div", "remark", `${fixed(rating.low)} to ${fixed(rating.high)}`),
  );
}

/** @param {Run} entry */
function scoreCell(entry) {
  const { value, low, high } = leadOf(entry);
  const range = `${fixed(low, 1)} to ${fixed(high, 1)}`;
  const retried =
    entry.after_retries && `${percent(leadAt(entry, entry.after_retries.percent))} after retries`;
  return html("div", {}, percent(value), html("div", "remark", dotted(range, retried)));
}

/** @param {Entry[]} entries */
function rankingTable(entries) {
  const scale = scaleFor([0, ...entries.map(({ loss }) => loss?.high ?? 100)]);
  /** @param {Entry} entry */
  const key = (entry) => leadOf(entry).value;
  /** @param {Entry} entry */
  const track = (entry) => intervalTrack(leadOf(entry), scale);
  /** @type {Column<Entry>[]} */
  const columns = [
    { title: "#", key: (entry) => entry.rank, classes: "number" },
    { title: "Player", key: (entry) => entry.player.name, show: playerCell, classes: "name" },
    { title: leadOf(entries[0]).title, key, show: scoreCell, classes: "number" },
    { title: `0 to ${scale.high}%`, key, show: track, classes: "graphic wide" },
    {
      title: "Positions",
      key: (entry) => entry.positions,
      show: (entry) => grouped(entry.positions),
      classes: "number wide",
    },
  ];
  if (entries[0].blunders)
    columns.splice(4, 0, {
      title: "Blunders",
      key: ({ blunders }) => blunders?.mean ?? null,
      show: ({ blunders }) => percent(blunders?.mean ?? null),
      classes: "number wide",
    });
  if (entries.some(({ rating }) => rating.elo !== null))
    columns.splice(2, 0, {
      title: "Elo",
      key: ({ rating }) => rating.elo,
      show: ({ rating }) => eloCell(rating),
      classes: "number",
    });
  if (entries.some(({ rating }) => rating.ccrl))
    columns.splice(2, 0, {
      title: "CCRL",
      key: ({ rating }) => rating.ccrl?.elo ?? null,
      show: ({ rating }) => (rating.ccrl ? eloCell(rating.ccrl) : fixed(null)),
      classes: "number",
    });
  if (entries.some((entry) => entry.puzzle_rating))
    columns.splice(2, 0, {
      title: "Puzzle rating",
      key: (entry) => entry.puzzle_rating?.rating ?? null,
      show: (entry) => fixed(entry.puzzle_rating?.rating ?? null),
      classes: "number",
    });
  return new Table(columns, entries).element;
}

/** @param {Group} theme */
function heatCell(theme) {
  const title = `${theme.title}: ${fixed(theme.percent_low, 1)} to ${percent(theme.percent_high)}`;
  const heat = Math.max(0, theme.percent) / 100;
  return sized(html("div", { title }, fixed(theme.percent)), { heat });
}

/** @param {Board} board */
function heatMap({ themes, entries }) {
  /** @type {Column<Entry>[]} */
  const columns = themes.map((theme, i) => ({
    title: theme.title,
    key: (entry) => entry.themes[i].percent,
    show: (entry) => heatCell(entry.themes[i]),
    classes: "heat",
  }));
  columns.unshift({ title: "Player", key: (entry) => entry.rank, show: rankedName, classes: "name" });
  return html("div", "heat-map", new Table(columns, entries).element);
}

/** @param {Leaderboard} report @returns {View} */
function leaderboardView({ boards }) {
  const runs = boards.reduce((sum, board) => sum + board.entries.length, 0);
  return {
    kind: "Leaderboard",
    title: [...new Set(boards.map((board) => board.suite.name))].join(", "),
    subtitle: dotted(
      counted(runs, "run"),
      boards.length > 1 && `${boards.length} separate rankings`,
    ),
    parts: boards.flatMap((board) => [
      section(
        boards.length > 1 ? `Ranking on ${board.suite.name}` : "Ranking",
        board.entries.some(({ rating }) => rating.ccrl)
          ? "CCRL estimates have 90% intervals, and scores 95%."
          : `By ${leadOf(board.entries[0]).title.toLowerCase()}, with 95% intervals.`,
        rankingTable(board.entries),
        noteList(board.notes),
      ),
      ...modelSections(board.entries),
      board.themes.length > 1 &&
        !board.entries[0].loss &&
        section("Themes", "Percent of each theme's points.", heatMap(board)),
    ]),
  };
}
