# Every key of format version 1. Never edit this file: later releases must still read it.
version: 1
tray: [230, 320]
wall: 45.5
height: 180
die_size: 12
surface: felt
bounce: 0.25
friction: 0.6
