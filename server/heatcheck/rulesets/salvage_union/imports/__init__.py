"""Reading mechs and pilots from the files of other tools."""
