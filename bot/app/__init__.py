"""What reflect does for any front end: the configuration, the schedule, and carrying out decisions."""
