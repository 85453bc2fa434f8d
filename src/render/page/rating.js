// The page of one player's run.

/** @param {Pick<Run, "player" | "build">} run */
function playerTitle({ player, build }) {
  return build ? `${player.name} (${build})` : player.name;
}

/**
 * The moves of a review were not asked for, and have no times.
 * @param {RatingReport} run
 */
function wasAsked(run) {
  return run.jobs > 0;
}

/** @param {RatingReport} run */
function ratingHeadline(run) {
  const { classic, ccrl } = run.rating;
  const { elo, low, high, extrapolated } = ccrl ?? run.rating;
  const lead = leadOf(run);
  const score = rateFigure(lead.title, { ...lead, mean: lead.value });
  const eloRange = dotted(
    `${ccrl ? 90 : 95}% interval ${rangeText({ low, high })}`,
    ccrl && "CCRL Blitz scale",
    run.below_random ? "below random" : extrapolated && "extrapolated",
  );
  const unplayed = run.epochs.answers - run.outcomes.move;
  const estimate = elo !== null && figure("Estimated Elo", fixed(elo), eloRange);
  const [first, second] = estimate && !run.loss ? [estimate, score] : [score, estimate];
  const retried = afterRetries(run);
  const figures = [
    second,
    ...landmarkFigures(run.landmarks),
    run.blunders && rateFigure("Blunders", run.blunders),
    run.illegal_first_tries && rateFigure("Illegal first tries", run.illegal_first_tries),
    retried && figure("After retries", retried, run.loss ? "loss" : ""),
    figure("Best moves", grouped(run.best), `of ${counted(run.epochs.answers, run.epochs.count > 1 ? "answer" : "position")}`),
    ...(run.epochs.count > 1 ? epochFigures(run) : []),
    run.puzzle_rating && puzzleRatingFigure(run.puzzle_rating),
    classic !== null && figure("Classic rating", fixed(classic), "the original's formula"),
    wasAsked(run) && figure("Time a position", duration(run.time.median_ms), "median"),
    ...tacticsFigures(run),
    unplayed > 0 && figure("Without a move", grouped(unplayed), failures(run.outcomes), "bad"),
    ...(run.llm ? effortFigures(run.llm) : []),
  ];
  return headline(
    first,
    figures,
    [...[...run.defects, ...run.concepts].flatMap(({ finding }) => finding ?? []), ...run.notes],
  );
}

/** @param {?Landmarks} near */
function landmarkFigures(near) {
  return Object.entries(near ?? {}).map(([side, landmark]) => landmark && figure(`Landmark ${side}`, fixed(landmark.elo), landmark.name));
}

/** @param {Run} run */
function epochFigures(run) {
  const { count, pass_at_k, majority_percent } = run.epochs;
  return [
    pass_at_k !== null && figure(`pass@${count}`, percent(pass_at_k), "a best move at least once"),
    figure("Majority vote", percent(leadAt(run, majority_percent)), dotted(run.loss && "loss", `of ${count} epochs`)),
  ];
}

/** @param {PuzzleRating} estimate */
function puzzleRatingFigure({ rating, low, high }) {
  if (low === null) return figure("Puzzle rating", `below ${fixed(high)}`, "none was solved");
  if (high === null) return figure("Puzzle rating", `above ${fixed(low)}`, "all were solved");
  return figure("Puzzle rating", fixed(rating), `95% interval ${rangeText({ low, high })}`);
}

/** @param {number} cutOff @param {number} filtered */
function unfinishedFigures(cutOff, filtered) {
  return [
    cutOff > 0 && figure("Replies cut off", grouped(cutOff)),
    filtered > 0 && figure("Refused or filtered", grouped(filtered)),
  ];
}

/** @param {Effort} effort */
function effortFigures(effort) {
  return [
    figure("Illegal replies", grouped(effort.illegal_tries), `of ${grouped(effort.attempts)}`),
    ...unfinishedFigures(effort.cut_off, effort.filtered),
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
    ...leadOf(group),
    mark: group.expected_percent,
    text: percent(leadOf(group).value),
    remark: `n = ${grouped(group.positions)}`,
  };
}

/** @param {string} title @param {Group[]} all */
function groupSection(title, all) {
  const groups = all.filter(({ loss, positions }) => !loss || positions >= LEAST_FOR_A_LOSS);
  if (groups.length < 2) return null;
  const expects = groups.some((group) => typeof group.expected_percent === "number");
  const keys = legend(
    ["estimate", `${leadOf(groups[0]).title}, with its 95% interval`],
    expects && ["expected", "Expected of a player at this level"],
  );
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
    `pill ${reply.best ? "good" : reply.points > 0 && !reply.blunder ? "" : "bad"}`,
    reply.loss === undefined ? fixed(reply.points) : percent(reply.loss),
  );
}

/** @param {RatingReport} run */
function answerSection(run) {
  /** @type {Column<Answer>} */
  const time = {
    title: "Time",
    key: ({ reply }) => reply.time_ms,
    show: ({ reply }) => duration(reply.time_ms),
    classes: "number wide",
  };
  const browser = positionBrowser(run.answers, {
    themes: run.themes,
    played: ({ reply }) => [{ label: "Played", tone: "second", reply }],
    kinds: {
      "All results": () => true,
      "Best move": ({ reply }) => reply.best,
      ...(run.loss
        ? { Blunder: ({ reply }) => !!reply.blunder }
        : {
            "Some points": ({ reply }) => !reply.best && reply.points > 0,
            "No points": ({ reply }) => reply.points <= 0,
          }),
      "No move": ({ reply }) => !reply.move,
      ...(run.mates && { "False claim of mate": ({ reply }) => reply.mate === "false" }),
    },
    columns: [
      idColumn(),
      { title: "Played", key: ({ reply }) => replyText(reply) },
      { title: "Best", key: bestText, classes: "wide" },
      {
        title: run.loss ? "Loss" : "Points",
        key: ({ reply }) => reply.loss ?? reply.points,
        show: pointsCell,
        classes: "number",
      },
      ...(wasAsked(run) ? [time] : []),
    ],
  });
  const cut = run.answers.length < run.epochs.answers;
  return section(
    "Positions",
    cut ? `The first ${grouped(run.answers.length)}${wasAsked(run) ? "; --csv writes all" : ""}.` : "",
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
      blunderSection(run),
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

/** @param {Review} review @returns {View} */
function reviewView({ analyst, games, players }) {
  const choice = menu("Player", players.map((run) => `${playerTitle(run)}: ${counted(run.positions, "move")}`));
  const report = html("div", {});
  const draw = () => report.replaceChildren(html("div", "stack", ...ratingView(players[choice.selectedIndex]).parts));
  choice.addEventListener("change", draw);
  draw();
  return {
    kind: "Review",
    title: counted(games, "game"),
    subtitle: dotted(`valued by ${analyst.name}`, analyst.conditions),
    parts: [html("div", "filters", choice), report],
  };
}
