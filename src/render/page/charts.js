// Charts made of plain elements, so that they reflow at any width and their text stays readable.

/**
 * @typedef {{low: number, high: number, ticks: number[]}} Scale
 * @typedef {{value: number, low: number, high: number, mark?: ?number, tone?: string}} Ranged
 * @typedef {Ranged & {label: string, tag?: ?string, text: string, remark: string}} ChartRow
 */

/**
 * A range with round ends that holds all the values.
 * @param {number[]} values @returns {Scale}
 */
function scaleFor(values, steps = 6) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b), least + 1);
  const power = 10 ** Math.floor(Math.log10((most - least) / steps));
  const step = power * ([1, 2, 5].find((size) => (most - least) / (size * power) <= steps) ?? 10);
  const first = Math.floor(least / step);
  const length = Math.ceil(most / step) - first + 1;
  const ticks = Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(6)));
  return { low: ticks[0], high: ticks[length - 1], ticks };
}

/** @param {Scale} scale @param {number} value */
function shareOf({ low, high }, value) {
  return (value - low) / (high - low);
}

/** @param {string} classes @param {Scale} scale @param {number} from */
function placed(classes, scale, from, to = from) {
  const size = (to - from) / (scale.high - scale.low);
  return sized(html("span", classes), { at: shareOf(scale, from), size });
}

/** @param {Scale} scale of a plot's height @param {(tick: number) => string} format */
function levelLines(scale, format) {
  return scale.ticks.map((tick) =>
    sized(html("span", "level", html("span", {}, format(tick))), { up: shareOf(scale, tick) }),
  );
}

/**
 * A dot on its interval, with an optional mark to compare it with.
 * @param {Ranged} estimate @param {Scale} scale
 */
function intervalTrack(estimate, scale) {
  return html(
    "div",
    { class: `track ${estimate.tone ?? ""}`, "aria-hidden": "true" },
    ...scale.ticks.map((tick) => placed("gridline", scale, tick)),
    placed("interval", scale, estimate.low, estimate.high),
    typeof estimate.mark === "number" && placed("expected", scale, estimate.mark),
    placed("dot", scale, estimate.value),
  );
}

/** @param {Scale} scale @param {(tick: number) => string} format */
function axis(scale, format) {
  const labels = scale.ticks.map((tick) => fill(placed("tick", scale, tick), {}, [format(tick)]));
  return html("div", { class: "axis", "aria-hidden": "true" }, ...labels);
}

/** @param {ChartRow[]} rows @param {(tick: number) => string} format */
function intervalChart(rows, format) {
  const scale = scaleFor(rows.flatMap((row) => [row.low, row.high, row.mark ?? row.value]));
  const lines = rows.map((row) =>
    html(
      "li",
      {},
      html("span", "label", row.label, row.tag && html("span", `tag ${row.tone}`, row.tag)),
      intervalTrack(row, scale),
      html("span", "number", row.text),
      html("span", "remark", row.remark),
    ),
  );
  lines.push(html("li", { "aria-hidden": "true" }, axis(scale, format)));
  return fill(html("ul", "chart"), {}, lines);
}

/**
 * Wins, draws and losses side by side.
 * @param {Results} results
 */
function resultBar({ wins, draws, losses, games }) {
  const parts = Object.entries({ wins, draws, losses }).filter(([, count]) => count > 0);
  return html(
    "div",
    { class: "results", role: "img", "aria-label": `won ${wins}, drew ${draws}, lost ${losses}` },
    ...parts.map(([kind, count]) =>
      sized(html("span", kind, grouped(count)), { size: count / games }),
    ),
  );
}

/** @param {[string, number][]} counts */
function barList(counts) {
  const most = Math.max(...counts.map(([, count]) => count));
  const lines = counts.map(([label, count]) =>
    html(
      "li",
      {},
      html("span", {}, label),
      sized(html("span", "bar"), { size: count / most }),
      html("span", "number", grouped(count)),
    ),
  );
  return html("ul", "bars", ...lines);
}

/** @param {Lengths["histogram"]} bins */
function lengthHistogram(bins) {
  const scale = scaleFor([0, bins[bins.length - 1].moves + 1]);
  const width = Math.max(1, scale.ticks[1] / 5);
  const counts = Array.from({ length: Math.ceil(scale.high / width) }, () => 0);
  for (const bin of bins) counts[Math.floor(bin.moves / width)] += bin.games;
  const most = Math.max(...counts);
  const columns = counts.map((count, i) => {
    const title = `${i * width} to ${(i + 1) * width - 1} moves: ${counted(count, "game")}`;
    const peak = i === counts.indexOf(most) && html("span", "peak", grouped(most));
    return sized(html("span", { title, role: "img", "aria-label": title }, peak), {
      size: count / most,
    });
  });
  return html("div", "histogram", html("div", "columns", ...columns), axis(scale, String));
}
