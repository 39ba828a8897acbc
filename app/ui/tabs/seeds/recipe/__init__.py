"""The page on which a recipe is edited beside its floor."""
