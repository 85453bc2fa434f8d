// The parts of the pages for a suite of values, which leads with the loss and not with the score.

// The loss of fewer positions of a theme is only noise.
const LEAST_FOR_A_LOSS = 30;

/**
 * @param {Pick<Figures, "percent" | "percent_low" | "percent_high" | "loss">} figures
 * @returns {Ranged & {title: string}}
 */
function leadOf({ percent, percent_low, percent_high, loss }) {
  return loss
    ? { title: "Loss", value: loss.mean, low: loss.low, high: loss.high }
    : { title: "Score", value: percent, low: percent_low, high: percent_high };
}

/**
 * What that figure would be if the same positions had earned another share of their points.
 * @param {Figures} figures @param {number} earned
 */
function leadAt({ percent, loss }, earned) {
  return loss ? Math.max(0, loss.mean + percent - earned) : earned;
}

/**
 * That figure when later tries count, if they gain anything.
 * @param {Run} run
 */
function afterRetries(run) {
  const earned = run.after_retries?.percent ?? 0;
  return !!run.after_retries && earned > run.percent && percent(leadAt(run, earned));
}

/**
 * The change in that figure. A gain in points is a fall in loss.
 * @param {Difference} difference @param {boolean} byLoss @returns {Ranged}
 */
function leadChange({ diff_percent, low, high }, byLoss) {
  return byLoss ? { value: -diff_percent, low: -high, high: -low } : { value: diff_percent, low, high };
}

/** @param {string} title @param {Mean} rate */
function rateFigure(title, rate) {
  return figure(title, percent(rate.mean), `95% interval ${rangeText(rate, 1)}`);
}

/** @param {Blunder} blunder @param {BlunderKind[]} kinds */
function blunderBoard(blunder, kinds) {
  const { reply, refutation } = blunder;
  const kind = kinds.find(({ id }) => id === reply.blunder && id !== "other");
  const arrows = [
    ...bestMoves(blunder).map(({ move }) => ({ move, tone: "good" })),
    { move: reply.move ?? "", tone: "second" },
    ...(refutation ? [{ move: refutation.move, tone: "first" }] : []),
  ];
  return html(
    "div",
    "detail",
    html("h3", {}, blunder.id),
    html("p", "caption", dotted(sideToMove(blunder), kind?.title)),
    drawBoard(blunder.fen, arrows),
    html(
      "ul",
      "moves",
      moveLine("second", "Played", replyText(reply), `loses ${percent(reply.loss ?? null)}`),
      refutation && moveLine("first", "Refutation", refutation.san, ""),
      moveLine("good", "Best", bestText(blunder), ""),
    ),
    html("code", "fen", blunder.fen),
  );
}

/** @param {RatingReport} run */
function blunderSection({ blunder_kinds, worst_blunders }) {
  const kinds = (blunder_kinds ?? []).filter(({ count }) => count > 0);
  if (kinds.length === 0) return null;
  /** @param {BlunderKind} kind */
  const weight = ({ id, count }) => (id === "other" ? 0 : count);
  kinds.sort((a, b) => weight(b) - weight(a));
  const boards = (worst_blunders ?? []).map((blunder) => blunderBoard(blunder, kinds));
  return section(
    "Blunders",
    `Answers that lose 15% or more: ${kinds.map(({ title, count }) => `${title} (${grouped(count)})`).join(", ")}.`,
    html("div", "examples", ...boards),
  );
}
