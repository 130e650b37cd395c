/** These paths name sources that are computed from stored ones. Mappings keep them, so they never change. */

const BY = ' by /';
const CENTRES = ' at bin centres';

/** `/ip by /shot` has a row for each value of the column `/shot`. */
export const groupedPath = (column: string, keys: string[]): string =>
  [column, ...keys].join(' by ');

export function splitGroupedPath(path: string): { column: string; keys: string[] } {
  const [column, ...keys] = path.split(BY);
  return { column, keys: keys.map((key) => `/${key}`) };
}

export const centresPath = (edges: string): string => edges + CENTRES;

export const edgesOfPath = (path: string): string | undefined =>
  path.endsWith(CENTRES) ? path.slice(0, -CENTRES.length) : undefined;

/** Returns the path of the source whose values a computed one holds. Any other path is kept. */
export const originOf = (path: string): string =>
  edgesOfPath(path) ?? splitGroupedPath(path).column;
