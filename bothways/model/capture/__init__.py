"""Take the model from a user's script or function, and change nothing while doing so."""
