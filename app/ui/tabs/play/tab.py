"""The Play tab."""

from app.ui.tabs.base import Tab


class PlayTab(Tab):
    pass
