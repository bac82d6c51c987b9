"""From sessions to findings: the detectors and the model sight mistakes, and each sighting gets its finding."""
