const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A number as people type or paste it. Unlike `Number`, it takes no blank, hexadecimal or infinity. */
export function readTypedNumber(text: string): number | undefined {
  const plain = text.trim().replaceAll('−', '-');
  return DECIMAL.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}

export const hasDecimalComma = (text: string): boolean => /\d,\d/.test(text);

export const DECIMAL_COMMA = 'Use a point for decimals, not a comma';
