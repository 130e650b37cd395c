/** Loads MathJax only once a label needs it, so that no plot waits for it. */
import { LRUCache } from 'lru-cache';

export type Matrix = [number, number, number, number, number, number];

export interface Outline {
  path: string;
  matrix: Matrix;
  clip?: [x: number, y: number, width: number, height: number];
}

/** Outlines in em, from the left end of the baseline, with y pointing down. */
export interface Formula {
  width: number;
  outlines: Outline[];
}

const MAX_CACHED_FORMULAS = 500;
/** Faulty TeX is remembered too, as an entry without a formula. */
const formulas = new LRUCache<string, { formula?: Formula }>({ max: MAX_CACHED_FORMULAS });
let convert: ((source: string) => Formula | undefined) | undefined;
let loading: Promise<void> | undefined;

/** Undefined for faulty TeX, and until `typesetterLoading` has settled. */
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

/** Defined while labels are waiting; they should be made again when it settles. */
export function typesetterLoading(): Promise<void> | undefined {
  return convert ? undefined : loading;
}
