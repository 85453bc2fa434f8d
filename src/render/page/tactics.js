// The parts of a rating page for positions that are solved or not, and for mates.

/** @param {Run} run */
function tacticsFigures({ tactics, mates }) {
  const { time_ms, depth, nodes } = tactics ?? {};
  const falseClaims = mates?.false_claims ?? 0;
  return [
    time_ms &&
      figure(
        "Time to solution",
        duration(time_ms.median),
        `median; depth ${fixed(depth?.median)}, ${counted(Math.round(nodes?.median ?? 0), "node")}`,
      ),
    mates &&
      figure("Mates found", grouped(mates.found), `of ${mates.positions}; ${mates.best} best`),
    falseClaims > 0 && figure("False claims of mate", grouped(falseClaims), "", "bad"),
  ];
}

/** @param {Run} run */
function solvedSection({ tactics, epochs: { answers } }) {
  if (!tactics || tactics.curve.length < 2) return null;
  const times = tactics.curve.map(({ time_ms }) => Math.log(time_ms));
  const range = { low: times[0], high: times[times.length - 1], ticks: [] };
  /** @param {number} ms */
  const label = (ms) => (ms < 1000 ? `${ms} ms` : `${ms / 1000} s`);
  const points = tactics.curve.map(({ time_ms, solved }, i) => ({
    at: shareOf(range, times[i]),
    value: solved,
    title: `${grouped(solved)} solved within ${label(time_ms)}`,
  }));
  /** @type {[number, string][]} */
  const labels = points.map(({ at }, i) => [at, label(tactics.curve[i].time_ms)]);
  return section(
    "Solved against time",
    "A position counts from the time at which the engine took a right move and kept one.",
    linePlot(points, scaleFor([0, answers], Math.min(6, answers)), grouped, thinned(labels, 6)),
  );
}
