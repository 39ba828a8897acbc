"""The Realm tab."""
