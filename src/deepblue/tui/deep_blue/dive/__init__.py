"""A dive. `dive_page` puts the panels together, and `rush` and `scenes` give them their keys."""
