"""What all three games share: checks, damage, conditions, skills and items."""
