// A table that sorts by any column and turns pages, and whose rows may be chosen.

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number | null} key what the column sorts by, and shows by default
 * @property {(row: Row) => Child} [show]
 * @property {string} [classes] "number" aligns right; "wide" leaves the column out on a phone
 */

/** @template Row */
class Table {
  /**
   * @param {Column<Row>[]} columns
   * @param {Row[]} rows
   * @param {{pageSize?: number, onChoose?: (row: Row | undefined) => void}} options
   */
  constructor(columns, rows, { pageSize = 100, onChoose } = {}) {
    this.columns = columns;
    this.pageSize = pageSize;
    this.onChoose = onChoose;
    this.rows = rows;
    /** @type {?Column<Row>} */
    this.sortedBy = null;
    this.direction = 1;
    this.current = 0; // the chosen row, which also decides the page
    this.heads = columns.map((column) =>
      html(
        "th",
        { scope: "col", class: column.classes ?? "" },
        button(column.title, () => this.sortBy(column)),
      ),
    );
    this.body = html("tbody", {});
    this.body.addEventListener("keydown", (event) => this.press(event));
    this.status = html("span", { role: "status" });
    this.back = button("Previous", () => this.turn(-1));
    this.forward = button("Next", () => this.turn(1));
    const table = html("table", {}, html("thead", {}, html("tr", {}, ...this.heads)), this.body);
    const pager = html("div", "pager", this.status, this.back, this.forward);
    const pages = (onChoose || rows.length > pageSize) && pager;
    this.element = html("div", "table", html("div", "scroller", table), pages);
    this.setRows(rows);
  }

  /** @param {Row[]} rows */
  setRows(rows) {
    const key = this.sortedBy?.key;
    const collator = new Intl.Collator("en", { numeric: true });
    /** @type {(a: string | number | null, b: string | number | null) => number} */
    const order = (a, b) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return (
        this.direction * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)))
      );
    };
    this.rows = key ? [...rows].sort((a, b) => order(key(a), key(b))) : rows;
    this.goTo(0);
  }

  /** @param {Column<Row>} column */
  sortBy(column) {
    this.direction = column === this.sortedBy ? -this.direction : 1;
    this.sortedBy = column;
    for (const head of this.heads) head.removeAttribute("aria-sort");
    const head = this.heads[this.columns.indexOf(column)];
    head.setAttribute("aria-sort", this.direction > 0 ? "ascending" : "descending");
    this.setRows(this.rows);
  }

  get pageStart() {
    return this.current - (this.current % this.pageSize);
  }

  /** @param {number} pages */
  turn(pages) {
    const start = this.pageStart + pages * this.pageSize;
    if (start >= 0 && start < this.rows.length) this.goTo(start);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -this.pageSize,
      PageDown: this.pageSize,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    this.choose(this.current + step);
  }

  /** @param {number} index */
  choose(index) {
    this.goTo(index);
    this.body.rows[this.current - this.pageStart].focus();
  }

  /** @param {number} index */
  goTo(index) {
    const count = this.rows.length;
    this.current = Math.max(0, Math.min(index, count - 1));
    const start = this.pageStart;
    const end = Math.min(start + this.pageSize, count);
    this.body.replaceChildren(
      ...this.rows.slice(start, end).map((row, i) => this.line(row, start + i)),
    );
    this.status.textContent = count
      ? `${grouped(start + 1)}–${grouped(end)} of ${grouped(count)}`
      : "Nothing matches";
    // Not `disabled`, which would take the keyboard's focus away.
    this.back.setAttribute("aria-disabled", String(start === 0));
    this.forward.setAttribute("aria-disabled", String(end === count));
    this.onChoose?.(this.rows[this.current]);
  }

  /** @param {Row} row @param {number} index */
  line(row, index) {
    const cells = this.columns.map(({ key, show, classes }) =>
      html("td", classes ?? "", show ? show(row) : String(key(row) ?? "–")),
    );
    const line = html("tr", {}, ...cells);
    if (!this.onChoose) return line;
    line.tabIndex = index === this.current ? 0 : -1;
    line.setAttribute("aria-current", String(index === this.current));
    line.addEventListener("click", () => this.choose(index));
    return line;
  }
}
