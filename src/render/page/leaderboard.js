// The page of many runs: for each suite a ranking, its landmarks and themes, and how to reproduce it.

/** @param {Run} run */
function playerCell(run, conditions = run.conditions) {
  return html(
    "div",
    {},
    html("b", {}, playerTitle(run)),
    run.llm && html("span", "tag", "LLM"),
    !run.complete && html("span", "tag bad", "incomplete"),
    html("div", "remark", dotted(conditions, !run.llm && failures(run.outcomes))),
  );
}

/** @param {Entry} entry */
function setupCell(entry) {
  const { version, effort, prompt, conditions, date, seed } = entry.setup;
  const model = dotted(version, effort && `${effort} effort`, prompt && `${prompt} prompt`);
  const when = dotted(date, `seed ${seed}`, counted(entry.positions, "position"));
  const cell = playerCell(entry, entry.llm ? model : conditions);
  return fill(cell, { title: conditions }, [html("div", "remark", when)]);
}

/** @param {Entry} entry */
function rankedName(entry) {
  return `${entry.rank}. ${playerTitle(entry)}`;
}

/** @param {Run} run @param {?Estimate | undefined} rating */
function eloCell({ below_random }, rating) {
  if (!rating || rating.elo === null) return "–";
  const value = html("b", {}, rating.extrapolated && !below_random && "*", fixed(rating.elo));
  return remarked(value, rangeText(rating), below_random && "below random");
}

/** @param {Entry} entry */
function gamesCell({ ladder }) {
  if (!ladder) return "–";
  const { value, range } = eloOf(ladder);
  return remarked(html("b", {}, value), range, counted(ladder.games, "game"));
}

/** @param {Run} entry */
function scoreCell(entry) {
  const lead = leadOf(entry);
  const retried = afterRetries(entry);
  return remarked(percent(lead.value), rangeText(lead, 1), retried && `${retried} with retries`);
}

/** @param {Entry[]} entries */
function rankingTable(entries) {
  /**
   * Left out where no run has the figure.
   * @param {string} title @param {(entry: Entry) => ?number | undefined} key
   * @param {Column<Entry>["show"]} show @returns {Column<Entry>[]}
   */
  const column = (title, key, show) =>
    entries.some((entry) => typeof key(entry) === "number")
      ? [{ title, key: (entry) => key(entry) ?? null, show, classes: "number" }]
      : [];
  /** @type {Column<Entry>[]} */
  const columns = [
    { title: "#", key: (entry) => entry.rank, classes: "number" },
    { title: "Player", key: (entry) => entry.player.name, show: setupCell, classes: "name player" },
    ...column("CCRL", ({ rating }) => rating.ccrl?.elo, (entry) => eloCell(entry, entry.rating.ccrl)),
    ...column("Elo", ({ rating }) => rating.elo, (entry) => eloCell(entry, entry.rating)),
    ...column("By games", ({ ladder }) => ladder?.elo ?? ladder?.low ?? ladder?.high, gamesCell),
    ...column("Puzzle rating", (entry) => entry.puzzle_rating?.rating, (entry) => fixed(entry.puzzle_rating?.rating)),
    ...column(leadOf(entries[0]).title, (entry) => leadOf(entry).value, scoreCell),
    ...column("Blunders", ({ blunders }) => blunders?.mean, ({ blunders }) => percent(blunders?.mean ?? null)),
  ];
  const scale = scaleFor([0, ...entries.map(({ loss }) => loss?.high ?? 100)]);
  if (entries.some((entry) => entry.llm)) columns.push(...effortColumns());
  else
    columns.push({
      title: `0 to ${scale.high}%`,
      key: (entry) => leadOf(entry).value,
      show: (entry) => intervalTrack(leadOf(entry), scale),
      classes: "graphic wide",
    });
  return new Table(columns, entries).element;
}

/** @param {Board} board */
function landmarkSection({ landmarks, entries }) {
  /**
   * @param {string} label @param {?Pick<Estimate, "elo" | "low" | "high">} rating @param {string} tone
   * @returns {ChartRow[]}
   */
  const row = (label, rating, tone) =>
    typeof rating?.elo === "number"
      ? [{ label, tone, tag: tone === "draws" ? "landmark" : null, value: rating.elo, low: Number(rating.low), high: Number(rating.high), text: fixed(rating.elo), remark: "" }]
      : [];
  const rows = [
    ...entries.flatMap((entry) => [...row(playerTitle(entry), entry.rating, ""), ...row(`${playerTitle(entry)}, by games`, entry.ladder, "good")]),
    ...landmarks.flatMap(({ name, elo }) => row(name, { elo, low: elo, high: elo }, "draws")),
  ];
  const hasGames = rows.some(({ tone }) => tone === "good");
  return section(
    "Among the landmarks",
    "Landmarks have their Elo from games between engines. No Elo here is a human rating.",
    legend(["", "From the positions"], hasGames && ["good", "By games"]),
    intervalChart(rows.sort((a, b) => b.value - a.value), fixed),
  );
}

/** @param {Group} theme */
function heatCell(theme) {
  const title = `${theme.title}: ${fixed(theme.percent_low, 1)} to ${percent(theme.percent_high)}`;
  const heat = Math.max(0, theme.percent) / 100;
  return sized(html("div", { title }, fixed(theme.percent)), { heat });
}

/** @param {Board} board */
function heatMap({ themes, shown_themes, entries }) {
  /** @type {Column<Entry>[]} */
  const columns = shown_themes.map((i) => ({
    title: themes[i].title,
    key: (entry) => entry.themes[i].percent,
    show: (entry) => heatCell(entry.themes[i]),
    classes: "heat",
  }));
  columns.unshift({ title: "Player", key: (entry) => entry.rank, show: rankedName, classes: "name" });
  return html("div", "heat-map", new Table(columns, entries).element);
}

/** @param {Board} board */
function reproduceSection({ suite, entries, rescoring }) {
  const commands = [...entries.flatMap(({ setup }) => setup.commands), ...(rescoring ? [rescoring] : [])];
  return section(
    "To reproduce the rows",
    `The digest of ${suite.name} is ${suite.digest}.`,
    html("ul", "commands", ...commands.map((command) => html("li", {}, html("code", {}, command)))),
  );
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
          : `${board.entries[0].loss ? "By the expected result that a move loses, with" : "With"} 95% intervals.`,
        rankingTable(board.entries),
        noteList(board.notes),
      ),
      board.landmarks.length > 0 && landmarkSection(board),
      costSection(board.entries),
      board.shown_themes.length > 0 && section("Themes", "Percent of each theme's points.", heatMap(board)),
      reproduceSection(board),
    ]),
  };
}
