from storage.repository import Repository


class Asked(Repository):
    pass
