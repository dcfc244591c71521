"""From a file as people save it to a Dataset: cells, then the table, then two columns."""
