"""What every package needs from Python and the machine: files, processes, optional libraries."""
