"""For each command that renders, a function `jobs` that lists the files that it writes."""
