"""One process on one port: the teacher's notebooks through Voilà, and light pages for everyone else."""

import sys

# Jupyter's schemas would load this, which spends seconds building grammars for addresses that nothing here checks.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
