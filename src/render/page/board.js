// A position with arrows for moves. The pieces are the symbols of pieces.svg.

/** @typedef {{move: string, tone: string}} Arrow */

/** @param {string} fen */
function blackMoves(fen) {
  return fen.split(" ")[1] === "b";
}

/**
 * The centre of a square such as "e4", on a board of 8 by 8.
 * @param {string} square @param {boolean} flipped
 */
function centreOf(square, flipped) {
  const file = square.charCodeAt(0) - "a".charCodeAt(0);
  const row = 8 - Number(square[1]);
  return flipped ? { x: 7.5 - file, y: 7.5 - row } : { x: file + 0.5, y: row + 0.5 };
}

/** @param {string} square @param {string} piece a FEN letter, or a dot @param {boolean} flipped */
function drawSquare(square, piece, flipped) {
  const { x, y } = centreOf(square, flipped);
  const box = { x: x - 0.5, y: y - 0.5, width: 1, height: 1 };
  const kind = piece.toLowerCase();
  return svg(
    "g",
    { class: (x + y) % 2 ? "light" : "dark" },
    svg("rect", box),
    x < 1 && svg("text", { x: 0.05, y: y - 0.28 }, square[1]),
    y > 7 && svg("text", { x: x + 0.34, y: 7.94 }, square[0]),
    piece !== "." &&
      svg("use", { ...box, href: `#piece-${kind}`, class: piece === kind ? "black" : "white" }),
  );
}

/** @param {Arrow} arrow @param {boolean} flipped */
function drawArrow({ move, tone }, flipped) {
  const from = centreOf(move.slice(0, 2), flipped);
  const to = centreOf(move.slice(2, 4), flipped);
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 0.08;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = tip - 0.38;
  const half = 0.085;
  return svg("path", {
    class: `arrow ${tone}`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    d: `M.25 ${half}H${neck}v.16L${tip} 0L${neck} ${-half - 0.16}v.16H.25z`,
  });
}

/**
 * What stands on each square, from a8 to h1.
 * @param {string} fen
 */
function squaresOf(fen) {
  const placement = fen.split(" ")[0].replaceAll("/", "");
  return [...placement.replace(/\d/g, (empty) => ".".repeat(Number(empty)))];
}

/** @param {string[]} squares @param {Arrow[]} arrows @param {boolean} flipped @param {string} label */
function drawSquares(squares, arrows, flipped, label) {
  return svg(
    "svg",
    { class: "board", viewBox: "0 0 8 8", role: "img", "aria-label": label },
    ...squares.map((piece, i) => drawSquare(`${"abcdefgh"[i % 8]}${8 - (i >> 3)}`, piece, flipped)),
    ...arrows.map((arrow) => drawArrow(arrow, flipped)),
  );
}

/**
 * The side to move is at the bottom.
 * @param {string} fen @param {Arrow[]} arrows
 */
function drawBoard(fen, arrows) {
  return drawSquares(squaresOf(fen), arrows, blackMoves(fen), `Board: ${fen}`);
}
