"""Square cells: their layouts, and the quick paths that only they allow. `choice` picks one."""
