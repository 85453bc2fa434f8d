// The page of successive builds: their scores and concepts as lines, with the steps marked.

/** @param {Build} build */
function buildName(build) {
  return build.build ?? build.player.name;
}

/**
 * @param {Build[]} builds @param {(build: Build) => Ranged} estimate
 * @param {Scale} scale @param {(value: number) => string} format
 */
function buildPlot(builds, estimate, scale, format) {
  const points = builds.map((build, i) => {
    const { value, low, high, tone } = estimate(build);
    const figures = `${format(value)} (${format(low)} to ${format(high)})`;
    const title = dotted(`${build.number}. ${buildName(build)}`, figures, tone && "a step");
    return { at: (i + 0.5) / builds.length, value, low, high, tone, title };
  });
  /** @type {[number, string][]} */
  const labels = points.map(({ at }, i) => [at, String(builds[i].number)]);
  return linePlot(points, scale, format, thinned(labels, 12));
}

/** @param {Build[]} builds */
function scoreHistory(builds) {
  const scale = scaleFor(builds.map(leadOf).flatMap(({ low, high }) => [low, high]));
  const { title } = leadOf(builds[0]);
  /** @param {Build} build */
  const estimate = (build) => ({
    ...leadOf(build),
    tone: build.to_previous ? toneOf(build.to_previous) : "",
  });
  return section(
    title,
    "A step is judged position by position, so it can be real although two intervals overlap.",
    legend(["", `${title}, with its 95% interval`], ["good", "A better build"], ["bad", "A worse build"]),
    buildPlot(builds, estimate, scale, percent),
  );
}

/** @param {Build[]} builds */
function conceptHistory(builds) {
  const plots = (builds[1].to_first?.concepts ?? []).map(({ id }, i) => {
    /** @param {Build} build */
    const estimate = ({ to_first, to_previous }) => {
      const { effect = 0, low = 0, high = 0 } = to_first?.concepts[i] ?? {};
      const isStep = to_previous && to_previous.concepts[i].verdict !== "inconclusive";
      return { value: effect, low, high, tone: isStep ? "first" : "" };
    };
    const plot = buildPlot(builds, estimate, scaleFor([-100, 100], 4), (value) => signed(value));
    return html("div", {}, html("h3", {}, id), plot);
  });
  return section(
    "Concepts",
    "Each build against the first: from −100, always the move with less of it, to +100.",
    legend(["", "Effect, with its interval"], ["first", "A step from the build before"]),
    html("div", "small-plots", ...plots),
  );
}

/** @param {Build} build */
function buildChangeCell({ to_previous: change, loss }) {
  if (!change) return "–";
  const lead = leadChange(change, !!loss);
  const pill = html("span", `pill ${toneOf(change)}`, signed(lead.value, 1));
  return remarked(pill, rangeText(lead, 1, signed));
}

/** @param {Build[]} builds */
function buildTable(builds) {
  /** @type {Column<Build>[]} */
  const columns = [
    { title: "#", key: (build) => build.number, classes: "number" },
    { title: "Build", key: buildName, show: playerCell, classes: "name" },
    { title: leadOf(builds[0]).title, key: (build) => leadOf(build).value, show: scoreCell, classes: "number" },
    {
      title: "Elo",
      key: ({ rating }) => (rating.ccrl ?? rating).elo,
      show: (build) => eloCell(build, build.rating.ccrl ?? build.rating),
      classes: "number wide",
    },
    {
      title: "Change",
      key: (build) => build.to_previous?.diff_percent ?? null,
      show: buildChangeCell,
      classes: "number",
    },
  ];
  const caption = "The interval of a change allows for the number of builds.";
  return section("Builds", caption, new Table(columns, builds).element);
}

/** @param {BuildHistory} report @returns {View} */
function historyView({ builds, steps, drift, suite, notes, detectable_percent }) {
  const findings = [...steps.map((step) => step.finding), ...(drift ? [drift.finding] : [])];
  const reach = `A step of ${fixed(detectable_percent, 1)} percentage points could be seen`;
  const last = builds[builds.length - 1];
  return {
    kind: "History",
    title: builds[0].player.name,
    subtitle: dotted(suite.name, counted(builds.length, "build")),
    parts: [
      headline(
        figure("Steps", steps.length ? grouped(steps.length) : "None", reach),
        [
          figure("First build", percent(leadOf(builds[0]).value), buildName(builds[0])),
          figure("Last build", percent(leadOf(last).value), buildName(last)),
        ],
        [...findings, ...notes],
      ),
      scoreHistory(builds),
      buildTable(builds),
      conceptHistory(builds),
    ],
  };
}
