// Line charts: a history of builds, and solved positions against time.

/**
 * @typedef {{at: number, value: number, low?: number, high?: number, tone?: string,
 *     title: string}} PlotPoint `at` is a share of the width
 */

/**
 * Points joined by a line, each on its interval if it has one.
 * @param {PlotPoint[]} points @param {Scale} scale @param {(tick: number) => string} format
 * @param {[number, string][]} labels under the plot, by their share of the width
 */
function linePlot(points, scale, format, labels) {
  const corners = points.map(({ at, value }) => `${at},${1 - shareOf(scale, value)}`);
  const line = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("polyline", { points: corners.join(" ") }),
  );
  const marks = points.map(({ at, value, low = value, high = value, tone = "", title }) =>
    sized(
      html(
        "li",
        { class: tone, title, "aria-label": title },
        html("span", "spread"),
        html("span", "spot"),
      ),
      {
        at,
        up: shareOf(scale, value),
        low: shareOf(scale, low),
        size: shareOf(scale, high) - shareOf(scale, low),
      },
    ),
  );
  const ticks = labels.map(([at, text]) => sized(html("span", "tick", text), { at }));
  return html(
    "div",
    "line-plot",
    html("div", "field", ...levelLines(scale, format), line, html("ul", {}, ...marks)),
    html("div", { class: "axis", "aria-hidden": "true" }, ...ticks),
  );
}

/**
 * At most `most` of the labels, evenly spaced.
 * @param {[number, string][]} labels @param {number} most
 */
function thinned(labels, most) {
  return labels.filter((_, i) => i % Math.ceil(labels.length / most) === 0);
}
