/** A PDF carries its own fonts: the app's, and a second for the signs that it lacks, such as ∥ and ∇. */
import inter from '@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf?url';
import dejaVu from 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf?url';
import { flatten, type RichText, type Run } from '../text/richText.ts';

/** Each font is registered under its address. */
const FONTS = [inter, dejaVu];

export type FontRun = Run & { font: string };

export async function registerFonts(pdf: PDFKit.PDFDocument): Promise<void> {
  for (const url of FONTS) {
    const reply = await fetch(url);
    if (!reply.ok) throw new Error('The fonts for the PDF did not load. Reload the page.');
    pdf.registerFont(url, new Uint8Array(await reply.arrayBuffer()));
  }
}

/** PDFKit would silently draw an empty box for a missing character, so its font reader is asked. */
function hasGlyph(pdf: PDFKit.PDFDocument, name: string, character: string): boolean {
  const { font } = Reflect.get(pdf.font(name), '_font') as {
    font: { hasGlyphForCodePoint: (code: number) => boolean };
  };
  return font.hasGlyphForCodePoint(character.codePointAt(0)!);
}

/** Splits a text into runs that one font can each draw whole. */
export function inFonts(pdf: PDFKit.PDFDocument, text: RichText): FontRun[] {
  return text.flatMap((run) => {
    if (run.formula) return [{ ...run, font: inter }];
    const parts: FontRun[] = [];
    for (const character of run.text.replaceAll(/\p{Cc}/gu, ' ')) {
      const font = FONTS.find((name) => hasGlyph(pdf, name, character));
      if (!font)
        throw new Error(
          `The PDF's fonts lack the “${character}” of “${flatten(text)}”. Choose SVG or PNG.`,
        );
      const last = parts.at(-1);
      if (last?.font === font) last.text += character;
      else parts.push({ ...run, text: character, font });
    }
    return parts;
  });
}
