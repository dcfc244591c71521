"""One module for each kind of file that Lossreel writes."""
