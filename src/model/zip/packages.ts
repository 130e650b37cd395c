/** Some files are zip archives inside, but are one thing and not a set of files. */

export const isNumpyArchive = (names: string[]): boolean =>
  names.length > 0 && names.every((name) => name.endsWith('.npy'));

/** Says what kind of office document has members of these names, if any does. */
export function officeDocument(names: string[]): string | undefined {
  if (names.includes('mimetype') && names.includes('content.xml')) return 'an OpenDocument file';
  if (!names.includes('[Content_Types].xml')) return undefined;
  const isWorkbook = names.some((name) => name.startsWith('xl/'));
  return isWorkbook ? 'an Excel workbook (xlsx)' : 'an Office document';
}
