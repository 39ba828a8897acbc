"""The `caves` layout: cellular caverns, joined by wide mouths and winding tunnels."""
