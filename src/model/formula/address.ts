/** A formula that is not stored is its own graph's id: an equals sign, and its text in base64url. */

export const MAX_FORMULA_LENGTH = 500;
/** A character takes at most three bytes, and so four letters of base64. */
export const MAX_GRAPH_ID_LENGTH = 1 + 4 * MAX_FORMULA_LENGTH;
/** The datasets of a new formula are looked for in this many files. */
export const MAX_SEARCHED_FILES = 20;

export function formulaId(formula: string): string {
  const base64 = btoa(String.fromCharCode(...new TextEncoder().encode(formula)));
  return `=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

export const isFormulaId = (id: string): boolean => id.startsWith('=');
