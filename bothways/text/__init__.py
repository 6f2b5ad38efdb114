"""The wording, tables and plots that commands share."""
