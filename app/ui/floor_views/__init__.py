"""How the Seeds tab draws and describes each generator's floors: a `FloorView` for each."""
