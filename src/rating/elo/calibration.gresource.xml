<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>epd/calibration/all-moves.json</file>
    <file>epd/calibration/ccrl.csv</file>
    <file>epd/calibration/fresh-ccrl.json</file>
    <file>epd/calibration/fresh.json</file>
    <file>epd/calibration/fresh-v2.json</file>
    <file>epd/calibration/landmarks.csv</file>
    <file>epd/calibration/sts-v3.json</file>
    <file>epd/calibration/sts-v4.json</file>
    <file>epd/calibration/sts-v5.json</file>
    <file>epd/calibration/sts-v6.json</file>
    <file>epd/probes.csv</file>
  </gresource>
</gresources>
