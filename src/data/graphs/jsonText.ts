/** Writes arrays of numbers as JSON text, in such a way that any stretch can be written alone. */

/** These numbers are written with commas between them, and brackets between rows of `width`. */
interface Numbers {
  values: Float64Array;
  width: number;
}

export type Token = string | Numbers;

/** Returns the elements of an array, without its brackets. */
export const elements = (values: Float64Array): Token[] => [{ values, width: values.length }];

export const array = (values: Float64Array): Token[] => ['[', ...elements(values), ']'];

export const matrix = (values: Float64Array, width: number): Token[] =>
  values.length === 0 ? ['[]'] : ['[[', { values, width }, ']]'];

export const commaSeparated = (items: Token[][]): Token[] =>
  items.flatMap((item, i) => (i > 0 ? [',', ...item] : item));

const lengthOf = (token: Token): number => (typeof token === 'string' ? 1 : token.values.length);

/** Each number counts as one, and so does each run of punctuation. */
export const totalLength = (tokens: Token[]): number =>
  tokens.reduce((sum, token) => sum + lengthOf(token), 0);

function numbersText({ values, width }: Numbers, from: number, to: number): string {
  const parts: string[] = [];
  for (let at = from; at < to;) {
    const column = at % width;
    const end = Math.min(to, at - column + width);
    if (at > 0) parts.push(column === 0 ? '],[' : ',');
    parts.push(JSON.stringify([...values.subarray(at, end)]).slice(1, -1));
    at = end;
  }
  return parts.join('');
}

/** Returns the text from one position up to another. Positions are counted as `totalLength` counts. */
export function textBetween(tokens: Token[], from: number, to: number): string {
  const parts: string[] = [];
  let start = 0;
  for (const token of tokens) {
    const end = start + lengthOf(token);
    if (end > from && start < to) {
      const first = Math.max(from, start) - start;
      const last = Math.min(to, end) - start;
      parts.push(typeof token === 'string' ? token : numbersText(token, first, last));
    }
    start = end;
  }
  return parts.join('');
}
