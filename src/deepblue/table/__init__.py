"""A game in progress, with no terminal: the front ends only draw it and pass it moves."""
