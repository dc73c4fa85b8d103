"""Getting about by keyboard: the box that jumps to anyone, and the sheet of shortcuts."""
