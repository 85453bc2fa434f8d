<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>epd/calibration/rungs.csv</file>
    <file>epd/balanced.txt</file>
  </gresource>
</gresources>
