"""The line front end, for screen readers, pipes and simple terminals: words in, words out."""
