"""The screens. Widgets only draw."""
