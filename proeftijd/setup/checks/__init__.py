"""What `doctor` looks at. A check yields findings, or raises `Fault`. None changes or posts anything."""
