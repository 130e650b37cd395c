/** A notebook with a code cell for each text, and the object given for each other cell. */
export function notebookOf(...cells: (string | object)[]) {
  const code = (source: string) => ({
    cell_type: 'code',
    source,
    outputs: [],
    execution_count: null,
  });
  return {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: {},
    cells: cells.map((cell, index) => ({
      id: `c${index}`,
      metadata: {},
      ...(typeof cell === 'string' ? code(cell) : cell),
    })),
  };
}
