"""What the exercises share: their instances, and how those are written, drawn and shrunk."""
