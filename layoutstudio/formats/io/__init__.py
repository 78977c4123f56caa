"""What every format needs: atomic writes, parsing within limits, pictures, and notes for the user."""
