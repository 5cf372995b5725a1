from storage.repository import Repository


class Privacy(Repository):
    pass
