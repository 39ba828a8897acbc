"""The parts of a bot. Each reads a `HeroView`, and offers a command or nothing."""
