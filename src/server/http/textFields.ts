import { invalid } from './errors.ts';

/**
 * Trims a text and composes its accents (NFC), so that texts that look alike compare as equal. A
 * blank text becomes null.
 */
export function optionalText(text: string | null | undefined): string | null {
  const trimmed = text?.trim() ?? '';
  const composed = trimmed.normalize();
  // NFC splits a few characters in two, which could push a text past the length that was checked.
  return (Array.from(composed).length > Array.from(trimmed).length ? trimmed : composed) || null;
}

export function requiredText(text: string | undefined, attr: string, label: string): string {
  const tidy = optionalText(text);
  if (!tidy) throw invalid(attr, `${label} is required`, 'required');
  return tidy;
}
