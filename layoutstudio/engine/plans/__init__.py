"""From the generator's boxes to rooms that tile an outline, with doors and windows. All of it in metres."""
