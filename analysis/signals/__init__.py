"""The detectors. To add one, write its module and name it here.

An incident goes to the first of them in which it is part of a recurring finding.
"""

from analysis.signals import environment, failures, retries, runaways, shell_habit

DETECTORS = tuple(module.DETECTOR for module in (failures, runaways, retries, environment, shell_habit))

# Raise it when a detector counts or groups otherwise: all that was counted is then counted anew.
VERSION = "1"
