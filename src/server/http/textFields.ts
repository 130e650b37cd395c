import { invalid } from './errors.ts';

/** Trimmed and composed, so that texts that look alike compare alike. Blank becomes null. */
export function optionalText(text: string | null | undefined): string | null {
  const trimmed = text?.trim() ?? '';
  const composed = trimmed.normalize();
  // Composing splits a few letters in two, which could take a text past the limit that it has met.
  return (Array.from(composed).length > Array.from(trimmed).length ? trimmed : composed) || null;
}

export function requiredText(text: string | undefined, attr: string, label: string): string {
  const tidy = optionalText(text);
  if (!tidy) throw invalid(attr, `${label} is required`, 'required');
  return tidy;
}
