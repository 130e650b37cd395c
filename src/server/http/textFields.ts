import { invalid } from './errors.ts';

/** Trimmed and composed, so that texts that look alike compare alike. Blank becomes null. */
export function optionalText(text: string | null | undefined): string | null {
  return text?.trim().normalize() || null;
}

export function requiredText(text: string | undefined, attr: string, label: string): string {
  const tidy = optionalText(text);
  if (!tidy) throw invalid(attr, `${label} is required`, 'required');
  return tidy;
}
