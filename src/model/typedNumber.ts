const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/**
 * Reads a number as people type or paste it. Unlike `Number`, it refuses a blank, a hexadecimal
 * number and infinity.
 */
export function readTypedNumber(text: string): number | undefined {
  const plain = text.trim().replaceAll('−', '-');
  return DECIMAL.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}

export const hasDecimalComma = (text: string): boolean => /\d,\d/.test(text);

export const DECIMAL_COMMA = 'Use a point for decimals, not a comma';
