/** Loads MathJax only once a label needs it, so that no plot waits for it. */
import { LRUCache } from 'lru-cache';
import type { Formula } from './formula.ts';

const MAX_CACHED_FORMULAS = 500;
/** Faulty TeX is remembered too, as an entry without a formula. */
const formulas = new LRUCache<string, { formula?: Formula }>({ max: MAX_CACHED_FORMULAS });
let convert: ((source: string) => Formula | undefined) | undefined;
let loading: Promise<void> | undefined;

/** Typesets TeX. It returns undefined for faulty TeX, and until `typesetterLoading` has settled. */
export function typeset(source: string): Formula | undefined {
  if (!convert) {
    loading ??= import('./mathjax.ts').then(
      (module) => void (convert = module.toFormula),
      (error: unknown) => {
        console.error('The maths typesetter did not load.', error);
        convert = () => undefined;
      },
    );
    return undefined;
  }
  if (!formulas.has(source)) formulas.set(source, { formula: convert(source) });
  return formulas.get(source)!.formula;
}

/** Returns a promise while MathJax is loading. Labels should be made again when it settles. */
export function typesetterLoading(): Promise<void> | undefined {
  return convert ? undefined : loading;
}
