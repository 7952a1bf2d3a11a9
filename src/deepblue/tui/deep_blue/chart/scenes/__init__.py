"""Each step of a turn on the chart: what it shows, and what its keys do."""
