"""Stand-ins for the services that hold orders and invoices."""
