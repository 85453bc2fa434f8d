// Draws the view that the page's data names.

function colourSwitch() {
  const root = document.documentElement;
  const preference = matchMedia("(prefers-color-scheme: dark)");
  /** @param {boolean} dark */
  const apply = (dark) => {
    root.classList.toggle("night", dark);
    control.textContent = dark ? "Light" : "Dark";
  };
  const control = button("", () => apply(!root.classList.contains("night")));
  preference.addEventListener("change", () => apply(preference.matches));
  apply(preference.matches);
  return control;
}

function drawPage() {
  const views = {
    rating: ratingView,
    review: reviewView,
    comparison: comparisonView,
    match: matchView,
    leaderboard: leaderboardView,
    history: historyView,
  };
  /** @type {{view: keyof typeof views, version: string, report: RatingReport & Review & Comparison & MatchPage & Leaderboard & BuildHistory}} */
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
  const { kind, title, subtitle, parts } = views[data.view](data.report);
  document.title = dotted(title, kind);
  const heading = html(
    "div",
    {},
    html("p", "kind", kind),
    html("h1", {}, title),
    html("p", "caption", subtitle),
  );
  document.body.append(
    html("header", {}, heading, colourSwitch()),
    html("main", {}, ...parts),
    html("footer", {}, `sts_rating ${data.version}`),
  );
}

drawPage();
