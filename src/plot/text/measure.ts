import { SCRIPT_SIZE, type RichText, type Run } from './richText.ts';

export const FONT_FAMILY = 'Inter, Helvetica, Arial, sans-serif';

/** Measures the width of plain text in a CSS font. */
export type Measure = (text: string, font: string) => number;

export function runFont(run: Run, size: number): string {
  return `${run.italic ? 'italic ' : ''}${run.script ? size * SCRIPT_SIZE : size}px ${FONT_FAMILY}`;
}

export function runWidth(run: Run, size: number, measure: Measure): number {
  return run.formula ? run.formula.width * size : measure(run.text, runFont(run, size));
}

export function textWidth(text: RichText, size: number, measure: Measure): number {
  return text.reduce((sum, run) => sum + runWidth(run, size, measure), 0);
}

/** Shortens the longest run in its middle, since file names differ at their ends. */
export function ellipsise(text: RichText, size: number, room: number, measure: Measure): RichText {
  const excess = textWidth(text, size, measure) - room;
  if (excess <= 0) return text;
  const longest = text.reduce((a, b) => (b.formula || a.text.length >= b.text.length ? a : b));
  const characters = Array.from(longest.text);
  const kept = Math.floor(characters.length * (1 - excess / runWidth(longest, size, measure))) - 2;
  const half = Math.max(1, Math.floor(kept / 2));
  const shortened = `${characters.slice(0, half).join('')}…${characters.slice(-half).join('')}`;
  return text.map((run) => (run === longest ? { ...run, text: shortened } : run));
}
