"""The one path from a user's file to rows, whatever they stand for.

`files` gives the text. As a `Document` it is either values in brackets (`printed`), which are read
as Python data is, or delimited `rows`. Both end in a `Table`, whose cells an adapter gives meaning.
"""
