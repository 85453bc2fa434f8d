<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>epd/calibration/ccrl.csv</file>
    <file>epd/calibration/fresh-ccrl.json</file>
    <file>epd/calibration/fresh.json</file>
    <file>epd/calibration/fresh-v2.json</file>
    <file>epd/calibration/sts-v3.json</file>
    <file>epd/calibration/sts-v4.json</file>
    <file>epd/calibration/sts-v5.json</file>
    <file>epd/calibration/sts-v6.json</file>
    <file>epd/profiles/fresh.csv</file>
    <file>epd/profiles/fresh-v2.csv</file>
    <file>epd/profiles/sts-v3.csv</file>
    <file>epd/profiles/sts-v4.csv</file>
    <file>epd/profiles/sts-v5.csv</file>
    <file>epd/profiles/sts-v6.csv</file>
  </gresource>
</gresources>
