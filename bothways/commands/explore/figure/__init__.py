"""`explore -o FILE.svg`: still figures, from the same recordings and shapes as the replay."""
