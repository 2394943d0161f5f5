// A board's cells. A cell is its index, row by row from the bottom left: `a1` is 0 and `b1` is 1.

const LETTERS = "abcdefghi";

export class Grid {
  /** @param {{columns: number, rows: number}} size */
  constructor({ columns, rows }) {
    this.columns = columns;
    this.rows = rows;
    this.cells = Array.from({ length: columns * rows }, (_, cell) => cell);
    this.names = this.cells.map((cell) => LETTERS[this.columnOf(cell)] + (this.rowOf(cell) + 1));
    /** Every three touching cells in a row or a column, in cell order. */
    this.lines = this.cells.flatMap((first) =>
      [this.step(first, 2, 0), this.step(first, 0, 2)].flatMap((last) =>
        last === null ? [] : [[first, (first + last) / 2, last]],
      ),
    );
  }

  /** @param {number} cell */
  columnOf(cell) {
    return cell % this.columns;
  }

  /** @param {number} cell */
  rowOf(cell) {
    return Math.floor(cell / this.columns);
  }

  /** @param {number} column @param {number} row */
  cellAt(column, row) {
    const isInside = column >= 0 && column < this.columns && row >= 0 && row < this.rows;
    return isInside ? row * this.columns + column : null;
  }

  /** @param {number} cell @param {number} right @param {number} up */
  step(cell, right, up) {
    return this.cellAt(this.columnOf(cell) + right, this.rowOf(cell) + up);
  }

  /** @param {number} first @param {number} second */
  touch(first, second) {
    const across = Math.abs(this.columnOf(first) - this.columnOf(second));
    return across + Math.abs(this.rowOf(first) - this.rowOf(second)) === 1;
  }

  /**
   * The two cells that a swap such as `c2d2` names, or none for any other move.
   * @param {string | null} move
   */
  cellsOf(move) {
    const cells = move
      ? [move.slice(0, 2), move.slice(2)].map((name) => this.names.indexOf(name))
      : [];
    return cells.includes(-1) ? [] : cells;
  }
}
