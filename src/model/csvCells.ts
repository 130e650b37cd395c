/**
 * A spreadsheet runs a cell that starts like a formula. Where its locale splits at semicolons or tabs,
 * it ignores the quotes of every column but the first, so a cell can also start inside a text.
 */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "]*[=+\-@])/g;

export function asText(text: string): string {
  const inert = text.replaceAll(FORMULA_START, "$1'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export const asNumber = (value: number | null = NaN): string =>
  Number.isFinite(value) ? String(value) : '';
