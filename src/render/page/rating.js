// The page of one player's run.

/** @param {Pick<Run, "player" | "build">} run */
function playerTitle({ player, build }) {
  return build ? `${player.name} (${build})` : player.name;
}

/** @param {RatingReport} run */
function ratingHeadline(run) {
  const { classic, ccrl } = run.rating;
  const { elo, low, high, extrapolated } = ccrl ?? run.rating;
  const range = `95% interval ${fixed(run.percent_low, 1)} to ${fixed(run.percent_high, 1)}`;
  const score = figure("Score", percent(run.percent), range);
  const eloRange = dotted(
    `${ccrl ? 90 : 95}% interval ${fixed(low)} to ${fixed(high)}`,
    ccrl && "CCRL Blitz scale",
    extrapolated && "extrapolated",
  );
  const unplayed = run.epochs.answers - run.outcomes.move;
  const figures = [
    elo !== null && score,
    run.after_retries && figure("After retries", percent(run.after_retries.percent)),
    figure("Best moves", grouped(run.best), `of ${counted(run.epochs.answers, run.epochs.count > 1 ? "answer" : "position")}`),
    ...(run.epochs.count > 1 ? epochFigures(run.epochs) : []),
    run.puzzle_rating && puzzleRatingFigure(run.puzzle_rating),
    classic !== null && figure("Classic rating", fixed(classic), "the original's formula"),
    figure("Time a position", duration(run.time.median_ms), "median"),
    ...tacticsFigures(run),
    unplayed > 0 && figure("Without a move", grouped(unplayed), failures(run.outcomes), "bad"),
    ...(run.llm ? effortFigures(run.llm) : []),
  ];
  return headline(
    elo === null ? score : figure("Estimated Elo", fixed(elo), eloRange),
    figures,
    [...[...run.defects, ...run.concepts].flatMap(({ finding }) => finding ?? []), ...run.notes],
  );
}

/** @param {Epochs} epochs */
function epochFigures({ count, pass_at_k, majority_percent }) {
  return [
    pass_at_k !== null && figure(`pass@${count}`, percent(pass_at_k), "a best move at least once"),
    figure("Majority vote", percent(majority_percent), `of ${count} epochs`),
  ];
}

/** @param {PuzzleRating} estimate */
function puzzleRatingFigure({ rating, low, high }) {
  if (low === null) return figure("Puzzle rating", `below ${fixed(high)}`, "none was solved");
  if (high === null) return figure("Puzzle rating", `above ${fixed(low)}`, "all were solved");
  return figure("Puzzle rating", fixed(rating), `95% interval ${fixed(low)} to ${fixed(high)}`);
}

/** @param {Effort} effort */
function effortFigures(effort) {
  return [
    figure("Illegal replies", grouped(effort.illegal_tries), `of ${grouped(effort.attempts)}`),
    effort.cut_off > 0 && figure("Replies cut off", grouped(effort.cut_off)),
    effort.filtered > 0 && figure("Refused or filtered", grouped(effort.filtered)),
    effort.forced_answers > 0 && figure("Forced answers", grouped(effort.forced_answers)),
    figure("Tokens out", grouped(effort.output_tokens), `${grouped(effort.input_tokens)} in`),
    effort.cost !== null && figure("Cost", `$${fixed(effort.cost, effort.cost < 1 ? 4 : 2)}`),
  ];
}

/** @param {Group} group @returns {ChartRow} */
function groupRow(group) {
  return {
    label: group.title,
    tag: group.verdict,
    tone: group.verdict ? (group.verdict === "strength" ? "good" : "bad") : "",
    value: group.percent,
    low: group.percent_low,
    high: group.percent_high,
    mark: group.expected_percent,
    text: percent(group.percent),
    remark: `n = ${grouped(group.positions)}`,
  };
}

/** @param {string} title @param {Group[]} groups */
function groupSection(title, groups) {
  if (groups.length < 2) return null;
  const expects = groups.some((group) => typeof group.expected_percent === "number");
  const keys = legend(["estimate", "Score, with its 95% interval"]);
  if (expects) keys.append(...legend(["expected", "Expected of a player at this level"]).children);
  return section(
    title,
    "",
    keys,
    intervalChart(
      groups.map(groupRow),
      (tick) => `${fixed(tick)}%`,
    ),
  );
}

/** @param {Answer} answer */
function pointsCell({ reply }) {
  return html(
    "span",
    `pill ${reply.best ? "good" : reply.points > 0 ? "" : "bad"}`,
    fixed(reply.points),
  );
}

/** @param {RatingReport} run */
function answerSection(run) {
  const browser = positionBrowser(run.answers, {
    themes: run.themes,
    played: ({ reply }) => [{ label: "Played", tone: "second", reply }],
    kinds: {
      "All results": () => true,
      "Best move": ({ reply }) => reply.best,
      "Some points": ({ reply }) => !reply.best && reply.points > 0,
      "No points": ({ reply }) => reply.points <= 0,
      "No move": ({ reply }) => !reply.move,
      ...(run.mates && { "False claim of mate": ({ reply }) => reply.mate === "false" }),
    },
    columns: [
      idColumn(),
      { title: "Played", key: ({ reply }) => replyText(reply) },
      { title: "Best", key: bestText, classes: "wide" },
      { title: "Points", key: ({ reply }) => reply.points, show: pointsCell, classes: "number" },
      {
        title: "Time",
        key: ({ reply }) => reply.time_ms,
        show: ({ reply }) => duration(reply.time_ms),
        classes: "number wide",
      },
    ],
  });
  const cut = run.answers.length < run.epochs.answers;
  return section(
    "Positions",
    cut ? `The first ${grouped(run.answers.length)}; --csv writes all.` : "",
    browser,
  );
}

/** @param {RatingReport} run @returns {View} */
function ratingView(run) {
  return {
    kind: "Rating",
    title: playerTitle(run),
    subtitle: dotted(run.suite.name, counted(run.positions, "position"), run.conditions),
    parts: [
      ratingHeadline(run),
      solvedSection(run),
      ...run.concepts.map((concept) =>
        findingSection(concept, ({ second }) => [{ label: "Played", tone: "second", reply: second }]),
      ),
      weightSection(run.weights, "analyst"),
      groupSection("Themes", run.themes),
      groupSection("Puzzle ratings", run.rating_bands),
      answerSection(run),
      groupSection("Puzzle tags", run.tags),
    ],
  };
}
