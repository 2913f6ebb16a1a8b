"""The rules written the slow and obvious way, with sets of cells, to check the engine against."""


class NaiveGame:
    def __init__(self, rows):
        self.width, self.height = len(rows[0]), len(rows)
        self.cells = {(x, y) for x in range(self.width) for y in range(self.height)}
        self.mines = {(x, y) for x, y in self.cells if rows[y][x] == "*"}
        self.opened = set()
        self.exploded = set()
        self.marks = {}
        self.status = "playing"

    def neighbours(self, cell):
        x, y = cell
        return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & self.cells - {cell}

    def number(self, cell):
        return len(self.neighbours(cell) & self.mines)

    def flags(self):
        return {cell for cell, mark in self.marks.items() if mark == "flag"}

    def apply(self, kind, cell):
        if self.status != "playing":
            return
        if kind == "open":
            self.open(cell)
        elif kind == "chord":
            around = self.neighbours(cell)
            if cell in self.opened and len(around & self.flags()) == self.number(cell):
                for neighbour in around:
                    self.open(neighbour)
        elif kind == "clear":
            self.marks.pop(cell, None)
        elif cell not in self.opened:
            self.marks[cell] = kind
        if self.exploded:
            self.status = "lost"
        elif self.opened == self.cells - self.mines:
            self.status = "won"
            self.marks = dict.fromkeys(self.mines, "flag")

    def open(self, cell):
        if cell in self.opened or self.marks.get(cell) == "flag":
            return
        if cell in self.mines:
            self.exploded.add(cell)
            return
        self.opened.add(cell)
        self.marks.pop(cell, None)
        if self.number(cell) == 0:
            for neighbour in self.neighbours(cell):
                self.open(neighbour)

    def face(self, cell):
        mark = self.marks.get(cell, "covered")
        if cell in self.opened:
            return str(self.number(cell))
        if self.status != "lost":
            return mark
        if cell in self.exploded:
            return "exploded"
        if cell in self.mines:
            return "flag" if mark == "flag" else "mine"
        return "wrong-flag" if mark == "flag" else mark

    def view(self):
        def symbol(cell):
            if cell in self.opened:
                return str(self.number(cell))
            return {"flag": "F", "question": "?", None: "."}[self.marks.get(cell)]

        return ["".join(symbol((x, y)) for x in range(self.width)) for y in range(self.height)]

    def bbbv_targets(self):
        """The cells whose opening solves a 3BV: zeros and numbers that touch none."""
        safe = self.cells - self.mines
        zeros = {cell for cell in safe if self.number(cell) == 0}
        return zeros, {cell for cell in safe - zeros if not self.neighbours(cell) & zeros}

    def groups(self, cells):
        groups = []
        for cell in cells:
            touching = [group for group in groups if group & self.neighbours(cell)]
            groups = [group for group in groups if group not in touching]
            groups.append({cell}.union(*touching))
        return groups
