"""From a file as people save it to a Dataset.

`text` or `workbooks` gives a `Sheet` of rows. `layout` and `header` find the `Table` in it, and
`columns` chooses x and y. `body` picks out their cells, and `values` reads those.
"""
