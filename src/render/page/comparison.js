// The page of two players on the same positions.

/** @param {Difference} difference */
function toneOf({ verdict }) {
  return verdict === "better" ? "good" : verdict === "worse" ? "bad" : "";
}

/** @param {string} label @param {Side} side */
function sideFigure(label, side) {
  return figure(
    label,
    percent(side.loss?.mean ?? side.percent),
    dotted(side.loss && "loss", playerTitle(side), side.conditions, failures(side.outcomes)),
  );
}

/** @param {Comparison} report */
function comparisonHeadline(report) {
  const { elo, headline: lines } = report;
  const [verdict, ...meaning] = lines[0].replace("Verdict: ", "").split(". ");
  const change = leadChange(report, !!report.first.loss);
  const range = `95% interval ${rangeText(change, 1, signed)}`;
  return headline(
    figure("Verdict", verdict[0].toUpperCase() + verdict.slice(1), meaning.join(". "), `word ${toneOf(report)}`),
    [
      elo && figure("Elo", signed(elo.diff), `from ${counted(report.games, "game")}`),
      figure(report.first.loss ? "Difference in loss" : "Percentage points", signed(change.value, 1), range),
      sideFigure("First", report.first),
      sideFigure("Second", report.second),
    ],
    [...lines.slice(1, -1), ...report.warnings],
  );
}

/** @param {Weight[]} weights @param {string} other whose weight is marked */
function weightSection(weights, other) {
  if (weights.length === 0) return null;
  const rows = weights.map((weight) => ({
    label: weight.id,
    tag: weight.verdict === "inconclusive" ? "" : weight.verdict,
    tone: "",
    value: weight.cp,
    low: weight.low,
    high: weight.high,
    mark: weight.first_cp ?? weight.analyst_cp,
    text: `${fixed(weight.cp)} cp`,
    remark: `${other} ${fixed(weight.first_cp ?? weight.analyst_cp)}`,
  }));
  const caption = "What the evaluation gives for each concept, read from the engine's own scores.";
  return section("Weights", caption, intervalChart(rows, (tick) => fixed(tick)));
}

/** @param {Comparison} report */
function differenceSection({ themes, positions, first }) {
  const byLoss = !!first.loss;
  if (themes.length < 2 || (byLoss && positions < LEAST_FOR_A_LOSS * themes.length)) return null;
  if (themes.every(({ low, high }) => low === -100 && high === 100))
    return section("Themes", "There are too few positions to tell the themes apart.");
  const rows = themes.map((theme) => ({
    label: theme.title,
    tag: toneOf(theme) && theme.verdict,
    tone: toneOf(theme),
    ...leadChange(theme, byLoss),
    mark: 0,
    text: signed(leadChange(theme, byLoss).value, 1),
    remark: `n = ${grouped(theme.positions)}`,
  }));
  const caption = `Second less first, in percentage points${byLoss ? " of loss" : ""}. The intervals allow for ${themes.length} tests.`;
  return section("Themes", caption, intervalChart(rows, signed));
}

/** @param {Change} change @returns {Played[]} */
function bothReplies({ first, second }) {
  return [
    { label: "First", tone: "first", reply: first },
    { label: "Second", tone: "second", reply: second },
  ];
}

/** @param {Concept} concept @param {(change: Change) => Played[]} played */
function findingSection({ id, finding, examples }, played = bothReplies) {
  const boards = examples.map((change) =>
    html("div", "detail", ...positionDetail(change, played(change))),
  );
  return finding && section(`Finding: ${id}`, finding, html("div", "examples", ...boards));
}

/** @param {Concept[]} concepts @param {string} caption */
function conceptSection(concepts, caption) {
  const rows = concepts.map((concept) => ({
    label: concept.id,
    tag: concept.finding ? concept.verdict : "",
    tone: "",
    value: concept.effect,
    low: concept.low,
    high: concept.high,
    mark: 0,
    text: signed(concept.effect),
    remark: `n = ${grouped(concept.chose_less + concept.chose_more)}`,
  }));
  return section("Concepts", caption, intervalChart(rows, signed));
}

/** @param {Change} change */
function changeCell({ diff_points, max_points, first }) {
  const text =
    first.loss === undefined ? signed(diff_points) : `${signed((-100 * diff_points) / max_points, 1)}%`;
  return html("span", `pill ${diff_points > 0 ? "good" : "bad"}`, text);
}

/** @param {Comparison} report */
function changeSection({ regressions, improvements, regression_count, improvement_count, themes }) {
  const changes = [...regressions, ...improvements];
  const caption =
    `${counted(regression_count, "regression")} and ${counted(improvement_count, "improvement")}.` +
    (changes.length < regression_count + improvement_count ? " The largest are listed." : "");
  if (changes.length === 0)
    return section("Changed positions", "Both players earned the same everywhere.");
  const browser = positionBrowser(changes, {
    themes,
    played: bothReplies,
    kinds: {
      "All changes": () => true,
      Regressions: (change) => change.diff_points < 0,
      Improvements: (change) => change.diff_points > 0,
    },
    columns: [
      idColumn(),
      { title: "First", key: ({ first }) => replyText(first), classes: "wide" },
      { title: "Second", key: ({ second }) => replyText(second) },
      { title: "Change", key: (change) => change.diff_points, show: changeCell, classes: "number" },
    ],
  });
  return section("Changed positions", caption, browser);
}

/** @param {Comparison} report @returns {View} */
function comparisonView(report) {
  const stop = report.stopped_early && "stopped early";
  return {
    kind: "Comparison",
    title: `${playerTitle(report.first)} → ${playerTitle(report.second)}`,
    subtitle: dotted(report.suite.name, counted(report.positions, "position"), stop),
    parts: [
      comparisonHeadline(report),
      ...report.concepts.map((concept) => findingSection(concept)),
      report.search?.kind === "evaluation" && weightSection(report.weights, "first"),
      !report.identical &&
        (!report.first.loss || report.concepts.some(({ finding }) => finding)) &&
        conceptSection(
          report.concepts,
          "Where the two moves differ in a concept: −100 if the second player always chose less of it, +100 if always more.",
        ),
      differenceSection(report),
      changeSection(report),
    ],
  };
}
