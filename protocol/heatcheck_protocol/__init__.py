"""What crosses the wire between a heatcheck server and its clients."""

PROTOCOL = 1
