"""A folder for each command, with its options, its work, its result and its text."""
