"""The places where orders, invoices and free time are kept."""
