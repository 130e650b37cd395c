export const MAX_WORKSPACE_NAME_LENGTH = 200;
export const MAX_NOTEBOOK_NAME_LENGTH = 255;

/** Joins a stem and an ending, and shortens the stem so that the name has at most `maxLength` characters. */
export function fittedName(stem: string, ending: string, maxLength: number): string {
  const kept = Array.from(stem).slice(0, maxLength - ending.length);
  return kept.join('').trimEnd() + ending;
}

/** The ending that tells the second and later holders of a name apart. */
export function numbering(number: number): string {
  return number > 1 ? ` (${number})` : '';
}

export function notebookStem(name: string): string {
  return name.replace(/\.ipynb\s*$/i, '');
}

export function notebookName(stem: string, number = 1): string {
  return fittedName(stem, `${numbering(number)}.ipynb`, MAX_NOTEBOOK_NAME_LENGTH);
}
