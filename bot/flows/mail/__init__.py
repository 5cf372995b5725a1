"""The way of a mail: read, sort, draft, route, measure."""
