// The page of a match, or of any set of games.

/**
 * An end is null when the games give no bound on that side.
 * @param {Pick<LadderRating, "elo" | "low" | "high"> & {given?: boolean}} rating
 */
function eloOf({ elo, low, high, given }, format = fixed) {
  if (given) return { value: format(elo), range: "given" };
  if (elo !== null) return { value: format(elo), range: rangeText({ low, high }, 0, format) };
  if (low !== null) return { value: `> ${format(low)}`, range: "no upper end" };
  if (high !== null) return { value: `< ${format(high)}`, range: "no lower end" };
  return { value: "–", range: "unknown" };
}

/** @param {NonNullable<Match["sprt"]>} sprt */
function sprtFigure(sprt) {
  const verdict = sprt.verdict === "undecided" ? "Undecided" : `${sprt.verdict} accepted`;
  const ratio = `LLR ${fixed(sprt.llr, 2)}, bounds ${fixed(sprt.lower, 2)} and ${fixed(sprt.upper, 2)}`;
  const unit = sprt.model === "normalized" ? "nElo" : "logistic Elo";
  return figure(`SPRT of ${sprt.elo0} against ${sprt.elo1} ${unit}`, verdict, ratio);
}

/** @param {NonNullable<Match["sprt"]>} sprt */
function llrSection({ path, lower, upper }) {
  const steps = [{ games: 0, llr: 0 }, ...path];
  const across = scaleFor([0, 6, ...steps.map(({ games }) => games)]);
  const ratios = [lower, upper, ...steps.map(({ llr }) => llr)];
  const plot = linePlot(
    steps.map(({ games, llr }) => ({ at: shareOf(across, games), value: llr, title: "" })),
    { low: Math.min(...ratios), high: Math.max(...ratios), ticks: [lower, 0, upper] },
    (llr) => signed(llr, 2),
    across.ticks.map((tick) => [shareOf(across, tick), grouped(tick)]),
  );
  return section(
    "The path of the LLR",
    "The log-likelihood ratio, by the number of games.",
    legend(["good", "H1 is accepted"], ["bad", "H0 is accepted"]),
    html("div", "llr-plot", plot),
  );
}

/** @type {Record<string, string>} */
const SCALE_NAMES = {
  first_player: "from the first player",
  anchors: "on the scale of the anchors",
  ladder: "on the ladder scale",
};

/** @param {RankedPlayer[]} ranking @param {string} scale */
function rankingSection(ranking, scale) {
  /** @type {Column<RankedPlayer>[]} */
  const columns = [
    { title: "Player", key: (player) => player.name, classes: "name" },
    {
      title: "Elo",
      key: (player) => -ranking.indexOf(player),
      show: (player) => eloOf(player).value,
      classes: "number",
    },
    { title: "95% interval", key: (player) => eloOf(player).range, classes: "number" },
    { title: "Games", key: (player) => player.games, classes: "number wide" },
    {
      title: "Score",
      key: (player) => player.percent,
      show: (player) => percent(player.percent),
      classes: "number wide",
    },
  ];
  return section("Ranking", `Elo ${SCALE_NAMES[scale]}.`, new Table(columns, ranking).element);
}

/** @param {Match} match */
function matchHeadline(match) {
  const { length, sprt, planned, rating } = match;
  const unfinished = !sprt && match.scale !== "ladder" && planned !== null && match.games < planned;
  const games = figure(
    "Games",
    grouped(match.games),
    unfinished ? `of ${grouped(planned)} planned` : "",
  );
  /** @param {"illegal_moves" | "cut_off" | "filtered"} key */
  const total = (key) => match.players.reduce((sum, player) => sum + player[key], 0);
  const figures = [
    figure(
      "Moves a game",
      String(length.median),
      `median; ${fixed(length.min)} to ${fixed(length.max)}`,
    ),
    figure("Illegal moves", grouped(total("illegal_moves"))),
    ...unfinishedFigures(total("cut_off"), total("filtered")),
    match.fault_count > 0 && figure("Engine faults", grouped(match.fault_count), "", "bad"),
    sprt && sprtFigure(sprt),
  ];
  const faults = match.faults.map(
    (fault) => `Game ${fault.game}, ${fault.player}: ${fault.message}`,
  );
  const notes = [...match.notes, ...faults];
  if (rating) {
    const { value, range } = eloOf(rating);
    const label = `Elo of ${rating.name} ${SCALE_NAMES[rating.scale]}`;
    return headline(figure(label, value, `95% interval: ${range}`), [...landmarkFigures(match.landmarks), games, ...figures], notes);
  }
  if (match.pairings.length !== 1) return headline(games, figures, notes);
  const [only] = match.pairings;
  const { value, range } = eloOf(only, signed);
  const score = figure(
    `Score of ${only.first.name}`,
    percent(only.percent),
    `in ${counted(only.games, "game")}`,
  );
  const normalized =
    only.nelo !== null && figure("nElo", signed(only.nelo), `LOS ${percent(only.los)}`);
  return headline(
    score,
    [figure("Elo", value, `95% interval: ${range}`), normalized, unfinished && games, ...figures],
    notes,
  );
}

/** @param {Pairing[]} pairings */
function pairingTable(pairings) {
  /** @param {Pairing} pairing */
  const leadCell = (pairing) => {
    const { value, range } = eloOf(pairing, signed);
    return remarked(value, range);
  };
  /** @type {Column<Pairing>[]} */
  const columns = [
    { title: "Player", key: ({ first }) => first.name, classes: "name" },
    { title: "Opponent", key: ({ second }) => second.name, classes: "name" },
    { title: "Results", key: (pairing) => pairing.games, show: resultBar, classes: "graphic" },
    {
      title: "Score",
      key: (pairing) => pairing.percent,
      show: (pairing) => percent(pairing.percent),
      classes: "number wide",
    },
    {
      title: "Elo, 95% interval",
      key: (pairing) => pairing.percent,
      show: leadCell,
      classes: "number wide",
    },
  ];
  return new Table(columns, pairings).element;
}

/** @param {Match["players"]} players */
function playerTable(players) {
  /** @typedef {Match["players"][number]} Row */
  /** @type {(title: string, key: (row: Row) => ?number, classes?: string) => Column<Row>} */
  const share = (title, key, classes = "number wide") => ({
    title,
    key,
    show: (row) => percent(key(row)),
    classes,
  });
  /** @type {Column<Row>[]} */
  const columns = [
    { title: "Player", key: (player) => player.name, classes: "name" },
    { title: "Games", key: (player) => player.games, classes: "number" },
    share("Score", (player) => player.percent, "number"),
    share("As White", (player) => player.white.percent),
    share("As Black", (player) => player.black.percent),
    { title: "Median moves", key: (player) => player.length.median, classes: "number wide" },
    { title: "Illegal", key: (player) => player.illegal_moves, classes: "number" },
    share("Of tries", (player) => player.illegal_percent),
  ];
  if (players.some((player) => player.clock))
    columns.splice(1, 0, { title: "Clock", key: (player) => player.clock ?? "" });
  if (players.some((player) => player.cost !== null))
    columns.push({
      title: "Cost",
      key: (player) => player.cost,
      show: ({ cost }) => (cost === null ? "" : `$${fixed(cost, 4)}`),
      classes: "number",
    });
  return new Table(columns, players).element;
}

/** @param {Match} match */
function gameSections(match) {
  const endings = Object.entries(match.endings)
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1]);
  const keys = legend(["wins", "Wins"], ["draws", "Draws"], ["losses", "Losses"]);
  return [
    match.sprt && llrSection(match.sprt),
    match.scale !== null && rankingSection(match.ranking, match.scale),
    section("Results by opponent", "", keys, pairingTable(match.pairings)),
    section("Players", "", playerTable(match.players)),
    html(
      "div",
      "halves",
      section(
        "Game lengths",
        "Games by their number of moves.",
        lengthHistogram(match.length.histogram),
      ),
      section("Endings", "", barList(endings.map(([ending, count]) => [inWords(ending), count]))),
    ),
  ];
}

/** @param {MatchPage} match @returns {View} */
function matchView(match) {
  const names = match.players.map((player) => player.name);
  return {
    kind: "Match",
    title:
      match.rating?.scale === "ladder"
        ? match.rating.name
        : names.length === 2
          ? names.join(" vs ")
          : counted(names.length, "player"),
    subtitle: dotted(
      counted(match.games, "game"),
      names.length > 2 && counted(match.pairings.length, "pairing"),
      match.conditions,
    ),
    parts: match.games > 0 ? [matchHeadline(match), ...gameSections(match), viewerSection(match)] : [],
  };
}
