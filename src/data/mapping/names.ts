/** Finds the meaning of a name such as `Plasma current Iₚ`, `ψ(R,Z)`, `Te_keV` or `ip_measured`. */
import { findTemplate } from '../../model/graphs/catalogue.ts';
import { conversion } from '../../model/units/convert.ts';
import { splitBracketedUnit } from '../sources/statedUnit.ts';
import { templateUnit } from './servedUnit.ts';
import { NEUTRAL_WORDS, VOCABULARY, type NameMeaning } from './vocabulary.ts';

export interface Meaning extends NameMeaning {
  /** The unit that the name ends in. */
  unit?: string;
}

const GREEK_LETTERS: Record<string, string> = {
  ψ: 'psi',
  ρ: 'rho',
  β: 'beta',
  κ: 'kappa',
  δ: 'delta',
  τ: 'tau',
  φ: 'phi',
};

/** `(R,Z)` or `(t, rho)` ends the name of a quantity, and whatever follows is a remark. */
const ARGUMENT_LIST = /(?<=\S)\s*\((?:\s*(?:r|z|t|x|time|rho|psi)\s*[,;]?)+\).*/is;

/** This is added to the rank of a name that says a thing twice. */
const REPETITION_PENALTY = 100;
/** This is added to the rank of a name that has more words than it needs. */
const EXTRA_WORDS_PENALTY = 200;

export function wordsOf(name: string): string[] {
  const latin = splitBracketedUnit(name.slice(0, 200))[0]
    .normalize('NFKC')
    .replace(/[ψρβκδτφ]/gi, (letter) => ` ${GREEK_LETTERS[letter.toLowerCase()] ?? letter} `);
  return latin
    .replace(ARGUMENT_LIST, '')
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

const exactly = (words: string[]): Meaning[] => VOCABULARY.get(words.join('')) ?? [];
const demoted = (meanings: Meaning[], by: number): Meaning[] =>
  meanings.map((found) => ({ ...found, rank: found.rank + by }));

function meaningsOfWords(written: string[]): Meaning[] {
  const words = written
    .flatMap((word) => word.split(/(?<=[a-z])(?=[A-Z])/))
    .map((word) => word.toLowerCase());
  const exact = exactly(words);
  if (exact.length > 0 || words.length > 8) return exact;
  for (let cut = 1; cut < words.length; cut++) {
    const second = exactly(words.slice(cut)).map(({ meaning }) => meaning);
    const both = exactly(words.slice(0, cut)).filter(({ meaning }) => second.includes(meaning));
    if (both.length > 0) return demoted(both, REPETITION_PENALTY);
  }
  // Words in another script usually repeat the symbol that stands beside them.
  const meaningful = words.filter((word) => !NEUTRAL_WORDS.has(word) && /[a-z\d]/.test(word));
  return meaningful.length < words.length ? demoted(exactly(meaningful), EXTRA_WORDS_PENALTY) : [];
}

function usualUnit(meaning: string): string {
  const graph = findTemplate(meaning);
  if (graph) return templateUnit(graph, 'value');
  if (meaning.startsWith('time')) return meaning === 'time rate' ? 's^-1' : 's';
  return /^(rho|r_over_a|psi_n|series|shot)/.test(meaning) ? '1' : 'm';
}

/** Reads the last words of a name as a unit. A name lacks `^` and `/`, and is often in lower case. */
function suffixUnit(words: string[], usual: string): string | undefined {
  const text = words
    .join(' ')
    .replace(/^m(?=[awj]$)(.)/, (_, unit: string) => `M${unit.toUpperCase()}`);
  const readings = [text, text.replace(/(?<=m) ?3$/, '^-3'), text.replace(/ (?!.* )/, '/')];
  if (/^1e\d+$/i.test(text)) readings.push(`${text} ${usual}`);
  return /^\d+$/.test(text) ? undefined : readings.find((unit) => conversion(unit, usual));
}

/** Reads `ne / 10^19 m^-3`, `Ip, kA` and `time in ms`, whose units keep their own notation. */
function withWrittenUnit(name: string): Meaning[] {
  const [, stem, unit] = /^(.+?)(?:\s*[/,|:]\s*|[ _]in[ _])(.+)$/.exec(name.slice(0, 200)) ?? [];
  if (!stem || /^\d+$/.test(unit)) return [];
  const text = unit.replaceAll('∕', '/');
  return meaningsOfWords(wordsOf(stem))
    .filter(({ meaning }) => conversion(text, usualUnit(meaning)))
    .map((found) => ({ ...found, unit: text }));
}

/** Reads `Te_keV` and `ne_1e19_m3`. */
function withSuffixUnit(words: string[]): Meaning[] {
  for (let cut = words.length - 1; cut >= Math.max(1, words.length - 3); cut--) {
    const meanings = meaningsOfWords(words.slice(0, cut)).flatMap((found) => {
      const unit = suffixUnit(words.slice(cut), usualUnit(found.meaning));
      return unit ? [{ ...found, unit }] : [];
    });
    if (meanings.length > 0) return meanings;
  }
  return [];
}

export function meaningsOf(name: string): Meaning[] {
  const written = withWrittenUnit(name.replace('∕', '/'));
  if (written.length > 0) return written;
  const words = wordsOf(name);
  const plain = meaningsOfWords(words);
  if (plain.length === 0) return withSuffixUnit(words);
  // `time_s` spells `times` too, but it states a unit.
  return /^time s$/i.test(words.join(' ')) ? withSuffixUnit([words[0], 's']) : plain;
}
