"""The turns between dives. `chart_page` puts the panels together, and `scenes` gives them their keys."""
