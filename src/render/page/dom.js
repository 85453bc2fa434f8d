// Elements, figures and the blocks that every view is made of. Text only ever becomes text nodes.

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number>} attributes or just the classes
 * @param {Child[]} children
 */
function html(tag, attributes, ...children) {
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  return fill(document.createElement(tag), named, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Hands numbers to the style sheet, since the page's policy forbids style attributes.
 * @param {HTMLElement} element
 * @param {Record<string, number>} numbers
 */
function sized(element, numbers) {
  for (const [name, value] of Object.entries(numbers))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {?number | undefined} value */
function fixed(value, decimals = 0) {
  if (typeof value !== "number") return "–";
  return value
    .toFixed(decimals)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");
}

/** @param {?number | undefined} value */
function signed(value, decimals = 0) {
  const text = fixed(value, decimals);
  return /^[\d.]*[1-9]/.test(text) ? `+${text}` : text;
}

/** @param {?number} value */
function percent(value) {
  return value === null ? "–" : `${fixed(value, 1)}%`;
}

/** @param {{low: ?number, high: ?number}} interval */
function rangeText({ low, high }, decimals = 0, format = fixed) {
  return `${format(low, decimals)} to ${format(high, decimals)}`;
}

/** @param {number} count */
function grouped(count) {
  return count.toLocaleString("en");
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} ms */
function duration(ms) {
  return ms < 1000 ? `${fixed(ms, ms < 10 ? 1 : 0)} ms` : `${fixed(ms / 1000, 1)} s`;
}

/** @param {string} key such as "no_answer" */
function inWords(key) {
  return key.replaceAll("_", " ");
}

/** @param {(string | false | null | undefined)[]} parts */
function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** @param {string} title @param {string} caption @param {Child[]} content */
function section(title, caption, ...content) {
  return html(
    "section",
    "card",
    html("h2", {}, title),
    caption && html("p", "caption", caption),
    ...content,
  );
}

/** @param {string} label @param {string} value @param {string} remark */
function figure(label, value, remark = "", tone = "") {
  return html(
    "div",
    "figure",
    html("dt", {}, label),
    html("dd", `value ${tone}`, value),
    remark && html("dd", "remark", remark),
  );
}

/**
 * The answer in large type, the figures behind it, and what to keep in mind.
 * @param {HTMLElement} lead @param {Child[]} figures @param {string[]} notes
 */
function headline(lead, figures, notes) {
  return html(
    "section",
    "card headline",
    html("dl", "lead", lead),
    html("dl", "figures", ...figures),
    noteList(notes),
  );
}

/**
 * A table's cell, with a line under the value for each remark.
 * @param {Child} value @param {(string | false | null)[]} remarks
 */
function remarked(value, ...remarks) {
  return html("div", {}, value, ...remarks.map((remark) => remark && html("div", "remark", remark)));
}

/** @param {string[]} notes */
function noteList(notes) {
  return (
    notes.length > 0 &&
    fill(
      html("ul", "notes"),
      {},
      notes.map((note) => html("li", {}, note)),
    )
  );
}

/** @param {([string, string] | false)[]} keys the classes of a swatch, and what it stands for */
function legend(...keys) {
  const items = keys.map((key) => key && html("li", {}, html("span", `swatch ${key[0]}`), key[1]));
  return html("ul", "legend", ...items);
}

/** @param {string} text @param {() => void} action */
function button(text, action) {
  const element = html("button", { type: "button" }, text);
  element.addEventListener("click", action);
  return element;
}

/**
 * "2 illegal, 1 crash", or "" when every answer was a move.
 * @param {Record<string, number>} outcomes
 */
function failures(outcomes) {
  return Object.entries(outcomes)
    .filter(([outcome, count]) => outcome !== "move" && count > 0)
    .map(([outcome, count]) => `${grouped(count)} ${inWords(outcome)}`)
    .join(", ");
}
