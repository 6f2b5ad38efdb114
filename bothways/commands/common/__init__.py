"""What the commands share: their parser, arguments, instances and reports."""
