"""Call a puzzle's own functions, which run in the driver and may be anyone's."""
