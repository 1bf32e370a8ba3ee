"""One process on one port: the teacher's notebooks through Voilà, and light pages for everyone else."""
