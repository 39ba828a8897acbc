"""How terrain, clouds and props react. All but `in_play` is pure, and needs no `World`."""
