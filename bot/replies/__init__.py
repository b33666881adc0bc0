"""Events and creatures as text. Hidden numbers are left out here, and nowhere else."""
