"""Each tenant's ordered feed of events."""
