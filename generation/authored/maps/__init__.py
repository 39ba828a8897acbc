"""Maps: whole floors, in the document and the dialect of a vault."""
