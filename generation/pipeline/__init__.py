"""How a floor is made: seeds, random streams, registered stages, the runner and its trace."""
