"""What can be done to retainers and their employers. Each action takes the act being drafted."""
