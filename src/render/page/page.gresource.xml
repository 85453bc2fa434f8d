<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>src/render/page/page.html</file>
    <file>src/render/page/page.css</file>
    <file>src/render/page/controls.css</file>
    <file>src/render/page/charts.css</file>
    <file>src/render/page/positions.css</file>
    <file>src/render/page/costs.css</file>
    <file>src/render/page/games.css</file>
    <file>src/render/page/pieces.svg</file>
    <file>src/render/page/dom.js</file>
    <file>src/render/page/charts.js</file>
    <file>src/render/page/table.js</file>
    <file>src/render/page/board.js</file>
    <file>src/render/page/browser.js</file>
    <file>src/render/page/rating.js</file>
    <file>src/render/page/comparison.js</file>
    <file>src/render/page/match.js</file>
    <file>src/render/page/games.js</file>
    <file>src/render/page/costs.js</file>
    <file>src/render/page/leaderboard.js</file>
    <file>src/render/page/main.js</file>
  </gresource>
</gresources>
