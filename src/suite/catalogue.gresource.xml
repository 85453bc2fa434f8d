<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>epd/catalogue.json</file>
    <file>epd/fresh-v1.epd</file>
    <file>epd/fresh-v2.epd</file>
    <file>epd/fresh-ccrl.epd</file>
    <file>epd/all-moves.epd</file>
  </gresource>
</gresources>
