from storage.repository import Repository


class Figures(Repository):
    pass
