<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>src/report/page/page.html</file>
    <file>src/report/page/page.css</file>
    <file>src/report/page/controls.css</file>
    <file>src/report/page/charts.css</file>
    <file>src/report/page/positions.css</file>
    <file>src/report/page/pieces.svg</file>
    <file>src/report/page/dom.js</file>
    <file>src/report/page/charts.js</file>
    <file>src/report/page/table.js</file>
    <file>src/report/page/board.js</file>
    <file>src/report/page/browser.js</file>
    <file>src/report/page/rating.js</file>
    <file>src/report/page/comparison.js</file>
    <file>src/report/page/match.js</file>
    <file>src/report/page/leaderboard.js</file>
    <file>src/report/page/main.js</file>
  </gresource>
</gresources>
