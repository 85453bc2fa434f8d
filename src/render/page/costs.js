// What language models take: a leaderboard's columns of their tries and tokens, and its plot of score
// against cost.

/** @typedef {Entry & {llm: Effort}} ModelEntry */

/** @param {?number} amount */
function dollars(amount) {
  if (amount === null) return "–";
  const isTiny = amount > 0 && amount < 0.01;
  const digits = isTiny ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString("en", { style: "currency", currency: "USD", ...digits });
}

/** @returns {Column<Entry>[]} */
function effortColumns() {
  /**
   * @param {string} title @param {(effort: Effort) => ?number} key
   * @param {(effort: Effort) => [string, string | false]} lines @returns {Column<Entry>}
   */
  const column = (title, key, lines) => ({
    title,
    key: ({ llm }) => llm && key(llm),
    show: ({ llm }) => (llm ? remarked(...lines(llm)) : "–"),
    classes: "number",
  });
  return [
    column(
      "Legal at first",
      (llm) => llm.first_try_legal_percent,
      (llm) => [percent(llm.first_try_legal_percent), false],
    ),
    column(
      "Tokens out",
      (llm) => llm.output_tokens,
      (llm) => [grouped(llm.output_tokens), `${grouped(llm.input_tokens)} in`],
    ),
    column(
      "Cost",
      (llm) => llm.cost,
      (llm) => [dollars(llm.cost), !!llm.cost && `${dollars(llm.cost_per_1000)} for 1,000`],
    ),
  ];
}

/**
 * Powers of ten, as their exponents. A cost of nothing has a tick of its own, before them.
 * @param {number[]} costs
 */
function costScale(costs) {
  const paid = costs.filter((cost) => cost > 0).map(Math.log10);
  const first = Math.floor(Math.min(...(paid.length ? paid : [0])));
  const high = Math.floor(Math.max(first, ...paid)) + 1;
  const step = Math.ceil((high - first) / 5);
  const low = costs.includes(0) ? first - step : first;
  const length = Math.ceil((high - low) / step) + 1;
  const ticks = Array.from({ length }, (_, i) => low + i * step);
  return {
    scale: { low, high: ticks[ticks.length - 1], ticks },
    /** @param {number} cost */
    place: (cost) => (cost > 0 ? Math.log10(cost) : low),
    /** @param {number} tick */
    label: (tick) => (tick < first ? "free" : dollars(10 ** tick).replace(/\.00$/, "")),
  };
}

/**
 * @param {ModelEntry} entry
 * @param {{at: number, up: number}} spot its shares of the plot's width and height
 * @param {Scale} scores @param {boolean} named
 */
function costPoint(entry, spot, scores, named) {
  const cost = dollars(entry.llm.cost_per_1000);
  const lead = leadOf(entry);
  const title = `${rankedName(entry)}: ${percent(lead.value)} at ${cost} for 1,000 positions`;
  const low = shareOf(scores, lead.low);
  const point = html(
    "li",
    { class: entry.on_frontier ? "good" : "", title, "aria-label": title },
    html("span", "spread"),
    html("span", "rank", String(entry.rank)),
    named && html("span", spot.at > 0.75 ? "label before" : "label", entry.player.name),
  );
  return sized(point, { ...spot, low, size: shareOf(scores, lead.high) - low });
}

/** @param {ModelEntry[]} priced */
function costPlot(priced) {
  const costs = priced.map(({ llm }) => Number(llm.cost_per_1000));
  const { scale, place, label } = costScale(costs);
  const scores = scaleFor(priced.map(leadOf).flatMap(({ low, high }) => [low, high]));
  const spots = priced.map((entry, i) => ({
    at: shareOf(scale, place(costs[i])),
    up: shareOf(scores, leadOf(entry).value),
  }));
  // A name that would run into another dot is left out; the rank in its own dot stands for it.
  /** @param {{at: number, up: number}} spot */
  const hasRoom = (spot) =>
    spots.every((other) => {
      const ahead = (other.at - spot.at) * (spot.at > 0.75 ? -1 : 1);
      const reach = other.at > 0.75 && spot.at <= 0.75 ? 0.44 : 0.22;
      return other === spot || Math.abs(other.up - spot.up) > 0.05 || ahead < 0 || ahead > reach;
    });
  const points = priced.map((entry, i) => costPoint(entry, spots[i], scores, hasRoom(spots[i])));
  return html(
    "div",
    "cost-plot",
    html(
      "div",
      "field",
      ...scale.ticks.map((tick) => placed("gridline", scale, tick)),
      ...levelLines(scores, (tick) => `${tick}%`),
      html("ul", {}, ...points),
    ),
    axis(scale, label),
  );
}

/** @param {Entry[]} entries */
function costSection(entries) {
  const models = /** @type {ModelEntry[]} */ (entries.filter((entry) => entry.llm));
  const priced = models.filter(({ llm }) => llm.cost_per_1000 !== null);
  const unpriced = models.length - priced.length;
  const { title } = leadOf(entries[0]);
  return (
    priced.some(({ llm }) => llm.cost) &&
    section(
      `${title} against cost`,
      `The ${title.toLowerCase()} with its 95% interval, by the cost of 1,000 positions. A dot shows its rank.`,
      legend(["good", "No other run does better for as little"], ["", "Other runs"]),
      costPlot(priced),
      noteList(unpriced ? [`Left out, for want of prices: ${counted(unpriced, "model")}.`] : []),
    )
  );
}
