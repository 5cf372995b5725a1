"""Looking after stored data: export, erasure, backup and moving."""
