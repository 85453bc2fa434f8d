<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>epd/calibration/fresh.json</file>
    <file>epd/calibration/sts-v3.json</file>
    <file>epd/calibration/sts-v4.json</file>
    <file>epd/calibration/sts-v5.json</file>
    <file>epd/calibration/sts-v6.json</file>
  </gresource>
</gresources>
