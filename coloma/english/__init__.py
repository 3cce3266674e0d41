"""Every sentence that is generated from the rules."""
