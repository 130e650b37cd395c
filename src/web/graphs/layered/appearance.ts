import { colourBytes, type Scheme } from '../../../plot/colours.ts';
import type { Feature, LayerId } from '../../../plot/layered/picture.ts';

/** Each layer's line width or point radius [px], and its colours on a light and a dark page. */
export const APPEARANCE: Record<LayerId, Record<Scheme, string> & { size: number }> = {
  contours: { size: 1.25, light: '#0072b2', dark: '#56b4e9' },
  vessel: { size: 1, light: '#7d8590', dark: '#9aa1ab' },
  coils: { size: 1, light: '#b87333', dark: '#d18f4f' },
  limiter: { size: 2, light: '#343a40', dark: '#dee2e6' },
  separatrix: { size: 1.5, light: '#111111', dark: '#ffffff' },
  boundary: { size: 3, light: '#c2255c', dark: '#f783ac' },
  axis: { size: 4, light: '#c2255c', dark: '#f783ac' },
  xPoints: { size: 5, light: '#7048e8', dark: '#b197fc' },
};

export function colourOf(
  { layer, colour }: Pick<Feature, 'layer' | 'colour'>,
  scheme: Scheme,
): ReturnType<typeof colourBytes> {
  return colourBytes(colour ?? APPEARANCE[layer][scheme]);
}

/** Styles a tooltip. deck.gl never reads its `text` as HTML, so a file's name is safe there. */
export function tooltip(
  text: string | undefined,
): { text: string; style: Partial<CSSStyleDeclaration> } | null {
  if (!text) return null;
  const style = {
    padding: '4px 8px',
    margin: '12px',
    fontSize: 'var(--mantine-font-size-xs)',
    color: 'var(--mantine-color-text)',
    backgroundColor: 'var(--mantine-color-body)',
    border: '1px solid var(--mantine-color-default-border)',
    borderRadius: 'var(--mantine-radius-sm)',
  };
  return { text, style };
}
