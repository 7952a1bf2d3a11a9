"""The full-screen front end. It draws and reads keys; the table decides everything else."""
