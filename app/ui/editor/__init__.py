"""The painter: a widget that edits a drawing of tiles. It knows nothing of files or playtests.

`painter.Painter` is the widget. `tools.Tools` holds the editing state, and `drawing.Drawing` one
version of what is edited. Neither needs a running app.
"""
