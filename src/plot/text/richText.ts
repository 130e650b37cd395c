import type { Formula } from './formula.ts';
import { typeset } from './typesetter.ts';

export interface TextRun {
  text: string;
  script?: 'sub' | 'super';
  italic?: boolean;
}

/** A formula keeps its source as `text`. */
export type Run = TextRun & { formula?: Formula };
export type RichText = Run[];

/** The size of subscripts and superscripts, and how far below the baseline they sit [em]. */
export const SCRIPT_SIZE = 0.75;
export const SCRIPT_DROP = { sub: 0.22, super: -0.36 };

const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega';

const SYMBOLS = new Map<string, string>([
  ...GREEK.split(' ').flatMap((name, i): [string, string][] => {
    const letter = String.fromCharCode(0x3b1 + i);
    return [
      [name, letter],
      [name[0].toUpperCase() + name.slice(1), letter.toUpperCase()],
    ];
  }),
  ...Object.entries({
    varphi: 'φ',
    varepsilon: 'ε',
    times: '×',
    cdot: '·',
    pm: '±',
    prime: '′',
    ell: 'ℓ',
  }),
  ...Object.entries({ ',': ' ', ' ': ' ', ';': ' ', '%': '%' }),
]);

const TOKEN =
  /([_^])(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\\[a-z]+|[^\\{]))|\\(?:mathrm|text|rm)\s*\{([^{}\\]*)\}|\\([a-z]+|.)|(\S)/giu;

/**
 * Letters, Greek and one level of scripts become text, which stays text in an SVG and needs no
 * typesetter. Anything more gives undefined.
 */
function simpleMath(source: string, script?: TextRun['script']): RichText | undefined {
  const runs: RichText = [];
  for (const [, mark, group, single, upright, command, character] of source.matchAll(TOKEN)) {
    if (mark) {
      if (script || runs.at(-1)?.script) return undefined;
      const inner = simpleMath(
        (group ?? single).replace(/^\\rm\s+(.*)/, '\\rm{$1}'),
        mark === '_' ? 'sub' : 'super',
      );
      if (!inner) return undefined;
      runs.push(...inner);
    } else if (character) {
      if (/[{}_^&=<>]/.test(character)) return undefined;
      const text = character.replace('-', '−').replace("'", '′');
      runs.push({ text, script, italic: /[a-z]/i.test(character) });
    } else {
      const text = upright ?? SYMBOLS.get(command);
      if (text === undefined) return undefined;
      runs.push({ text, script });
    }
  }
  return runs;
}

export function plain(text: string): RichText {
  return [{ text }];
}

/** Reads text with TeX between dollar signs. TeX that cannot be typeset shows as it was typed. */
export function tex(source: string): RichText {
  return source.split(/(?<!\\)\$(.+?)(?<!\\)\$/).flatMap((part, i) => {
    if (i % 2 === 0) return part ? plain(part.replaceAll('\\$', '$')) : [];
    return simpleMath(part) ?? [{ text: `$${part}$`, formula: typeset(part) }];
  });
}

/** Raises the exponents of a unit such as `10^19 m^-3`. */
export function unitText(unit: string): RichText {
  return unit
    .split(/\^(-?[\d.]+)/)
    .map((text, i): Run => (i % 2 ? { text: text.replace('-', '−'), script: 'super' } : { text }));
}

/** Writes rich text as a plain string, for places such as a CSV header. */
export function flatten(text: RichText): string {
  return text
    .map((run, i) => {
      const opens = run.script && run.script !== text[i - 1]?.script;
      return opens ? `${run.script === 'sub' ? '_' : '^'}${run.text}` : run.text;
    })
    .join('');
}
