<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>src/cli/man_page.roff</file>
    <file>src/cli/completion.bash</file>
  </gresource>
</gresources>
